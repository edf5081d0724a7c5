import type { Content, Decision, Edge, Status } from '../../domain/decision.js';
import { excerpt } from '../../domain/text.js';
import type { ParsedRecord } from '../adr.js';
import { idFrom, type Notice } from '../entry.js';
import type { Reference } from '../references.js';
import type { Match } from './match.js';
import { Resolver, type Target } from './resolve.js';
import { statusToImport } from './revision.js';
import type { Step } from './step.js';
import { type Prospect, Succession } from './succession.js';

export interface Reading extends Match {
  /** With its rules. Null where the log already has this version. */
  record: ParsedRecord | null;
  /** True if the status that it states may stand. */
  trusted: boolean;
}

export interface Plan {
  steps: Step[];
  notices: Notice[];
}

interface Revised extends Reading {
  record: ParsedRecord;
  content: Content;
  status: Status;
}

/** The events that bring a log up to date with some documents. Pure: it reads and writes nothing. */
export function planImport(readings: Reading[], log: Decision[]): Plan {
  const notices: Notice[] = [];
  const known = new Map(log.map((decision) => [decision.id, decision]));
  const resolver = new Resolver(targetsOf(readings, log));
  const revised = readings.flatMap((reading) => revise(reading, known, resolver, notices));
  const succession = new Succession(
    new Map<string, Prospect>([...known, ...revised.flatMap(prospectOf)]),
  );
  for (const one of revised) settleSuccession(one, succession, notices);
  const steps = [
    ...readings.flatMap(renameSteps),
    ...revised.flatMap(importSteps),
    ...succession.steps,
  ];
  return { steps, notices };
}

function targetOf({ id, entry, known, record }: Reading): Target {
  return { id, path: entry.path, number: known?.number ?? record?.number ?? null };
}

function targetsOf(readings: Reading[], log: Decision[]): Iterable<Target> {
  const logged = log.map(({ id, source, number }) => ({ id, path: source?.path ?? null, number }));
  return new Map(
    [...logged, ...readings.map(targetOf)].map((target) => [target.id, target]),
  ).values();
}

function revise(
  reading: Reading,
  log: Map<string, Decision>,
  resolver: Resolver,
  notices: Notice[],
): Revised[] {
  const { entry, known, record, trusted } = reading;
  if (!record) return [];
  const { edges, unresolved } = resolver.edgesOf(targetOf(reading), record.references);
  const content = { ...record.content, edges };
  const stated = record.declined ? 'proposed' : (record.status ?? 'accepted');
  const status = statusToImport(
    { hash: entry.hash, content, stated, trusted },
    known,
    isReplaced(known, log),
  );
  if (status === null) return [];
  const lost = unresolved.filter(
    ({ type }) => type !== 'related_to' && !edges.some((edge) => edge.type === type),
  );
  const messages = new Set([...record.warnings, ...lost.map(unresolvedText)]);
  for (const message of messages) notices.push({ path: entry.path, message });
  return [{ ...reading, record, content, status }];
}

/** True while another record, itself past being a proposal, says in its text that it replaces this. */
function isReplaced(decision: Decision | null, log: Map<string, Decision>): boolean {
  const successors = decision?.edges.filter(({ type }) => type === 'superseded_by') ?? [];
  return successors.some(
    ({ to }) => log.get(to)?.status === 'accepted' || log.get(to)?.status === 'superseded',
  );
}

function unresolvedText({ type, id, file, number }: Reference): string {
  const target = excerpt(file ?? (number === null ? (id ?? '') : `number ${number}`), 80);
  return `It says "${type.replace('_', ' ')}" ${target}, which is no record or more than one.`;
}

/** A proposed edit to a record that was ruled on leaves the record as it stands. */
function prospectOf({ id, known, content, status }: Revised): [string, Prospect][] {
  if (status === 'proposed' && known && known.status !== 'proposed') return [];
  // Its successors are added one at a time, so that a cycle is seen before it closes.
  const kept = known?.status === 'superseded' ? known.edges : [];
  return [
    [
      id,
      { status, edges: [...kept, ...content.edges.filter(({ type }) => type !== 'superseded_by')] },
    ],
  ];
}

function settleSuccession(revised: Revised, succession: Succession, notices: Notice[]): void {
  const { id, entry, known, content, status } = revised;
  const isStanding = known !== null && known.status !== 'proposed';
  const isNew = ({ type, to }: Edge): boolean =>
    !isStanding || !known.edges.some((edge) => edge.type === type && edge.to === to);
  const cyclic = content.edges.filter(isNew).filter((edge) => {
    if (edge.type === 'superseded_by' && status === 'superseded')
      return !succession.recordReplaced(id, edge.to);
    const takesEffect =
      edge.type === 'supersedes' && status !== 'proposed' && status !== 'rejected';
    return takesEffect && !succession.replace(edge.to, id);
  });
  if (cyclic.length === 0) return;
  revised.content = { ...content, edges: content.edges.filter((edge) => !cyclic.includes(edge)) };
  notices.push({
    path: entry.path,
    message: 'A supersession that it states would close a cycle, and is left out.',
  });
}

// A branch that still has a file under its old name must not move the record back.
function renameSteps({ id, entry, known, trusted }: Reading): Step[] {
  const hasMoved = known?.source && known.source.path !== entry.path;
  const isSameFile = entry.id === null || known?.imports.some(({ hash }) => hash === entry.hash);
  return hasMoved && isSameFile && !entry.isCopy && (trusted || id !== idFrom(entry.path))
    ? [{ decision: id, body: { type: 'renamed', path: entry.path } }]
    : [];
}

function importSteps({
  id,
  entry: { path, hash },
  known,
  record,
  content,
  status,
  trusted,
}: Revised): Step[] {
  const bodies: Step['body'][] = [
    { type: 'imported', content, path, hash, number: record.number, status },
  ];
  if (trusted && record.declined && (known?.status ?? 'proposed') === 'proposed') {
    bodies.push({ type: 'rejected', reason: 'Declined before it was imported.' });
  }
  const waivers = trusted ? (record.waivers ?? []) : [];
  for (const { paths, reason, until } of waivers) {
    const isKnown = known?.waivers.some(
      (one) => one.reason === reason && one.paths.join() === paths.join(),
    );
    if (!isKnown) bodies.push({ type: 'waived', paths, reason, ...(until && { until }) });
  }
  return bodies.map((body) => ({ decision: id, body }));
}
