import type { FileChange } from '../../../domain/change.js';
import {
  type InfrastructurePiece,
  listInfrastructurePieces,
} from '../../../rules/infrastructure.js';
import {
  type Dependency,
  diffDependencies,
  normalizePackageName,
  packageKey,
} from '../../../rules/manifests.js';
import { checksumOfText } from '../../../system/checked-file.js';
import { mayHoldChoices } from './watched.js';

/**
 * A package or piece of infrastructure that a change adds or removes, and that may deserve a
 * decision.
 */
export interface StackChoice extends InfrastructurePiece {
  path: string;
  kind: 'added' | 'removed' | 'infrastructure';
  /** For a package, the key that distinguishes it from every other package. */
  packageKey?: string;
}

/**
 * Changing a package's version is not a choice, and nor is moving it from one manifest to another.
 */
export async function findStackChoices(changes: FileChange[]): Promise<StackChoice[]> {
  const watched = changes.filter(
    ({ path, merged, opaque }) => mayHoldChoices(path) && !merged && !opaque,
  );
  const diffs = await Promise.all(
    watched.map(async (change) => ({ path: change.path, ...(await diffDependencies(change)) })),
  );
  const listPackages = (kind: 'added' | 'removed', other: 'added' | 'removed'): StackChoice[] => {
    const moved = new Set(diffs.flatMap((diff) => diff[other].map(normalizePackageName)));
    return diffs.flatMap(({ path, [kind]: packages }) =>
      packages
        .filter(
          (dependency) =>
            !moved.has(normalizePackageName(dependency)) && !dependency.name.startsWith('@types/'),
        )
        .map((dependency) => ({
          path,
          kind,
          name: dependency.name,
          word: shortPackageName(dependency),
          packageKey: packageKey(dependency),
        })),
    );
  };
  return [
    ...listPackages('added', 'removed'),
    ...listPackages('removed', 'added'),
    ...findNewInfrastructure(watched),
  ];
}

export function choiceKey({ kind, name }: StackChoice): string {
  return checksumOfText(`${kind} ${name}`);
}

function findNewInfrastructure(changes: FileChange[]): StackChoice[] {
  const old = changes.flatMap(({ path, from = path, before }) =>
    listInfrastructurePieces(from, before),
  );
  const had = new Set(old.map(({ name }) => name));
  return changes.flatMap(({ path, after }) =>
    listInfrastructurePieces(path, after).flatMap((piece): StackChoice[] =>
      had.has(piece.name) ? [] : [{ ...piece, path, kind: 'infrastructure' }],
    ),
  );
}

/** People write "chi" for github.com/go-chi/chi/v5, and "Prisma" for @prisma/client. */
function shortPackageName(dependency: Dependency): string {
  const parts = normalizePackageName(dependency).split(/[/:]/);
  return (dependency.name.startsWith('@') ? parts[0] : parts.at(-1)) ?? '';
}
