import { guard } from '../../lib/app/guard/guard.js';
import { show } from '../../lib/app/read/show.js';
import { isUserError } from '../../lib/domain/errors.js';
import { hasBlockingViolation } from '../../lib/enforce/report.js';
import type { Folder, Sandbox } from './sandbox.js';

export const BANNED = { 'src/when.js': 'const when = LEGACY_DATE;\n' };

export async function recordIn(repo: Folder, id: string) {
  return (await show(repo.workspace(), id)).decision;
}

export function rulingFilesIn(repo: Folder, word = '', folder = 'docs/rulings'): string[] {
  const listed = repo.git('ls-files', '--cached', '--others', '--', folder).split('\n');
  return listed.filter((file) => file.includes(word) && file !== '' && repo.has(file));
}

/** A remote whose main has `rulings: merge` and bans a word, and the ways that a host acts on it. */
export function mergingTeam(
  box: Sandbox,
  prepare = (lead: Folder): unknown => lead.decide('publish'),
) {
  const remote = box.repo('remote.git', '--bare');
  const lead = box.clone(remote, 'lead').commit('Start');
  lead.decide('init', '--hosts', 'none');
  prepare(lead);
  const { id } = lead.accepted('Dates', 'date-fns', '--rule', 'FORBID_LITERAL: LEGACY_DATE');
  lead.commit('Set up').git('push', '-q', '-u', 'origin', 'main');
  const host = box.clone(remote, 'host');
  let jobs = 0;
  return {
    ...{ remote, lead, id, host },
    branch(name: string, from = remote): Folder {
      const clone = box.clone(from, name);
      clone.decide('init', '--hosts', 'none');
      clone.git('switch', '-q', '-c', name);
      return clone;
    },
    /** What CI says of the author's last commit, in a new clone. */
    async job(author: Folder, base = 'main'): Promise<string> {
      const ci = box.clone(remote, `job${jobs++}`);
      ci.git('fetch', '-q', author.dir, 'HEAD');
      const source = { range: `origin/${base}..FETCH_HEAD` };
      try {
        const report = await guard(ci.workspace('cli', { CI: 'true' }), { source });
        return hasBlockingViolation(report) ? 'blocked' : (report.incomplete[0] ?? 'passed');
      } catch (error) {
        if (isUserError(error)) return error.message;
        throw error;
      }
    },
    merge(author: Folder, how: 'squash' | 'rebase' | 'merge' = 'squash'): void {
      host.git('pull', '-q');
      host.git('fetch', '-q', author.dir, 'HEAD');
      if (how === 'rebase') host.git('cherry-pick', '--keep-redundant-commits', '..FETCH_HEAD');
      else
        host.git(
          'merge',
          '-q',
          '--no-commit',
          how === 'merge' ? '--no-ff' : '--squash',
          'FETCH_HEAD',
        );
      host.commit('Merge').git('push', '-q');
    },
  };
}
