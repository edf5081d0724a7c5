import { type Content, type Decision, formatLabel, isLive } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { ruleText } from '../../domain/rule.js';
import type { TaskKindName } from '../../domain/task-kinds.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { listFinishedTasks } from '../../project/search-terms.js';
import type { Workspace } from '../../project/workspace.js';
import { excerpt, limitLines } from '../../prose/text.js';
import { takeWithinBudget } from '../../prose/tokens.js';
import { formatOptionName, formatRuleLine } from '../../prose/wording.js';
import { redactAll } from '../../store/secrets.js';
import { openProject } from '../open/project.js';
import { buildStudyInstructions } from './instructions.js';
import { TASK_KINDS } from './kinds.js';
import { listDeclinedReadings } from './plan-reading.js';
import { filterByTaskSource, listRecordsWithEvidence } from './recorded.js';
import type { ReadingTask } from './task.js';

/** A task as its reader gets it. */
export interface StudyTask {
  task: string;
  kind: TaskKindName;
  source: string;
  decision?: string;
  paths?: string[];
  facts?: string[];
  current?: object;
  recorded?: string[];
  untrusted?: string;
  text: string;
}

export interface StudyBatch {
  instructions: string;
  /** How many more tasks wait, beyond those in this batch. */
  remaining: number;
  tasks: StudyTask[];
}

export interface DueTasks {
  /** The most valuable of the tasks that are due, in order. */
  first: ReadingTask[];
  total: number;
}

// An agent's shell tool may cut its output at 30,000 characters.
const BATCH_TOKENS = { tool: 10_000, file: 5000 };
const MAX_BATCH_SIZE = 100;
const MAX_RECORDED = 30;

export async function prepareStudyBatch(
  workspace: Workspace,
  limit = 10,
  kind?: TaskKindName,
): Promise<StudyBatch> {
  const project = await openProject(workspace);
  const due = await selectDueTasks(project, listAllTasks(project, kind), resolveBatchSize(limit));
  return buildStudyBatch(project, due, kind);
}

export function resolveBatchSize(limit: number): number {
  if (Number.isSafeInteger(limit) && limit > 0) return Math.min(limit, MAX_BATCH_SIZE);
  throw new UserError('usage', 'The limit must be a whole number, 1 or more.', {
    hint: 'Write: git decide study --limit 5',
  });
}

/** If `only` is given, yields just the tasks of that kind. */
export async function* listAllTasks(
  project: Project,
  only?: TaskKindName,
): AsyncGenerator<ReadingTask> {
  if (only) TASK_KINDS[only].requireSource?.(project);
  for (const kind of only ? [TASK_KINDS[only]] : Object.values(TASK_KINDS))
    yield* kind.tasks(project);
}

/** Keeps only `limit` tasks in memory, since transcripts can be huge. */
export async function selectDueTasks(
  project: Project,
  tasks: AsyncIterable<ReadingTask>,
  limit: number,
  skipped: Iterable<string> = [],
): Promise<DueTasks> {
  const seen = new Set([...(await listFinishedTasks(project)), ...skipped]);
  const due: DueTasks = { first: [], total: 0 };
  for await (const task of tasks) {
    if (task.isNeedless || seen.has(task.id)) continue;
    seen.add(task.id);
    due.total++;
    due.first.splice(due.first.findLastIndex(({ worth }) => worth >= task.worth) + 1, 0, task);
    due.first.splice(limit);
  }
  return due;
}

export async function buildStudyBatch(
  project: Project,
  { first, total }: DueTasks,
  only?: TaskKindName,
): Promise<StudyBatch> {
  const answering = project.workspace.via === 'mcp' ? 'tool' : 'file';
  const tasks = takeWithinBudget(await presentTasks(project, first), BATCH_TOKENS[answering]);
  const kinds = tasks.map(({ kind }) => kind);
  const instructions = tasks[0]
    ? buildStudyInstructions(kinds, answering)
    : `Nothing ${only ? 'of this kind ' : ''}is left to study. A person rules on what was found in \`git decide review\`.`;
  return { instructions, remaining: total - tasks.length, tasks };
}

export async function presentTasks(project: Project, tasks: ReadingTask[]): Promise<StudyTask[]> {
  const shown = await project.read(
    (catalog) => {
      const records = tasks.some(({ decision }) => !decision)
        ? listRecordsWithEvidence(catalog)
        : [];
      return tasks.map((task): StudyTask => {
        const { id, kind, source, text, decision, defaults, facts, untrusted } = task;
        const recorded = decision
          ? declinedLines(catalog, decision)
          : filterByTaskSource(task, records).map((record) => recordLine(record.decision));
        return {
          task: id,
          kind,
          source,
          ...(decision && { decision: decision.id, current: describeCurrentRecord(decision) }),
          ...(defaults?.paths?.[0] && { paths: defaults.paths }),
          ...(facts?.[0] && { facts }),
          ...(recorded[0] && { recorded: limitLines(recorded, MAX_RECORDED) }),
          ...(untrusted && { untrusted }),
          text,
        };
      });
    },
    { reportGaps: true },
  );
  return redactAll(shown);
}

function recordLine(decision: Decision): string {
  const { id, status } = decision;
  const { title, chosen, rules } = decision.amendment?.content ?? decision;
  let state: string = status;
  if (status === 'proposed') state = 'waiting';
  else if (status === 'rejected') state = 'declined';
  const name = `${id} (${state})`;
  if (isLive(decision) && rules.length === 0)
    return `${name} ${excerpt(`${title}: ${chosen}`, 150)}; no rule`;
  return `${name} ${excerpt([title, ...rules.map(ruleText)].join('; '), 160)}`;
}

function declinedLines(catalog: Catalog, { id }: Decision): string[] {
  const summarize = ({ chosen, rejected, rules }: Content): string =>
    `chosen: ${excerpt(chosen, 80)}; rejected: ${rejected.map(formatOptionName).join(', ')}; rules: ${rules.map(ruleText).join(', ')}`;
  return listDeclinedReadings(catalog, id).map(
    (content) => `(declined) ${excerpt(summarize(content), 400)}`,
  );
}

function describeCurrentRecord(decision: Decision): object {
  const { title, chosen, rejected, rules, paths } = decision.amendment?.content ?? decision;
  return {
    ref: formatLabel(decision),
    status: decision.status,
    title,
    chosen: excerpt(chosen, 500),
    rejected: rejected.slice(0, 40).map(({ option, why, deferred, unsure }) => ({
      option,
      why: excerpt(why, 120),
      ...(unsure ? { unsure } : deferred && { deferred }),
    })),
    rules: limitLines(rules.map(formatRuleLine), 20),
    paths: limitLines(paths, 20),
  };
}
