import { formatLabel } from '../../domain/decision.js';
import { type Command, defineCommand } from '../command.js';

export function createCompletionCommand(commands: () => Command[]): Command {
  return defineCommand({
    name: 'completion',
    group: 'Set up',
    ruling: 'never',
    summary: 'Print the completion script for a shell',
    details:
      'Load it from your shell\'s start-up file, as in eval "$(git decide completion bash)". It completes commands, flags and decisions, for both `git decide` and `git-decide`.',
    positionals: { shell: { choices: ['bash', 'zsh', 'fish'], describe: 'bash by default' } },
    options: {
      line: { value: 'TEXT', describe: 'For the scripts: print what could end this command line' },
    },
    examples: [['completion zsh', 'Print the script for zsh']],

    async run({ shell = 'bash', line }, { workspace }) {
      const { listCompletions, SCRIPTS } = await import('../completion.js');
      if (line === undefined)
        return { data: { script: SCRIPTS[shell] }, text: () => SCRIPTS[shell] };
      const { list } = await import('../../app/read/list.js');
      const found = await listCompletions(line, commands(), async () =>
        (await list(workspace)).map(formatLabel),
      );
      return { data: found, text: () => found.join('\n'), exit: found.length > 0 ? 0 : 1 };
    },
  });
}
