import { isUserError } from '../../../domain/errors.js';
import { readModelChunkLength } from '../../../llm/endpoint.js';
import { createModelSettingReader } from '../../../llm/settings.js';
import type { Project } from '../../../project/project.js';
import { notify } from '../../../project/workspace.js';
import { openTraceArchive } from '../../../transcripts/archive.js';
import { splitIntoChunks } from '../../../transcripts/chunks.js';
import type { TraceManifest } from '../../../transcripts/manifest.js';
import type { Message } from '../../../transcripts/message.js';
import {
  computeTaskId,
  type ReadingTask,
  type SingleSource,
  TASK_PRIORITY,
  type TaskKind,
} from '../task.js';

export const transcriptKind: TaskKind = {
  guide: `\`text\` is part of a conversation between a person (user) and an agent (assistant). Only a line that is not indented starts a turn. Give a finding only for what the person stated or plainly agreed to, and quote the person where you can. Leave out pasted text, suggestions that they did not take up, and what they reversed. If they reverse a waiting entry of \`recorded\`, give {"withdraws": ITS_ID, "quote": THEIR_WORDS}.`,

  async *tasks(project) {
    for (const manifest of await openTraceArchive(project.repo).listManifests()) {
      try {
        yield* listTranscriptTasks(project, manifest);
      } catch (error) {
        if (!isUserError(error)) throw error;
        notify(project.workspace, error);
      }
    }
  },
};

/** Only a person can decide, so a part in which no person speaks is skipped. */
export async function* listTranscriptTasks(
  { repo }: Project,
  manifest: TraceManifest,
): AsyncGenerator<ReadingTask & SingleSource> {
  const length = readModelChunkLength(createModelSettingReader(repo));
  for await (const chunk of splitIntoChunks(
    openTraceArchive(repo).readBatches(manifest.trace_id),
    length,
  )) {
    if (chunk.some(({ role }) => role === 'user')) yield makeTranscriptTask(manifest, chunk);
  }
}

function makeTranscriptTask(manifest: TraceManifest, chunk: Message[]): ReadingTask & SingleSource {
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
    worth: TASK_PRIORITY.transcript,
    isNeedless: status === 'done' && extractor !== 'offline',
    defaults: { scope },
    origin: { source: source_name },
    placeOf: (offset) => ({ source, line: lines[offset] }),
    // A conversation that grows is saved under a new id each time.
    isSourceOf: (evidence) => evidence.source.startsWith('trace_'),
  };
}
