// A team whose main has two ADRs with rules, and the ways in which a branch can edit them.
import { guard } from '../../lib/app/guard/guard.js';
import { isUserError } from '../../lib/domain/errors.js';
import { chooseExitCode } from '../../lib/enforce/explain.js';
import type { Folder, Sandbox } from '../support/sandbox.js';

export const LOGGING = 'docs/adr/0001-logging.md';

export function adr(title: string, words: string[], status = 'Accepted'): string {
  const rules = words.map((word) => `- FORBID_LITERAL: ${word}\n`).join('');
  const reasons = 'Logs are hard to search.\nEach service has its own format.\nNobody reads them.';
  return `# ${title}\n\n## Status\n\n${status}\n\n## Context\n\n${reasons}\n\n## Decision\n\nWe use one way.\n\n## Constraints\n\n${rules}`;
}

export function lapsingTeam(box: Sandbox, mode: 'log' | 'merge') {
  const remote = box.repo(`${mode}.git`, '--bare');
  const lead = box.clone(remote, `${mode}-lead`).write({
    [LOGGING]: adr('1. Logging', ['PRINTOUT', 'SHOUT']),
    'docs/adr/0002-dates.md': adr('2. Dates', ['LEGACY_DATE']),
  });
  lead.commit('Start').decide('init', '--hosts', 'none');
  if (mode === 'merge') lead.decide('publish');
  lead.commit('Set up').git('push', '-q', '-u', 'origin', 'main');
  const start = lead.git('rev-parse', 'HEAD');
  const log = remote.tip();
  // This clone has no hooks, as an outside contributor's has none.
  const author = box.clone(remote, `${mode}-author`);

  /** What CI says of the author's HEAD. `text` has the error, the warnings and what is incomplete. */
  async function check(clone = author) {
    const workspace = clone.workspace('cli', { CI: 'true' });
    const said = () => workspace.notices.map(({ message, hint }) => `${message} ${hint}`);
    try {
      const report = await guard(workspace, { source: { range: 'origin/main..HEAD' } });
      return {
        exit: chooseExitCode(report),
        removed: (report.removed_rules ?? []).map(
          ({ rule, how }) => `${rule.split(' ')[1]} ${how}`,
        ),
        blocked: report.violations.map(({ rule }) => rule.split(' ')[1]),
        text: [...said(), ...report.incomplete].join('\n'),
      };
    } catch (error) {
      if (!isUserError(error)) throw error;
      return { exit: 2, removed: [], blocked: [], text: [error.message, ...said()].join('\n') };
    }
  }

  return {
    remote,
    lead,
    author,
    check,
    /** What CI says of a later branch that uses every forbidden word. */
    async probe() {
      author.write({ 'app.js': 'PRINTOUT;\nSHOUT;\nLEGACY_DATE;\nWHISPER;\n' }).commit('Use them');
      const outcome = await check();
      author.git('reset', '-q', '--hard', 'HEAD~');
      return outcome;
    },
    merge: () => author.git('push', '-q', '--force', 'origin', 'HEAD:main'),
    /** Puts the remote and the author's clone back as they began. */
    reset() {
      remote.git('update-ref', 'refs/decisions/log', log);
      author.git('update-ref', '-d', 'refs/decisions/log');
      author.git('reset', '-q', '--hard', start);
      author.git('push', '-q', '--force', 'origin', 'HEAD:main');
    },
  };
}

export function replaceIn(repo: Folder, file: string, old: string | RegExp, text: string): Folder {
  return repo.write({ [file]: repo.read(file).replace(old, text) });
}
