// Reads what many pushed branches add, in a few runs of git for all of them.
import type { CommitMessage } from '../../domain/change.js';
import type { Repository } from '../repository.js';
import { git, gitFields } from '../run.js';
import { type Edit, parseRawEdit, RAW_DIFF_FLAGS } from './edits.js';
import { createMessageReader } from './messages.js';

/** A pushed commit, with what it adds to the one commit of the remotes that it rests on. */
export interface PushedBranch {
  tip: string;
  base: string;
  edits: Edit[];
  messages(): CommitMessage[];
}

// The tips go on git's command line, which is short on Windows.
const TIPS_AT_ONCE = 500;

/**
 * `updates` maps each tip to the commit that the remote had there. A tip is left out if it rests on
 * several commits of the remotes or on none, or if it replaces a commit that was never fetched.
 */
export function readPushedBranches(repo: Repository, updates: Map<string, string>): PushedBranch[] {
  const fetched = new Set(git(repo, ['rev-parse', '--remotes']).split('\n'));
  const tips = [...updates].flatMap(([tip, old]) =>
    /[^0]/.test(old) && !fetched.has(old) ? [] : tip,
  );
  const branches: PushedBranch[] = [];
  while (tips.length > 0) branches.push(...readBranches(repo, tips.splice(0, TIPS_AT_ONCE)));
  return branches;
}

function readBranches(repo: Repository, tips: string[]): PushedBranch[] {
  const revisions = [...tips, '--not', '--remotes'];
  const rows = git(repo, ['rev-list', '--ignore-missing', '--parents', ...revisions, '--']).split(
    '\n',
  );
  const parents = new Map(rows.map((row) => row.split(' ')).map(([id, ...rest]) => [id, rest]));
  const readMessages = createMessageReader(repo, revisions);
  const branches = tips.flatMap((tip) => {
    const reached = new Set([tip]);
    for (const id of reached) for (const parent of parents.get(id) ?? []) reached.add(parent);
    const [base, ...others] = [...reached].filter((id) => !parents.has(id));
    const messages = () => readMessages().filter(({ commit }) => reached.has(commit ?? ''));
    return base && others.length === 0 ? { tip, base, messages } : [];
  });
  const edits = listEditsByTip(repo, branches);
  return branches.map((branch) => ({ ...branch, edits: edits.get(branch.tip) ?? [] }));
}

/** Git compares each tip with the base on its line, and prints the tip before the edits. */
function listEditsByTip(
  repo: Repository,
  pairs: { tip: string; base: string }[],
): Map<string, Edit[]> {
  const input = pairs.map(({ tip, base }) => (tip === base ? '' : `${tip} ${base}\n`)).join('');
  const fields = gitFields(
    repo,
    ['diff-tree', '--stdin', '-r', '--ignore-submodules=dirty', ...RAW_DIFF_FLAGS],
    { input },
  );
  const byTip = new Map<string, Edit[]>();
  let edits: Edit[] = [];
  for (let index = 0; index + 1 < fields.length; ) {
    if (fields[index]?.startsWith(':')) {
      const { edit, next } = parseRawEdit(fields, index);
      edits.push(edit);
      index = next;
    } else {
      edits = [];
      byTip.set(fields[index++] ?? '', edits);
    }
  }
  return byTip;
}
