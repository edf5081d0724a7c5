import type { Sandbox } from './sandbox.js';
import { giveKey, startTeam } from './team.js';

const ADR = `# 1. Build with Gradle

Date: 2026-01-05

## Status

Accepted

## Considered Options

* Gradle
* Maven

## Decision Outcome

Chosen option: "Gradle", because its builds are incremental.
`;

const CHAT = [
  { role: 'user', content: 'Should the job queue use Postgres or Redis?' },
  {
    role: 'assistant',
    content:
      'We will use Postgres for the job queue instead of Redis, because Redis needs another server.',
  },
  { role: 'user', content: 'Agreed, go ahead.' },
]
  .map((message) => JSON.stringify(message))
  .join('\n');

/** A team's clone with nothing decided, and all that examples refer to. No URL leaves the sandbox. */
export function furnished(box: Sandbox) {
  const { a: repo } = startTeam(box);
  giveKey(repo, 'Dev');
  box.repo('platform').accepted('Logs are JSON');
  const rfcs = box.repo('rfcs').write({
    'text/0001-modules.md':
      '# Summary\n\nModules are files.\n\n# Alternatives\n\n## Inline manifests\n\nWe rejected this because it hides the layout.\n',
  });
  rfcs.commit('Start');
  for (const project of [
    'rust-lang/rfcs',
    'reactjs/rfcs',
    'vuejs/rfcs',
    'kubernetes/enhancements',
    'golang/proposal',
  ]) {
    for (const suffix of ['', '.git']) {
      repo.git(
        'config',
        '--global',
        '--add',
        `url.${rfcs.dir}.insteadOf`,
        `https://github.com/${project}${suffix}`,
      );
    }
  }
  repo.git('config', '--global', `url.${box.root}/nowhere/.insteadOf`, 'https://');
  return repo.write({ '.git/info/exclude': 'chat.jsonl\n', 'chat.jsonl': CHAT });
}

export function withAdr(repo) {
  repo.write({ 'docs/adr/0001-gradle.md': ADR }).commit('Add an ADR').decide('import');
  return repo;
}
