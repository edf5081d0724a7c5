// The tasks of one transcript, for `trace submit`.

import type { Model } from '../../llm/model.js';
import type { Project } from '../../project/project.js';
import { finishedTasks, saveTerms } from '../../project/search-terms.js';
import { archiveOf } from '../../transcripts/archive.js';
import type { TraceManifest } from '../../transcripts/manifest.js';
import { batchOf, dueAmong, type StudyBatch } from '../study/batch.js';
import { studyByModel } from '../study/by-model.js';
import { transcriptTasks } from '../study/kinds/transcript.js';
import { finishedOf, type StudyReply } from '../study/submit.js';
import type { Recorded } from './record.js';

const HANDED_OUT = 10;

/** Returns null if a model has read the whole transcript. */
export async function transcriptBatch(project: Project, id: string): Promise<StudyBatch | null> {
  const manifest = await archiveOf(project.repo).manifest(id);
  const due = manifest && (await dueAmong(project, transcriptTasks(project, manifest), HANDED_OUT));
  return due?.first[0] ? batchOf(project, due) : null;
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
  const finished = afresh ? new Set() : await finishedTasks(project);
  for await (const task of transcriptTasks(project, manifest)) {
    if (finished.has(task.id)) continue;
    project.workspace.progress(`Asking ${model.name}, from line ${task.placeOf(0).line}`);
    for await (const reply of studyByModel(project, model, task)) yield recordedIn(reply);
    // The task is marked finished even if some findings are still refused. Otherwise a growing
    // transcript would put it to the model on every turn.
    await saveTerms(project, [], [finishedOf(task)]);
  }
}

function recordedIn({ results }: StudyReply): Recorded {
  return {
    created: results.flatMap(({ id, kind, title, as }) =>
      as === 'proposed' ? { id, kind, title } : [],
    ),
    takenBack: results.flatMap(({ id, as }) => (as === 'withdrawn' ? id : [])),
  };
}
