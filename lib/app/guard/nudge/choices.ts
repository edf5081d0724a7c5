import type { FileChange } from '../../../domain/change.js';
import { type Piece, piecesOf } from '../../../rules/infrastructure.js';
import {
  type Dependency,
  dependencyChanges,
  packageIdentity,
  packageKey,
} from '../../../rules/manifests.js';
import { checksumOfText } from '../../../system/checked-file.js';
import { mayHoldChoices } from './watched.js';

/** Something that a change takes on or gives up, which may deserve a decision. */
export interface StackChoice extends Piece {
  path: string;
  kind: 'added' | 'removed' | 'infrastructure';
  /** For a package, what tells it from every other. */
  packageKey?: string;
}

/** A new version is no choice, and nor is moving a package from one manifest to another. */
export async function choicesIn(changes: FileChange[]): Promise<StackChoice[]> {
  const watched = changes.filter(
    ({ path, merged, opaque }) => mayHoldChoices(path) && !merged && !opaque,
  );
  const diffs = await Promise.all(
    watched.map(async (one) => ({ path: one.path, ...(await dependencyChanges(one)) })),
  );
  const side = (kind: 'added' | 'removed', other: 'added' | 'removed'): StackChoice[] => {
    const moved = new Set(diffs.flatMap((diff) => diff[other].map(packageIdentity)));
    return diffs.flatMap(({ path, [kind]: packages }) =>
      packages
        .filter((one) => !moved.has(packageIdentity(one)) && !one.name.startsWith('@types/'))
        .map((one) => ({
          path,
          kind,
          name: one.name,
          word: wordFor(one),
          packageKey: packageKey(one),
        })),
    );
  };
  return [...side('added', 'removed'), ...side('removed', 'added'), ...infrastructureIn(watched)];
}

export function keyOfChoice({ kind, name }: StackChoice): string {
  return checksumOfText(`${kind} ${name}`);
}

function infrastructureIn(changes: FileChange[]): StackChoice[] {
  const old = changes.flatMap(({ path, from = path, before }) => piecesOf(from, before));
  const had = new Set(old.map(({ name }) => name));
  return changes.flatMap(({ path, after }) =>
    piecesOf(path, after).flatMap((piece): StackChoice[] =>
      had.has(piece.name) ? [] : [{ ...piece, path, kind: 'infrastructure' }],
    ),
  );
}

/** People write "chi" for github.com/go-chi/chi/v5, and "Prisma" for @prisma/client. */
function wordFor(dependency: Dependency): string {
  const parts = packageIdentity(dependency).split(/[/:]/);
  return (dependency.name.startsWith('@') ? parts[0] : parts.at(-1)) ?? '';
}
