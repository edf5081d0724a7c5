// The tasks of one transcript, for `trace submit`.

import type { Model } from '../../llm/model.js';
import type { Project } from '../../project/project.js';
import { listFinishedTasks, saveTerms } from '../../project/search-terms.js';
import { openTraceArchive } from '../../transcripts/archive.js';
import type { TraceManifest } from '../../transcripts/manifest.js';
import { buildStudyBatch, type StudyBatch, selectDueTasks } from '../study/batch.js';
import { studyByModel } from '../study/by-model.js';
import { listTranscriptTasks } from '../study/kinds/transcript.js';
import { type StudyReply, toFinishedTask } from '../study/submit.js';
import type { Recorded } from './record.js';

const BATCH_SIZE = 10;

/** Returns null if a model has read the whole transcript. */
export async function buildTranscriptBatch(
  project: Project,
  id: string,
): Promise<StudyBatch | null> {
  const manifest = await openTraceArchive(project.repo).readManifest(id);
  if (!manifest) return null;
  const tasks = listTranscriptTasks(project, manifest, await listFinishedTasks(project));
  const due = await selectDueTasks(project, tasks, BATCH_SIZE);
  return due.first[0] ? buildStudyBatch(project, due) : null;
}

/**
 * Yields what each of the model's answers recorded. With `afresh`, the model is also given the
 * tasks that it has already answered.
 */
export async function* studyTranscript(
  project: Project,
  model: Model,
  manifest: TraceManifest,
  { afresh }: { afresh: boolean },
): AsyncGenerator<Recorded> {
  const finished = afresh ? new Set<string>() : await listFinishedTasks(project);
  for await (const task of listTranscriptTasks(project, manifest, finished)) {
    if (task.isNeedless || finished.has(task.id)) continue;
    project.workspace.progress(`Asking ${model.name}, from line ${task.placeOf(0).line}`);
    for await (const reply of studyByModel(project, model, task)) yield toRecorded(reply);
    // The task is marked finished even if some findings are still refused. Otherwise a growing
    // transcript would put it to the model on every turn.
    await saveTerms(project, [], [toFinishedTask(task)]);
  }
}

function toRecorded({ results }: StudyReply): Recorded {
  return {
    created: results.flatMap(({ id, kind, title, as }) =>
      as === 'proposed' ? { id, kind, title } : [],
    ),
    takenBack: results.flatMap(({ id, as }) => (as === 'withdrawn' ? id : [])),
  };
}
