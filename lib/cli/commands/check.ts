import { type Context, defineCommand, type Reply } from '../command.js';
import { getUpstreamProject, SCOPE_OPTIONS } from './scope-options.js';

const EXIT_CODES = { not_ruled_out: 0, ruled_out: 1, incomplete: 2, error: 2 } as const;

export const checkCommand = defineCommand({
  name: 'check',
  group: 'Read',
  ruling: 'never',
  summary: 'Say whether an approach has been ruled out, or turned down before',
  details:
    'Exits 1 if it has certainly been ruled out, and 2 if the log could not be read in full. "Possibly ruled out" exits 0, and shows the passage for you to judge. It also shows up to five precedents: closed issues, unmerged pull requests and reverts on the subject. They are evidence, and never change the verdict or the exit code.',
  positionals: { topic: { required: true, many: true, describe: 'What you mean to do' } },
  options: {
    also: { value: 'NAME', many: true, describe: 'Another name for the same thing' },
    ...SCOPE_OPTIONS,
  },
  examples: [
    [
      'check "switch the build to Maven"',
      'Get a verdict and its reason. It exits 1 if that is ruled out',
    ],
    ['check "cache the responses" --also memoize --also LRU', 'Search under other names too'],
  ],

  async run(args, context) {
    const topic = args.topic.join(' ');
    const project = getUpstreamProject(args);
    if (project !== null) return checkUpstreamProject(project, topic, context);
    const { workspace, terminal } = context;
    const { check } = await import('../../app/questions/check.js');
    const { checkText } = await import('../verdict-text.js');
    const data = await check(workspace, {
      topic,
      also: args.also,
      scope: args.scope,
      sources: args.source,
    });
    if (data.error) terminal.report('error', data.error);
    return {
      data,
      text: () => (data.error ? '' : checkText(data, terminal)),
      exit: EXIT_CODES[data.verdict],
    };
  },
});

async function checkUpstreamProject(
  project: string,
  topic: string,
  { workspace, terminal }: Context,
): Promise<Reply> {
  const { checkUpstream } = await import('../../app/upstream/check.js');
  const { upstreamVerdictText } = await import('../upstream-text.js');
  const data = await checkUpstream(workspace, { project, topic });
  const exit = data.verdict === 'ruled_out' ? 1 : 0;
  return { data, text: () => upstreamVerdictText(data, terminal), exit };
}
