import { type GuardInput, guard } from '../../lib/app/guard/guard.js';
import type { Folder, Sandbox } from './sandbox.js';

export const BAD = 'import dayjs from "dayjs";\n';
export const GOOD = 'export const now = Date.now;\n';

/** A repository with one commit, the git hooks, and a decision that forbids dayjs. */
export function guardedRepo(box: Sandbox, name = 'repo') {
  const repo = box
    .repo(name)
    .write({ '.decide.yml': 'guard: deny\n', 'a.js': GOOD })
    .commit('Start');
  repo.accepted(
    'Dates',
    'Temporal',
    '--reject',
    'Day.js: it has no zones',
    '--rule',
    'FORBID_DEPENDENCY: dayjs',
  );
  for (const hook of ['pre-commit', 'pre-push'])
    repo.script(`.git/hooks/${hook}`, `exec git-decide hook ${hook} "$@"`);
  return repo;
}

/** Each violation as `path:line`, found without starting the program. */
export async function placesIn(repo: Folder, source?: GuardInput['source'], env = {}) {
  const { violations } = await guard(repo.workspace('cli', env), { source });
  return violations.map(({ path, line }) => `${path}:${line}`);
}
