import { HOST_NAMES } from '../../app/setup/host-names.js';
import { UserError } from '../../domain/errors.js';
import { defineCommand } from '../command.js';

/**
 * This command is defined only for help and the reference. `bin/` sends a real call to lib/hook,
 * which starts faster.
 */
export const hookCommand = defineCommand({
  name: 'hook',
  group: 'Machines',
  ruling: 'never',
  summary: 'Answer a git hook or an agent hook',
  details: [
    "Git's hooks go by their own names, such as pre-commit and pre-push, and exit 1 to block.",
    "An agent's are guard (before a tool), nudge (after one), start, prompt, stop, subagent and failure (after a command that failed).",
    "They read the host's event on stdin, reply on stdout, and always exit 0.",
    '`init` and `connect` install both kinds.',
  ].join(' '),
  positionals: {
    name: { required: true, describe: 'The hook' },
    args: { many: true, describe: 'What git passes to it' },
  },
  options: {
    host: {
      choices: HOST_NAMES.hookFlags,
      describe: 'The agent host that it is installed for',
    },
  },
  examples: [['hook pre-commit', 'Check what is staged, as a commit would']],

  async run() {
    throw new UserError('usage', '`hook` and its name must come before any flag.', {
      hint: 'Write `git decide hook NAME --host HOST`.',
    });
  },
});
