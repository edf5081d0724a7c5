import { isUserError } from '../../../domain/errors.js';
import { readModelChunkLength } from '../../../llm/endpoint.js';
import { createModelSettingReader } from '../../../llm/settings.js';
import type { Project } from '../../../project/project.js';
import { listFinishedTasks } from '../../../project/search-terms.js';
import { notify } from '../../../project/workspace.js';
import { openTraceArchive } from '../../../transcripts/archive.js';
import { splitAsReleased, splitIntoChunks } from '../../../transcripts/chunks.js';
import type { TraceManifest } from '../../../transcripts/manifest.js';
import type { Message } from '../../../transcripts/message.js';
import {
  computeTaskId,
  type ReadingTask,
  type SingleSource,
  TASK_PRIORITY,
  type TaskKind,
} from '../task.js';

/** `spokenLines` are the lines of the submitted file on which the person's messages start. */
type TranscriptTask = ReadingTask & SingleSource & { spokenLines: number[] };

export const transcriptKind: TaskKind = {
  guide: `\`text\` is part of a conversation between a person (user) and an agent (assistant). Of the agent's turns it has only the ends, with no code. Only a line that is not indented starts a turn. Give a finding only for what the person stated or plainly agreed to, and quote the person where you can. Leave out pasted text, suggestions that they did not take up, and what they reversed. If they reverse a waiting entry of \`recorded\`, give {"withdraws": ITS_ID, "quote": THEIR_WORDS}.`,

  async *tasks(project) {
    const finished = await listFinishedTasks(project);
    yield* mapTranscripts(project, (manifest) => listTranscriptTasks(project, manifest, finished));
  },

  // An agent may still hold a task that an earlier release gave it.
  async findTask(project, id) {
    const tasks = mapTranscripts(project, (manifest) =>
      cutTasks(project, manifest, splitAsReleased),
    );
    for await (const task of tasks) if (task.id === id) return task;
  },
};

/** A transcript that cannot be read gives a warning, and does not keep the others from being read. */
async function* mapTranscripts(
  project: Project,
  listTasks: (manifest: TraceManifest) => AsyncIterable<ReadingTask>,
): AsyncGenerator<ReadingTask> {
  for (const manifest of await openTraceArchive(project.repo).listManifests()) {
    try {
      yield* listTasks(manifest);
    } catch (error) {
      if (!isUserError(error)) throw error;
      notify(project.workspace, error);
    }
  }
}

/** A task is needless if all that the person says in it was in finished tasks of an earlier release. */
export async function* listTranscriptTasks(
  project: Project,
  manifest: TraceManifest,
  finished: Set<string>,
): AsyncGenerator<TranscriptTask> {
  const unread = new Set<number>();
  for await (const { id, spokenLines } of cutTasks(project, manifest, splitAsReleased))
    if (!finished.has(id)) for (const line of spokenLines) unread.add(line);
  for await (const task of cutTasks(project, manifest, splitIntoChunks))
    yield task.spokenLines.some((line) => unread.has(line)) ? task : { ...task, isNeedless: true };
}

/** Only a person can decide, so a part in which no person speaks is skipped. */
async function* cutTasks(
  { repo }: Project,
  manifest: TraceManifest,
  split: typeof splitIntoChunks,
): AsyncGenerator<TranscriptTask> {
  const length = readModelChunkLength(createModelSettingReader(repo));
  for await (const chunk of split(openTraceArchive(repo).readBatches(manifest.trace_id), length))
    if (chunk.some(({ role }) => role === 'user')) yield makeTranscriptTask(manifest, chunk);
}

function makeTranscriptTask(manifest: TraceManifest, chunk: Message[]): TranscriptTask {
  const { trace_id: source, scope_type, scope_id, source_name, status, extractor } = manifest;
  const scope = scope_type === 'project' ? [] : [scope_id];
  // Later lines are indented, so that a message cannot pass its words off as the other speaker's.
  const turns = chunk.map(({ role, text }) => `${role}: ${text.replaceAll('\n', '\n  ')}`);
  const lines = chunk.flatMap(({ text, line }) => text.split('\n').map(() => line));
  const text = turns.join('\n');
  return {
    id: computeTaskId('transcript', scope.join(), text),
    kind: 'transcript',
    source,
    text,
    spokenLines: chunk.flatMap(({ role, line }) => (role === 'user' ? line : [])),
    isPrivate: true,
    worth: TASK_PRIORITY.transcript,
    isNeedless: status === 'done' && extractor !== 'offline',
    defaults: { scope },
    origin: { source: source_name },
    placeOf: (offset) => ({ source, line: lines[offset] }),
    // A conversation that grows is saved under a new id each time.
    isSourceOf: (evidence) => evidence.source.startsWith('trace_'),
  };
}
