import type { SubmitInput } from '../../app/trace/submit.js';
import type { Workspace } from '../../project/workspace.js';
import { flag, text } from '../schema.js';
import { defineTool } from '../tool.js';
import { requireEither } from './parameters.js';

export const TRACE_PARAMETERS = {
  trace_text: text('The transcript: JSONL, JSON or plain text'),
  source_name: text('The agent or tool that it comes from'),
  scope_type: text('"project", or a kind of label such as "domain"'),
  scope: text("The project's path, or the label that the proposals carry"),
  session_id: text('The same content is skipped for the same session'),
  force: flag('Extract even from a repeat'),
} as const;

export const traceSubmit = defineTool({
  name: 'trace_submit',
  title: 'Submit a transcript',
  description:
    'Saves a finished transcript, redacted, proposes what a person plainly decided in it, and gives you study tasks for the rest. Give trace_text or path.',
  parameters: { ...TRACE_PARAMETERS, path: text('Or the file that holds it') },
  writes: true,
  // `path` is left out, because agents keep their transcripts outside the repository.
  getPaths: ({ scope }) => [scope],
  async run({ trace_text, path, source_name, scope_type, scope, session_id, force }, workspace) {
    const source = trace_text
      ? { text: trace_text }
      : { file: requireEither(path, 'trace_text or path') };
    const input = { source, source_name, scope_type, scope, session_id, force };
    return submitTranscript(workspace, { ...input, withTasks: true });
  },
});

export async function submitTranscript(workspace: Workspace, input: SubmitInput): Promise<object> {
  const { submitTrace } = await import('../../app/trace/submit.js');
  const reply = await submitTrace(workspace, input);
  const failure = reply.status === 'failed' ? reply.last_error : null;
  return {
    error: failure !== null,
    ...(failure && { type: failure.code, message: `${failure.message} ${failure.hint}` }),
    ...reply,
    records_created: reply.proposals.length,
  };
}
