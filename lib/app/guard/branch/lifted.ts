// What a change would have broken, had a decision not been retired or amended.

import { admit, isLogsCopy } from '../../../domain/admission.js';
import {
  type Author,
  type Decision,
  followedName,
  isInForce,
  labelOf,
} from '../../../domain/decision.js';
import {
  isBacked,
  isRuling,
  type Logged,
  rulesOnRevision,
  waiverId,
} from '../../../domain/event.js';
import { foldDecision, rulingOf } from '../../../domain/fold.js';
import { canonicalJson } from '../../../domain/json.js';
import type { GuardReport, Violation } from '../../../enforce/report.js';
import { guardSubjectIn, type Subject } from '../../../enforce/subject.js';
import type { Catalog } from '../../../project/catalog.js';
import type { Project } from '../../../project/project.js';
import type { Origins } from './origins.js';

export interface Lifted extends Pick<Violation, 'decision' | 'label' | 'title' | 'rule' | 'path'> {
  /** The first place in the file. */
  line: number;
  /** The status that the ruling gave, `amended` where the decision stayed in force, or `withdrawn`. */
  how: string;
  /** The label of the decision that superseded it. */
  successor: string | null;
  /** Null where its document said so. */
  by: Author | null;
  at: string | null;
  reason: string;
  /** False where it is only known to be later than the fork. */
  from_branch: boolean;
}

/** A decision as it bound until `ruling`. */
interface Former {
  decision: Decision;
  ruling: Logged;
  how: string;
}

export async function liftedFor(
  project: Project,
  catalog: Catalog,
  { subject, report, origins }: { subject: Subject; report: GuardReport; origins: Origins },
): Promise<Lifted[]> {
  const standing = [
    ...report.violations.filter(({ level }) => level === 'block'),
    ...report.waived,
  ];
  const isReported = (one: Violation): boolean =>
    standing.some(
      ({ decision, rule, path, line }) =>
        path === one.path && line === one.line && (decision === one.decision || rule === one.rule),
    );
  const lifted = new Map<string, Lifted>();
  for (const former of await formersIn(catalog, origins)) {
    const judged = { ...subject, decisions: [former.decision] };
    for (const one of (await guardSubjectIn(project, catalog, judged)).violations) {
      const key = JSON.stringify([one.decision, one.rule, one.path]);
      if (one.level === 'block' && !isReported(one) && !lifted.has(key))
        lifted.set(key, liftOf(catalog, origins, former, one));
    }
  }
  return [...lifted.values()];
}

async function formersIn(catalog: Catalog, origins: Origins): Promise<Former[]> {
  const formers: Former[] = [];
  for (const { id, events } of catalog.bindingHistories()) {
    const hasChanged = events.filter(setsStanding).length > 1;
    const isUnread = events.some(isLogsCopy) && !events.some(isBacked);
    if (!(hasChanged || isUnread) || !events.some(hasRules)) continue;
    const now = catalog.get(id);
    if (!now) continue;
    if (followedName(id) === null) formers.push(...withdrawn(now, events, origins));
    formers.push(...(await formersOf(now, events, origins)));
  }
  return formers;
}

/** Under `rulings: merge`, an ADR that is deleted or made a proposal again stops binding with no ruling. */
function withdrawn(now: Decision, all: Logged[], origins: Origins): Former[] {
  const copies = all.filter(isLogsCopy).map((one) => ({ ...one, counts: true }));
  const [ruling] = copies;
  if (now.status !== 'proposed' || !ruling || !origins.baseChanged(now.source?.path ?? ''))
    return [];
  const decision = foldDecision([...all.filter((one) => !isLogsCopy(one)), ...copies]);
  return decision && isInForce(decision) ? [{ decision, ruling, how: 'withdrawn' }] : [];
}

/** The latest first, so that a breach is put down to the ruling that last let it through. */
async function formersOf(now: Decision, all: Logged[], origins: Origins): Promise<Former[]> {
  const { history, counts } = admit(all);
  // Under `rulings: merge`, only the log's copies say what an ADR used to be.
  const events = history.events.map((one) => ({ ...one, counts: counts(one) || isLogsCopy(one) }));
  const fresh: string[] = [];
  for (const logged of events.filter(({ event }) => isRuling(event))) {
    // What follows a new event is new too, whatever its clock said.
    const follows = fresh.some((id) => history.follows(logged.id, id));
    if (follows || (await origins.isNew(logged))) fresh.push(logged.id);
  }
  // A waiver that is as new as the ruling must not hide it.
  const waivers = now.waivers.filter(({ id }) => !fresh.map(waiverId).includes(id));
  const formers = events.flatMap((ruling, at): Former[] => {
    if (!ruling.counts || !setsStanding(ruling) || !fresh.includes(ruling.id)) return [];
    const [before, after] = [at, at + 1].map((end) => foldDecision(events.slice(0, end)));
    if (!before || !after || !isInForce(before)) return [];
    if ([after, now].some((later) => termsOf(later) === termsOf(before))) return [];
    const decision = { ...before, id: now.id, number: now.number, waivers };
    return [{ decision, ruling, how: isInForce(after) ? 'amended' : after.status }];
  });
  return formers.reverse();
}

function setsStanding({ event }: Logged): boolean {
  return rulesOnRevision(event) || event.type === 'imported';
}

function hasRules({ event }: Logged): boolean {
  return 'content' in event && (event.content.rules ?? []).length > 0;
}

/** All that decides what a decision blocks. */
function termsOf({ status, rules, paths }: Decision): string {
  return canonicalJson([status, rules, paths]);
}

function liftOf(
  catalog: Catalog,
  { own }: Origins,
  { ruling, how }: Former,
  { decision, label, title, rule, path, line }: Violation,
): Lifted {
  const { id, event } = ruling;
  const successor = event.type === 'superseded' ? catalog.get(event.successor) : null;
  return {
    ...{ decision, label, title, rule, path, line, how },
    successor: successor && labelOf(successor),
    by: event.by ?? null,
    at: event.at ?? null,
    reason: rulingOf(ruling).reason,
    from_branch: own.has(id),
  };
}
