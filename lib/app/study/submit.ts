import type { Decision, Kind } from '../../domain/decision.js';
import { isUserError, UserError } from '../../domain/errors.js';
import { isObject } from '../../domain/json.js';
import { overLimitError } from '../../domain/limits.js';
import type { Draft } from '../../project/draft.js';
import type { Project } from '../../project/project.js';
import { type FinishedTask, type NewTerms, saveTerms } from '../../project/search-terms.js';
import { tryOrWarn, type Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import { driftText } from '../../prose/wording.js';
import { redactAll } from '../../store/secrets.js';
import { groupBy } from '../../system/lists.js';
import { openProject } from '../open/project.js';
import { findDrift } from '../questions/drift.js';
import { backtestFindings, type RuleBacktest } from './backtests.js';
import { type CheckedFinding, checkFinding, type SavedFinding } from './finding.js';
import { TASK_KINDS } from './kinds.js';
import { createProposalPlanner } from './plan-proposals.js';
import { planReading } from './plan-reading.js';
import { type ReadingTask, redactTask } from './task.js';

interface Refusal {
  /** The finding's place in the submission, from 0. */
  index: number;
  why: string;
}

export interface StudyReply {
  task: string;
  done: boolean;
  recorded: string[];
  refused: Refusal[];
  /** What came of each finding that was not refused. */
  results: {
    index: number;
    id: string;
    kind: Kind;
    title: string;
    as: SavedFinding['as'];
    notes: string[];
  }[];
  backtests: RuleBacktest[];
}

interface Planned {
  saved: SavedFinding[];
  refused: Refusal[];
  /** Each record as it will be once it is accepted. */
  records: Map<string, Decision>;
  /** True if the proposals cannot leave this clone, because nobody here may accept them. */
  staysLocal: boolean;
}

const MAX_FINDINGS = 100;

/**
 * `given` is `{task, findings}`. A finished task still accepts findings, since they may be
 * corrections.
 */
export async function submitStudy(workspace: Workspace, given: unknown): Promise<StudyReply> {
  if (!isObject(given) || typeof given.task !== 'string' || !Array.isArray(given.findings)) {
    throw new UserError('bad-input', 'A submission needs a task and a list of findings.', {
      hint: 'Give {"task": ID, "findings": [...]}, one task at a time. The list may be empty.',
    });
  }
  const project = await openProject(workspace);
  return submitFindings(project, await requireTask(project, given.task), given.findings);
}

/** `task` is the task as its reader saw it. `reader` names the model, if this tool called one. */
export async function submitFindings(
  project: Project,
  task: ReadingTask,
  given: unknown[],
  reader?: string,
): Promise<StudyReply> {
  if (given.length > MAX_FINDINGS)
    throw overLimitError(
      'The submission',
      `${MAX_FINDINGS} findings`,
      'Keep those that matter most.',
    );
  const findings: CheckedFinding[] = [];
  const invalid: Refusal[] = [];
  for (const [index, candidate] of given.entries()) {
    await checkFinding(project, task, candidate, index).then(
      (finding) => findings.push(finding),
      (error) => invalid.push(toRefusal(index, error)),
    );
  }
  const origin = {
    source: 'study',
    ...task.origin,
    ...(reader && { extractor: reader }),
    task: task.id,
  };
  const { saved, records, ...planned } = await project.write((draft) =>
    planFindings(draft, task, findings, origin),
  );
  const refused = [...invalid, ...planned.refused].sort((a, b) => a.index - b.index);
  const kept = saved.filter(({ as }) => as !== 'skipped' && as !== 'withdrawn');
  const withTerms = task.decision ? saved : kept;
  const done = refused.length === 0;
  const finished = { ...toFinishedTask(task), ...(planned.staysLocal && { local: true }) };
  await saveTerms(project, collectNewTerms(withTerms), done ? [finished] : []);
  const getRecord = (id: string): Decision => records.get(id) as Decision;
  let backtests: RuleBacktest[] = [];
  await tryOrWarn(project.workspace, async () => {
    backtests = await backtestFindings(project, kept, getRecord);
  });
  const recorded = [...new Set(kept.map(({ id }) => id))];
  const drifts = findDrift(project, recorded.map(getRecord));
  const results = saved.map(({ finding: { index, notes }, id, as }) => {
    const { kind, title } = getRecord(id);
    const stale = drifts
      .filter(({ decision }) => decision.id === id)
      .map(({ names }) => driftText(names));
    return { index, id, kind, title, as, notes: [...notes, ...stale] };
  });
  // A refusal may repeat what it refuses, and a backtest shows lines of code.
  return redactAll({ task: task.id, done, recorded, refused, results, backtests });
}

function planFindings(
  draft: Draft,
  task: ReadingTask,
  findings: CheckedFinding[],
  origin: Record<string, string>,
): Planned {
  const saved: SavedFinding[] = [];
  const refused: Refusal[] = [];
  const attempt = (group: CheckedFinding[], planGroup: () => SavedFinding[]): void => {
    try {
      saved.push(...planGroup());
    } catch (error) {
      refused.push(...group.map(({ index }) => toRefusal(index, error)));
    }
  };
  const { decision } = task;
  if (findings[0] && decision) {
    attempt(findings, () => planReading(draft, decision.id, findings, origin));
  } else if (findings[0]) {
    const planOne = createProposalPlanner(draft, task, findings, origin);
    for (const finding of findings) attempt([finding], () => [planOne(finding)]);
  }
  const records = saved.map(({ id }): [string, Decision] => {
    const record = draft.get(id) as Decision;
    return [id, { ...record, ...record.amendment?.content }];
  });
  return { saved, refused, records: new Map(records), staysLocal: !decision && !draft.canRule };
}

function toRefusal(index: number, error: unknown): Refusal {
  if (!isUserError(error)) throw error;
  return { index, why: `${error.message} ${error.hint}` };
}

/** The terms of all the findings about a record replace any terms that the record had. */
function collectNewTerms(saved: SavedFinding[]): NewTerms[] {
  return [...groupBy(saved, ({ id }) => id)].flatMap(([decision, group]) => {
    const given = group.map(({ finding }) => finding.fields.terms);
    const subject = given.flatMap((entry) => entry?.subject ?? []);
    const options = given.flatMap((entry) => entry?.options ?? []).filter(({ terms }) => terms[0]);
    const terms = { ...(subject[0] && { subject }), options };
    return subject[0] || options[0] ? { decision, terms, replace: true } : [];
  });
}

export function toFinishedTask({ id, kind, decision }: ReadingTask): FinishedTask {
  return { task: id, decision: decision?.id, local: kind === 'transcript' };
}

async function requireTask(project: Project, id: string): Promise<ReadingTask> {
  const kind = Object.entries(TASK_KINDS).find(([name]) => id.startsWith(`${name}-`))?.[1];
  const found = await kind?.findTask?.(project, id);
  if (found) return redactTask(found);
  for await (const task of kind?.tasks(project) ?? []) if (task.id === id) return redactTask(task);
  throw new UserError('not-found', `There is no task "${excerpt(id, 40)}" here.`, {
    hint: 'Its text may have changed since. Ask for the tasks again: `git decide study --json`, or get_study_tasks.',
  });
}
