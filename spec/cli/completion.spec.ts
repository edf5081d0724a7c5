import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { COMMANDS } from '../../lib/cli/commands.js';
import { listCompletions } from '../../lib/cli/completion.js';
import { Sandbox } from '../support/sandbox.js';

test('it completes commands, subcommands, flags, choices and decisions', async () => {
  const expected = {
    'git decide su': ['supersede'],
    'git -C x decide help dep': ['deprecate'],
    'git-decide trace s': ['submit', 'submissions'],
    'git decide reviewers add --s': ['--sign'],
    'git decide list --status a': ['accepted'],
    'git decide reject --reason "not now" ': ['ADR-001'],
    'git decide supersede 2 --by A': ['ADR-001'],
    'git decide link 1 ': [],
    'git decide why sr': [],
  };
  for (const [line, words] of Object.entries(expected)) {
    assert.equal(await listCompletions(line, COMMANDS, async () => ['ADR-001']), words, line);
  }
});

test('the bash script defines the function that git looks for, and serves git-decide', () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.accepted('Dates');
  const script = `eval "$(git decide completion bash)"; complete -p git-decide
COMP_LINE='git decide show A'; COMP_POINT=17; _git_decide; echo "\${COMPREPLY[@]}"`;
  assert.is(
    repo.must('bash', ['-c', script]),
    'complete -o default -F _git_decide git-decide\nADR-001',
  );
});

test.run();
