// Handles a document that has not changed, but is read again because the reader has.
import {
  type Content,
  completeContent,
  type Decision,
  type Status,
} from '../../domain/decision.js';
import { canonicalJson } from '../../domain/json.js';
import type { Match } from './match.js';

/**
 * True if a record's current revision is this same text, as an earlier reader read it. False if a
 * person amended the record, or if an amendment is waiting, because a new revision would discard
 * it.
 */
export function isOutdated({ entry, known }: Match, canRule: boolean): boolean {
  if (!known || known.amendment || !(canRule || known.status === 'proposed')) return false;
  const current = known.imports.find(({ revision }) => revision === known.proposal.revision);
  return current?.hash === entry.hash && current.reader < (entry.reader ?? 1);
}

/**
 * Corrects only a status that came from the document itself. A record that was ruled on never goes
 * back to being a proposal.
 */
export function decideRereadStatus(known: Decision, stated: Status, isReplaced: boolean): Status {
  const isSettled = Boolean(known.ruling?.by) || (known.status === 'superseded' && isReplaced);
  return isSettled || stated === 'proposed' || known.status === 'proposed' ? known.status : stated;
}

type RereadResult = Pick<Decision, 'status' | 'prefix'> & { content: Content };

/** Returns the names of the fields that rereading changes. */
export function listChangedFields(
  known: Decision,
  { content, status, prefix }: RereadResult,
): string[] {
  const { edges, ...fields } = content;
  const before = completeContent(known);
  const gainsEdge = edges.some(
    ({ type, to }) => !before.edges.some((edge) => edge.type === type && edge.to === to),
  );
  return [
    ...(status === known.status ? [] : ['status']),
    ...(prefix === null || known.prefix !== null ? [] : ['ref']),
    ...(Object.keys(fields) as (keyof typeof fields)[]).filter(
      (name) => canonicalJson(fields[name]) !== canonicalJson(before[name]),
    ),
    ...(gainsEdge ? ['edges'] : []),
  ];
}
