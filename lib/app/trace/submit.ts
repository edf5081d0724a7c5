import path from 'node:path';
import { UserError } from '../../domain/errors.js';
import { LIMITS, requireSize } from '../../domain/limits.js';
import type { Project } from '../../project/project.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { excerpt, pluralise, toOneLine } from '../../prose/text.js';
import { redactAll } from '../../store/secrets.js';
import type { Archive } from '../../transcripts/archive.js';
import { openTraceArchive } from '../../transcripts/archive.js';
import type { TraceManifest } from '../../transcripts/manifest.js';
import type { TranscriptSummary } from '../../transcripts/read/transcript.js';
import { openProject } from '../open/project.js';
import type { StudyBatch } from '../study/batch.js';
import { attemptExtraction, buildSkippedReply, type TraceReply } from './attempt.js';
import { openTraceSource, saveRedacted, type TraceSource } from './source.js';

/** The field names are those of Lerim's tool. */
export interface SubmitInput {
  source: TraceSource;
  /** `project`, or a kind of label such as `domain`. By default it follows from `scope`. */
  scope_type?: string | undefined;
  /** The path of a project, or a label. */
  scope?: string | undefined;
  source_name?: string | undefined;
  source_profile?: string | undefined;
  scope_label?: string | undefined;
  session_id?: string | undefined;
  filename_hint?: string | undefined;
  force?: boolean | undefined;
  /** Once the submission is done, delete the shorter submissions of the same session. */
  replace?: boolean | undefined;
  /** Set if the caller is a model. The reply then includes the tasks that no model has read yet. */
  withTasks?: boolean;
}

const SCOPE_TYPES = ['project', 'domain', 'workspace', 'user', 'session', 'custom'];
const LONG_FOR_ONE_SPEAKER = 2000;

/**
 * Throws if the transcript cannot be saved. A later failure is reported in the reply, so that it
 * can be retried.
 */
export async function submitTrace(
  workspace: Workspace,
  input: SubmitInput,
): Promise<TraceReply & Partial<StudyBatch>> {
  const { source, force = false, replace, withTasks, ...given } = input;
  for (const [name, text] of Object.entries(given))
    requireSize(`The ${name}`, text ?? '', LIMITS.titleBytes);
  const { project, type, label } = await openScope(workspace, given);
  const archive = openTraceArchive(project.repo);
  const saved = await saveRedacted(
    archive,
    await openTraceSource(workspace.cwd, source),
    given.session_id,
  );
  reportLosses(workspace, saved);
  const earlier = await archive.readManifest(saved.id);
  const answer = async (reply: TraceReply): Promise<TraceReply & Partial<StudyBatch>> => {
    if (!withTasks) return reply;
    const { buildTranscriptBatch } = await import('./study.js');
    return {
      ...reply,
      ...(await buildTranscriptBatch(project.with({ workspace }), reply.trace_id)),
    };
  };
  if (earlier?.status === 'done' && !force) return answer(buildSkippedReply(project, earlier));
  const described = { ...given, scope_type: type, scope: label ?? project.repo.cwd };
  const { attempt_count = 0, proposals = [] } = earlier ?? {};
  const manifest = buildManifest(saved, await redactAll(described), workspace.now());
  const reply = await attemptExtraction(
    project,
    { ...manifest, attempt_count, proposals },
    { afresh: force },
  );
  if (replace && reply.status === 'done') await removeShorter(archive, manifest);
  return answer(reply);
}

/**
 * Opens the project that receives the proposals. Also returns their scope label, if they have one.
 */
async function openScope(
  workspace: Workspace,
  { scope_type, scope = '' }: Omit<SubmitInput, 'source'>,
): Promise<{ project: Project; type: string; label: string | null }> {
  const type = scope_type || (/^(?:$|\.)|[/\\]/.test(scope) ? 'project' : 'domain');
  if (!SCOPE_TYPES.includes(type)) {
    throw new UserError('bad-input', `"${excerpt(type, 40)}" is not a scope type.`, {
      hint: `The types are ${SCOPE_TYPES.join(', ')}.`,
    });
  }
  const label = type === 'project' ? null : toOneLine(scope);
  if (label === '') {
    throw new UserError('bad-input', `A ${type} scope needs a label.`, {
      hint: 'Give one as the scope, such as support-ops.',
    });
  }
  const cwd = path.resolve(workspace.cwd, label === null ? scope : '');
  return { project: await openProject({ ...workspace, cwd, via: 'trace' }), type, label };
}

function buildManifest(
  saved: TranscriptSummary & { id: string },
  given: Omit<SubmitInput, 'source'> & { scope_type: string; scope: string },
  now: Date,
): TraceManifest {
  return {
    trace_id: saved.id,
    session_id: saved.session ?? saved.id,
    status: 'pending',
    source_name: given.source_name || 'unnamed',
    source_profile: given.source_profile || 'coding',
    filename_hint: given.filename_hint ?? null,
    scope_type: given.scope_type,
    scope_id: given.scope,
    scope_label: given.scope_label || given.scope,
    submitted_at: now.toISOString(),
    messages: saved.messages,
    skipped_records: saved.skipped,
    clipped_texts: saved.clipped,
    attempt_count: 0,
    last_attempt_at: null,
    last_error: null,
    extractor: null,
    proposals: [],
  };
}

function reportLosses(workspace: Workspace, { said, skipped, clipped }: TranscriptSummary): void {
  if (said.user === 0) {
    notify(workspace, {
      message: "No message in the transcript is a person's, and only a person can decide.",
      hint: 'Give their messages the role "user".',
    });
  } else if (said.assistant === 0 && said.user > LONG_FOR_ONE_SPEAKER) {
    notify(workspace, {
      message:
        "The transcript is long and has only one speaker, so all of it was read as a person's.",
      hint: 'If an agent spoke too, its format is not known: start each turn with "user:" or "assistant:".',
    });
  }
  if (skipped > 0)
    notify(workspace, { message: `${pluralise(skipped, 'record')} could not be read.` });
  if (clipped > 0)
    notify(workspace, { message: 'Of a text over 1 MB, only the start and the end were read.' });
}

async function removeShorter(
  archive: Archive,
  { session_id, messages }: TraceManifest,
): Promise<void> {
  for (const other of await archive.listManifests()) {
    const isShorter = other.session_id === session_id && other.messages < messages;
    if (isShorter && other.status !== 'pending') await archive.remove(other.trace_id);
  }
}
