import { type Failure, isUserError, toFailure, UserError } from '../../domain/errors.js';
import type { TaskKindName } from '../../domain/task-kinds.js';
import { findConfiguredModel, type Model } from '../../llm/model.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { openProject } from '../open/project.js';
import { listAllTasks, resolveBatchSize, selectDueTasks } from './batch.js';
import { studyByModel } from './by-model.js';
import type { StudyReply } from './submit.js';
import type { ReadingTask } from './task.js';

export interface StudiedTask extends Pick<StudyReply, 'task' | 'done' | 'recorded' | 'refused'> {
  kind: TaskKindName;
  source: string;
  /** The proposals and amendments among `recorded` that are new, and wait for a person. */
  waiting: string[];
  error: Failure | null;
}

export interface StudyRun {
  model: string;
  tasks: StudiedTask[];
  /** How many tasks are not done, whether or not they were tried. */
  remaining: number;
}

export interface StudyRunInput {
  limit?: number | undefined;
  kind?: TaskKindName | undefined;
  /** Called as soon as the run plans to send comments from the tracker, and before it sends any. */
  onSendingComments?(source: string, model: string): void;
  /** Called as each task ends, with its position among the tasks that the run will try. */
  onTask(studied: StudiedTask, place: string): void;
}

// One failure may be caused by the task. Two in a row point to the model, and each may have taken
// minutes.
const MAX_FAILURES_IN_A_ROW = 2;

/** Each task is saved as it ends, so another run goes on from there. */
export async function runStudy(workspace: Workspace, input: StudyRunInput): Promise<StudyRun> {
  const { limit = Number.MAX_SAFE_INTEGER, kind, onTask, onSendingComments } = input;
  const size = resolveBatchSize(limit);
  const project = await openProject(workspace);
  const model = findConfiguredModel(project.repo);
  if (!model) {
    throw new UserError('bad-settings', 'No model is configured.', {
      hint: 'Set decide.modelCommand or decide.modelUrl in your own git config, or ask your agent to run `git decide study --json`.',
    });
  }
  const tasks: StudiedTask[] = [];
  const isOver = (total: number): boolean =>
    tasks.length >= Math.min(limit, total) ||
    tasks.slice(-MAX_FAILURES_IN_A_ROW).filter(({ error }) => error).length ===
      MAX_FAILURES_IN_A_ROW;
  for (;;) {
    const tried = tasks.map(({ task }) => task);
    const due = await selectDueTasks(project, listAllTasks(project, kind), size, tried);
    const total = tried.length + due.total;
    const reviews = due.first.find((task) => task.kind === 'reviews');
    if (reviews) onSendingComments?.(reviews.source, model.name);
    for (const task of due.first) {
      if (isOver(total)) break;
      const place = `${tasks.length + 1}/${Math.min(limit, total)}`;
      workspace.progress(`${place} Asking ${model.name} about ${task.source}`);
      tasks.push(await runTask(project, model, task));
      onTask(tasks.at(-1) as StudiedTask, place);
    }
    const remaining = total - tasks.filter(({ done }) => done).length;
    if (isOver(total)) return { model: model.name, tasks, remaining };
  }
}

async function runTask(project: Project, model: Model, task: ReadingTask): Promise<StudiedTask> {
  const { id, kind, source } = task;
  const replies: StudyReply[] = [];
  let error: Failure | null = null;
  try {
    for await (const reply of studyByModel(project, model, task)) replies.push(reply);
  } catch (thrown) {
    if (!isUserError(thrown)) throw thrown;
    error = toFailure(thrown);
  }
  const made = replies
    .flatMap(({ results }) => results)
    .filter(({ as }) => as === 'proposed' || as === 'amended');
  return {
    task: id,
    kind,
    source,
    done: replies.some(({ done }) => done),
    recorded: [...new Set(replies.flatMap(({ recorded }) => recorded))],
    waiting: [...new Set(made.map((result) => result.id))],
    refused: replies.at(-1)?.refused ?? [],
    error,
  };
}
