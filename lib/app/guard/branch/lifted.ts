// Finds the rules that a change would have broken if a decision had not been retired or amended.

import { admitEvents, isLogCopyOfAdr } from '../../../domain/admission.js';
import {
  type Author,
  type Decision,
  followedName,
  formatLabel,
  isInForce,
} from '../../../domain/decision.js';
import {
  isBacked,
  isRuling,
  isRulingOnRevision,
  type Logged,
  waiverId,
} from '../../../domain/event.js';
import { foldDecision, toRuling } from '../../../domain/fold.js';
import { canonicalJson } from '../../../domain/json.js';
import type { GuardReport, Violation } from '../../../enforce/report.js';
import { guardSubjectWithCatalog, type Subject } from '../../../enforce/subject.js';
import type { Catalog } from '../../../project/catalog.js';
import type { Project } from '../../../project/project.js';
import type { Origins } from './origins.js';

export interface Lifted
  extends Pick<Violation, 'decision' | 'label' | 'title' | 'rule' | 'path' | 'commit'> {
  /** The first line of the file that breaks the rule. */
  line: number;
  /** The status that the ruling gave, `amended` if the decision stayed in force, `undone` or `withdrawn`. */
  how: string;
  /** The label of the decision that superseded it. */
  successor: string | null;
  /** Null if the change of status came from the decision's document. */
  by: Author | null;
  at: string | null;
  reason: string;
  /** False if the ruling is only known to be later than the fork. */
  from_branch: boolean;
}

/** A decision as it was enforced before `ruling`. */
interface FormerDecision {
  decision: Decision;
  ruling: Logged;
  how: string;
}

export async function findLiftedRules(
  project: Project,
  catalog: Catalog,
  { subject, report, origins }: { subject: Subject; report: GuardReport; origins: Origins },
): Promise<Lifted[]> {
  const standing = [
    ...report.violations.filter(({ level }) => level === 'block'),
    ...report.waived,
  ];
  const isReported = (violation: Violation): boolean =>
    standing.some(
      ({ decision, rule, path, line, commit }) =>
        commit === violation.commit &&
        path === violation.path &&
        line === violation.line &&
        (decision === violation.decision || rule === violation.rule),
    );
  const lifted = new Map<string, Lifted>();
  for (const former of await listFormerDecisions(catalog, origins)) {
    const judged = { ...subject, decisions: [former.decision] };
    for (const violation of (await guardSubjectWithCatalog(project, catalog, judged)).violations) {
      const key = JSON.stringify([
        violation.decision,
        violation.rule,
        violation.commit ?? violation.path,
      ]);
      if (violation.level === 'block' && !isReported(violation) && !lifted.has(key))
        lifted.set(key, toLifted(catalog, origins, former, violation));
    }
  }
  return [...lifted.values()];
}

async function listFormerDecisions(catalog: Catalog, origins: Origins): Promise<FormerDecision[]> {
  const formers: FormerDecision[] = [];
  for (const { id, events } of catalog.listBindingHistories()) {
    const hasChanged = events.filter(canChangeEnforcement).length > 1;
    const isUnread = events.some(isLogCopyOfAdr) && !events.some(isBacked);
    if (!(hasChanged || isUnread) || !events.some(hasRules)) continue;
    const current = catalog.get(id);
    if (!current) continue;
    if (followedName(id) === null) formers.push(...findWithdrawnVersion(current, events, origins));
    formers.push(...(await listFormerVersions(current, events, origins)));
  }
  return formers;
}

/** Under `rulings: merge`, an ADR that is deleted or made a proposal again stops binding with no ruling. */
function findWithdrawnVersion(
  current: Decision,
  all: Logged[],
  origins: Origins,
): FormerDecision[] {
  const copies = all.filter(isLogCopyOfAdr).map((logged) => ({ ...logged, counts: true }));
  const [ruling] = copies;
  if (current.status !== 'proposed' || !ruling || !origins.baseChanged(current.source?.path ?? ''))
    return [];
  const decision = foldDecision([...all.filter((logged) => !isLogCopyOfAdr(logged)), ...copies]);
  return decision && isInForce(decision) ? [{ decision, ruling, how: 'withdrawn' }] : [];
}

/**
 * Lists the latest version first, so that a violation is attributed to the ruling that last allowed
 * it.
 */
async function listFormerVersions(
  current: Decision,
  all: Logged[],
  origins: Origins,
): Promise<FormerDecision[]> {
  const { history, counts } = admitEvents(all);
  // Under `rulings: merge`, only the log's copies of an ADR show what it used to say.
  const events = history.events.map((logged) => ({
    ...logged,
    counts: counts(logged) || isLogCopyOfAdr(logged),
  }));
  const newRulings: string[] = [];
  for (const logged of events.filter(({ event }) => isRuling(event))) {
    // An event that follows a new event is new too, whatever its timestamp says.
    const follows = newRulings.some((id) => history.follows(logged.id, id));
    if (follows || (await origins.isNew(logged))) newRulings.push(logged.id);
  }
  // A waiver that is also new must not hide the effect of the ruling.
  const waivers = current.waivers.filter(({ id }) => !newRulings.map(waiverId).includes(id));
  const formers = events.flatMap((ruling, index): FormerDecision[] => {
    if (!ruling.counts || !canChangeEnforcement(ruling) || !newRulings.includes(ruling.id))
      return [];
    const before = foldDecision(events.slice(0, index));
    const after = foldDecision(events.slice(0, index + 1));
    if (!before || !after || !isInForce(before)) return [];
    if ([after, current].some((later) => enforcementKey(later) === enforcementKey(before)))
      return [];
    const decision = { ...before, id: current.id, number: current.number, waivers };
    const how = isInForce(after) ? 'amended' : after.status;
    return [{ decision, ruling, how: ruling.event.undoes ? 'undone' : how }];
  });
  return formers.reverse();
}

function canChangeEnforcement({ event }: Logged): boolean {
  return isRulingOnRevision(event) || event.type === 'imported';
}

function hasRules({ event }: Logged): boolean {
  return 'content' in event && (event.content.rules ?? []).length > 0;
}

/** Covers every field that determines what a decision blocks. */
function enforcementKey({ status, rules, paths }: Decision): string {
  return canonicalJson([status, rules, paths]);
}

function toLifted(
  catalog: Catalog,
  { own }: Origins,
  { ruling, how }: FormerDecision,
  { decision, label, title, rule, path, line, commit }: Violation,
): Lifted {
  const { id, event } = ruling;
  const successor = event.type === 'superseded' ? catalog.get(event.successor) : null;
  return {
    decision,
    label,
    title,
    rule,
    path,
    line,
    commit,
    how,
    successor: successor && formatLabel(successor),
    by: event.by ?? null,
    at: event.at ?? null,
    reason: toRuling(ruling).reason,
    from_branch: own.has(id),
  };
}
