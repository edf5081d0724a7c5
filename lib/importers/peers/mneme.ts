import { posix } from 'node:path';
import type { Kind, Status } from '../../domain/decision.js';
import { asText, isObject, type JsonObject } from '../../domain/json.js';
import { RULE_KINDS } from '../../domain/rule.js';
import { excerpt } from '../../prose/text.js';
import type { Entry, SourceText } from '../entry.js';
import {
  isoDateIn,
  objectsOf,
  type PeerRecord,
  parseObject,
  peerEntry,
  referenceTo,
  textsOf,
} from './json.js';

const STATUSES = new Map<string, Status>([
  ['', 'accepted'],
  ['active', 'accepted'],
  ['accepted', 'accepted'],
  ['superseded', 'superseded'],
  ['deprecated', 'deprecated'],
  ['inactive', 'deprecated'],
]);
const KINDS = new Map<string, Kind>([
  ['fact', 'fact'],
  ['example', 'fact'],
  ['preference', 'preference'],
  ['rule', 'constraint'],
  ['anti_pattern', 'constraint'],
]);

/**
 * Reads Mneme's `project_memory.json` or `decision_proposals.json`. Skips a decision that Mneme
 * compiled from an ADR if `hasAdr` says that the ADR itself is available.
 */
export function mnemeEntries(
  { path, text }: SourceText,
  hasAdr: (path: string) => boolean,
): Entry[] {
  const file = parseObject(text);
  const isCompiled = ({ source }: JsonObject): boolean =>
    isObject(source) && hasAdr(posix.join(posix.dirname(path), asText(source.path)));
  const read = (records: JsonObject[], convert: (record: JsonObject) => PeerRecord): Entry[] =>
    records.flatMap((record) => {
      const converted = convert(record);
      return converted.title === '' ? [] : peerEntry(path, record, converted);
    });
  return [
    ...read(
      objectsOf(file.decisions).filter((record) => !isCompiled(record)),
      fromDecision,
    ),
    ...read(objectsOf(file.items), fromItem),
    ...read(objectsOf(file.examples), fromExample),
    ...read(objectsOf(file.proposals), fromProposal),
  ];
}

function keyOf(id: unknown, title: unknown): string {
  return `mneme:${asText(id) || asText(title)}`;
}

function fromDecision(record: JsonObject): PeerRecord {
  const statement = asText(record.decision);
  const rationale = asText(record.rationale);
  const constraints = textsOf(record.constraints);
  const banned = constraints.flatMap((text) => /^no (.+)/i.exec(text)?.[1] ?? []);
  const why = excerpt(rationale, 600);
  const digits = /^ADR-(\d{1,6})$/i.exec(asText(record.id))?.[1];
  return {
    key: keyOf(record.id, statement),
    number: digits === undefined ? null : Number(digits),
    status: STATUSES.get(asText(record.status)) ?? 'proposed',
    title: excerpt(statement, 200),
    date: isoDateIn(record.created_at),
    chosen: statement,
    rationale,
    rejected: [...textsOf(record.anti_patterns), ...banned].map((option) => ({ option, why })),
    constraints,
    scope: textsOf(record.scope),
    ...rulesOf(objectsOf(record.rules)),
  };
}

function rulesOf(rules: JsonObject[]): Pick<PeerRecord, 'constraintsSection' | 'warnings'> {
  const isKnown = ({ type }: JsonObject): boolean => RULE_KINDS.some((kind) => kind === type);
  const lines = rules
    .filter(isKnown)
    .map(
      ({ type, value = '', include_paths, exclude_paths }) =>
        `- ${type}: ${JSON.stringify({ value, include_paths, exclude_paths })}`,
    );
  const unknown = rules
    .filter((rule) => !isKnown(rule))
    .map(({ type }) => excerpt(asText(type), 40));
  return {
    constraintsSection: lines.join('\n'),
    warnings: unknown.map((type) => `The rule "${type}" has no counterpart here, and is left out.`),
  };
}

function fromItem({ id, type, title, content, tags }: JsonObject): PeerRecord {
  const isBan = type === 'anti_pattern';
  const option = asText(title).replace(/^(?:do not|don't|never|avoid|no)(?: use)? /i, '');
  return {
    key: keyOf(id, title),
    status: 'accepted',
    kind: KINDS.get(asText(type)) ?? 'decision',
    title: excerpt(asText(title) || asText(content), 200),
    ...(isBan ? { rationale: asText(content) } : { chosen: asText(content) }),
    rejected: isBan && option ? [{ option, why: asText(content) }] : [],
    scope: textsOf(tags),
  };
}

function fromExample({ id, task, decision, rationale, tags }: JsonObject): PeerRecord {
  return {
    key: keyOf(id, task),
    status: 'accepted',
    title: excerpt(asText(task), 200),
    chosen: asText(decision),
    rationale: asText(rationale),
    scope: textsOf(tags),
  };
}

// An accepted proposal takes the key of the decision that it became, so that the two are one record.
function fromProposal(record: JsonObject): PeerRecord {
  const candidate = isObject(record.candidate) ? record.candidate : {};
  const { status } = record;
  return {
    key: keyOf(record.accepted_decision_id ?? record.proposal_id, candidate.title),
    status: status === 'accepted' || status === 'rejected' ? status : 'proposed',
    declined: status === 'rejected',
    title: excerpt(asText(candidate.title), 200),
    date: isoDateIn(record.proposed_at),
    chosen: asText(candidate.statement),
    rationale: asText(candidate.rationale),
    scope: textsOf(candidate.scope_hints),
    references: textsOf(candidate.related_decision_ids).map((id) =>
      referenceTo('related_to', keyOf(id, '')),
    ),
  };
}
