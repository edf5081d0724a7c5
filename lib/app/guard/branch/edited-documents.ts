// Reads the listed ADRs that a change edits, moves or deletes, as they were and as it leaves them.
import path from 'node:path';
import type { FileChange } from '../../../domain/change.js';
import type { Rule } from '../../../domain/rule.js';
import { openCommitTree } from '../../../git/changes/trees.js';
import { readObjects } from '../../../git/objects.js';
import type { Repository } from '../../../git/repository.js';
import { createCoverageTest } from '../../../rules/coverage.js';
import { isListedDocument } from '../../../rules/documents.js';
import {
  countUnreadDirectives,
  readStatedRules,
  type StatedRules,
} from '../../../rulings/adrs/stated.js';

export interface EditedDocument {
  before: StatedRules;
  /** Null where the change deletes the document. */
  after: StatedRules | null;
  /** False where the document ends up outside the places that the changed settings list. */
  isListed: boolean;
}

interface End {
  commit: string;
  /** The places of the ADRs, as the settings at that commit list them. */
  adr: string[];
}

export async function readEditedDocuments(
  repo: Repository,
  changes: FileChange[],
  fork: End,
  tip: End,
): Promise<EditedDocument[]> {
  const edited = changes.filter(
    ({ path, from = path, before }) =>
      isListedDocument(from, fork.adr) && /FORBID|REQUIRE/.test(before ?? ''),
  );
  const before = await readAll(
    repo,
    fork.commit,
    edited.map(({ path, from = path }) => from),
  );
  const after = await readAll(
    repo,
    tip.commit,
    edited.map((change) => findNewPath(change, changes)),
  );
  return before.flatMap((document, index) => {
    const next = after[index] ?? null;
    const isListed = next !== null && isListedDocument(next.path, tip.adr);
    return document ? [{ before: document, after: next, isListed }] : [];
  });
}

/** Says why a rule is still written in its document and no longer read. Null if it is read, or gone. */
export function explainUnreadRule(
  { before, after, isListed }: EditedDocument,
  rule: Rule,
): string | null {
  if (!after) return null;
  const hasRule = createCoverageTest([after])({ rule, holder: before });
  const isStillWritten =
    countUnreadDirectives(after, rule.kind) > countUnreadDirectives(before, rule.kind);
  const isRetired = after.status !== null && after.status !== 'accepted';
  if (!isListed && (hasRule || isStillWritten))
    return `It is now at ${after.path}, which is not an ADR under the \`adr\` list of .decide.yml.`;
  if (after.fault) return isListed ? after.fault : null;
  if (hasRule || isRetired || !isStillWritten) return null;
  return 'It is no longer a bullet under "## Constraints". Look for an open code fence or comment, or a changed heading.';
}

/** Git sees no rename where a file was moved and much edited, so a new file of the same name counts. */
function findNewPath(change: FileChange, changes: FileChange[]): string {
  if (change.after !== null) return change.path;
  const name = path.posix.basename(change.path);
  const added = changes.find(
    (other) => other.before === null && path.posix.basename(other.path) === name,
  );
  return added?.path ?? change.path;
}

async function readAll(
  repo: Repository,
  commit: string,
  paths: string[],
): Promise<(StatedRules | null)[]> {
  const tree = openCommitTree(repo, commit);
  const contents = readObjects(
    repo,
    paths.map((file) => `${commit}:${file}`),
  );
  const documents: (StatedRules | null)[] = [];
  for (const [index, file] of paths.entries()) {
    const bytes = contents[index];
    documents.push(bytes ? await readStatedRules({ path: file, bytes }, tree) : null);
  }
  return documents;
}
