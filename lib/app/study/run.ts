import { type Failure, failureOf, isUserError, UserError } from '../../domain/errors.js';
import type { TaskKindName } from '../../domain/task-kinds.js';
import { configuredModel, type Model } from '../../llm/model.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { openProject } from '../open/project.js';
import { allTasks, batchSize, dueAmong } from './batch.js';
import { studyByModel } from './by-model.js';
import type { StudyReply } from './submit.js';
import type { ReadingTask } from './task.js';

export interface Studied extends Pick<StudyReply, 'task' | 'done' | 'recorded' | 'refused'> {
  kind: TaskKindName;
  source: string;
  /** The proposals and amendments among `recorded` that are new, and wait for a person. */
  waiting: string[];
  error: Failure | null;
}

export interface StudyRun {
  model: string;
  tasks: Studied[];
  /** How many tasks are not done, whether or not they were tried. */
  remaining: number;
}

export interface StudyRunInput {
  limit?: number | undefined;
  kind?: TaskKindName | undefined;
  /** Called as soon as the run plans to send comments from the tracker, and before it sends any. */
  onSendingComments?(source: string, model: string): void;
  /** Called as each task ends, with its position among the tasks that the run will try. */
  onTask(studied: Studied, place: string): void;
}

// One failure may be caused by the task. Two in a row point to the model, and each may have taken
// minutes.
const FAILURES_IN_A_ROW = 2;

/** Each task is saved as it ends, so another run goes on from there. */
export async function runStudy(workspace: Workspace, input: StudyRunInput): Promise<StudyRun> {
  const { limit = Number.MAX_SAFE_INTEGER, kind, onTask, onSendingComments } = input;
  const size = batchSize(limit);
  const project = await openProject(workspace);
  const model = configuredModel(project.repo);
  if (!model) {
    throw new UserError('bad-settings', 'No model is configured.', {
      hint: 'Set decide.modelCommand or decide.modelUrl in your own git config, or ask your agent to run `git decide study --json`.',
    });
  }
  const tasks: Studied[] = [];
  const isOver = (total: number): boolean =>
    tasks.length >= Math.min(limit, total) ||
    tasks.slice(-FAILURES_IN_A_ROW).filter(({ error }) => error).length === FAILURES_IN_A_ROW;
  for (;;) {
    const tried = tasks.map(({ task }) => task);
    const due = await dueAmong(project, allTasks(project, kind), size, tried);
    const total = tried.length + due.total;
    const reviews = due.first.find((task) => task.kind === 'reviews');
    if (reviews) onSendingComments?.(reviews.source, model.name);
    for (const task of due.first) {
      if (isOver(total)) break;
      const place = `${tasks.length + 1}/${Math.min(limit, total)}`;
      workspace.progress(`${place} Asking ${model.name} about ${task.source}`);
      tasks.push(await studied(project, model, task));
      onTask(tasks.at(-1) as Studied, place);
    }
    const remaining = total - tasks.filter(({ done }) => done).length;
    if (isOver(total)) return { model: model.name, tasks, remaining };
  }
}

async function studied(project: Project, model: Model, task: ReadingTask): Promise<Studied> {
  const { id, kind, source } = task;
  const replies: StudyReply[] = [];
  let error: Failure | null = null;
  try {
    for await (const reply of studyByModel(project, model, task)) replies.push(reply);
  } catch (thrown) {
    if (!isUserError(thrown)) throw thrown;
    error = failureOf(thrown);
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
