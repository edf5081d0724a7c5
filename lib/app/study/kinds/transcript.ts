import { isUserError } from '../../../domain/errors.js';
import { modelChunkLength } from '../../../llm/endpoint.js';
import { modelSettings } from '../../../llm/settings.js';
import type { Project } from '../../../project/project.js';
import { notify } from '../../../project/workspace.js';
import { archiveOf } from '../../../transcripts/archive.js';
import { chunksOf } from '../../../transcripts/chunks.js';
import type { TraceManifest } from '../../../transcripts/manifest.js';
import type { Message } from '../../../transcripts/message.js';
import { type ReadingTask, type SingleSource, type TaskKind, taskIdOf, WORTH } from '../task.js';

export const transcriptKind: TaskKind = {
  guide: `\`text\` is part of a conversation between a person (user) and an agent (assistant). Only a line that is not indented starts a turn. Give a finding only for what the person stated or plainly agreed to, and quote the person where you can. Leave out pasted text, suggestions that they did not take up, and what they reversed. If they reverse a waiting entry of \`recorded\`, give {"withdraws": ITS_ID, "quote": THEIR_WORDS}.`,

  async *tasks(project) {
    for (const manifest of await archiveOf(project.repo).manifests()) {
      try {
        yield* transcriptTasks(project, manifest);
      } catch (error) {
        if (!isUserError(error)) throw error;
        notify(project.workspace, error);
      }
    }
  },
};

/** Only a person can decide, so a part in which no person speaks is skipped. */
export async function* transcriptTasks(
  { repo }: Project,
  manifest: TraceManifest,
): AsyncGenerator<ReadingTask & SingleSource> {
  const length = modelChunkLength(modelSettings(repo));
  for await (const chunk of chunksOf(archiveOf(repo).batches(manifest.trace_id), length)) {
    if (chunk.some(({ role }) => role === 'user')) yield taskOf(manifest, chunk);
  }
}

function taskOf(manifest: TraceManifest, chunk: Message[]): ReadingTask & SingleSource {
  const { trace_id: source, scope_type, scope_id, source_name, status, extractor } = manifest;
  const scope = scope_type === 'project' ? [] : [scope_id];
  // Later lines are indented, so that a message cannot pass its words off as the other speaker's.
  const turns = chunk.map(({ role, text }) => `${role}: ${text.replaceAll('\n', '\n  ')}`);
  const lines = chunk.flatMap(({ text, line }) => text.split('\n').map(() => line));
  const text = turns.join('\n');
  return {
    id: taskIdOf('transcript', scope.join(), text),
    kind: 'transcript',
    source,
    text,
    worth: WORTH.transcript,
    isNeedless: status === 'done' && extractor !== 'offline',
    defaults: { scope },
    origin: { source: source_name },
    placeOf: (offset) => ({ source, line: lines[offset] }),
    // A conversation that grows is saved under a new id each time.
    isSourceOf: (evidence) => evidence.source.startsWith('trace_'),
  };
}
