import type { TraceReply } from '../../app/trace/attempt.js';
import type { Submission } from '../../app/trace/submission.js';
import { pluralise, toOneLine } from '../../prose/text.js';
import { type Context, defineCommand, type Reply } from '../command.js';
import { formatTable } from '../layout.js';

export const traceSubmitCommand = defineCommand({
  name: 'trace submit',
  group: 'Transcripts',
  ruling: 'never',
  summary: 'Turn a conversation into proposals',
  details:
    'Reads JSONL, JSON and plain text, and the transcripts of Claude Code, Codex, aider and SpecStory. Secrets are redacted, and the proposals stay in this clone until a person accepts them.',
  positionals: { file: { required: true, describe: 'The transcript, or - for standard input' } },
  options: {
    scope: { value: 'SCOPE', describe: "A label for the proposals, or another project's path" },
    'scope-type': {
      value: 'TYPE',
      describe: 'Whether --scope names a project or a domain, if it could be either',
    },
    session: { value: 'ID', describe: "The conversation's id, in place of the transcript's own" },
    source: { value: 'NAME', describe: 'The agent that it came from' },
    force: { type: 'boolean', describe: 'Read it again, even if it was submitted before' },
    replace: { type: 'boolean', describe: "Then delete the session's shorter submissions" },
  },
  examples: [
    ['trace submit chat.jsonl', 'Propose what was decided in it'],
    ['trace submit chat.jsonl --scope support-ops', 'Label the proposals'],
  ],

  async run(args, context) {
    const { submitTrace } = await import('../../app/trace/submit.js');
    const { file, scope, force, replace } = args;
    const reply = await submitTrace(context.workspace, {
      source: file === '-' ? { stream: process.stdin } : { file },
      scope,
      scope_type: args['scope-type'],
      session_id: args.session,
      source_name: args.source,
      filename_hint: file === '-' ? undefined : file.split(/[/\\]/).at(-1),
      force,
      replace,
    });
    return { data: reply, ...reportOutcome([reply], context) };
  },
});

export const traceSubmissionsCommand = defineCommand({
  name: 'trace submissions',
  group: 'Transcripts',
  ruling: 'never',
  summary: 'List the submitted transcripts',
  options: {
    status: { choices: ['pending', 'done', 'failed'], describe: 'Only those with this status' },
  },
  examples: [['trace submissions --status failed', 'See what needs a retry']],

  async run(args, { workspace }) {
    const { listSubmissions } = await import('../../app/trace/submissions.js');
    const all = await listSubmissions(workspace, args);
    return {
      data: all,
      text: () => (all.length > 0 ? formatTable(all.map(toRow)) : 'No submissions.'),
    };
  },
});

export const traceRetryCommand = defineCommand({
  name: 'trace retry',
  group: 'Transcripts',
  ruling: 'never',
  summary: 'Finish a submission that failed or was interrupted',
  positionals: { trace: { describe: 'Its id or saved path. By default, all that are not done' } },
  examples: [['trace retry', 'Finish them all']],

  async run({ trace }, context) {
    const { retryTrace, retryUnfinished } = await import('../../app/trace/retry.js');
    const data = await (trace
      ? retryTrace(context.workspace, { trace })
      : retryUnfinished(context.workspace));
    return { data, ...reportOutcome([data].flat(), context) };
  },
});

function reportOutcome(replies: TraceReply[], { terminal }: Context): Omit<Reply, 'data'> {
  for (const { last_error: failure, retry_command } of replies) {
    if (failure)
      terminal.report('error', { ...failure, hint: `${failure.hint} Then run: ${retry_command}` });
  }
  return {
    text: () => replies.map(replyText).join('\n') || 'Nothing to retry.',
    exit: replies.some(({ status }) => status === 'failed') ? 2 : 0,
  };
}

function replyText({ status, trace_id, messages, created, taken_back }: TraceReply): string {
  if (status === 'failed') return `Saved ${trace_id}, but could not read decisions from it.`;
  if (status === 'duplicate_skipped')
    return `${trace_id} was read already. \`trace submit --force\` reads it again.`;
  const found =
    created.length > 0
      ? `${pluralise(created.length, 'proposal')} for \`git decide review\``
      : 'nothing new to propose';
  return [
    `Read ${pluralise(messages, 'message')}: ${found}.`,
    formatTable(created.map(({ id, kind, title }) => [id, kind, toOneLine(title)])),
    ...taken_back.map((id) => `${id} was taken back later in the conversation.`),
  ]
    .filter(Boolean)
    .join('\n');
}

function toRow(submission: Submission): string[] {
  const outcome =
    submission.last_error?.message ?? pluralise(submission.proposals.length, 'proposal');
  const name = submission.filename_hint ?? submission.source_name;
  return [
    submission.trace_id,
    submission.status,
    submission.submitted_at.slice(0, 10),
    name,
    outcome,
  ].map((cell) => toOneLine(String(cell)));
}
