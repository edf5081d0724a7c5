import { posix } from 'node:path';
import type { Kind, Status } from '../../domain/decision.js';
import { asText, isObject, type JsonObject } from '../../domain/json.js';
import { RULE_KINDS } from '../../domain/rule.js';
import { excerpt } from '../../prose/text.js';
import type { Entry, SourceText } from '../entry.js';
import {
  createPeerEntry,
  createReference,
  extractIsoDate,
  type PeerRecord,
  parseObject,
  toObjectList,
  toStringList,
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
export function readMnemeEntries(
  { path, text }: SourceText,
  hasAdr: (path: string) => boolean,
): Entry[] {
  const file = parseObject(text);
  const isCompiled = ({ source }: JsonObject): boolean =>
    isObject(source) && hasAdr(posix.join(posix.dirname(path), asText(source.path)));
  const read = (records: JsonObject[], convert: (record: JsonObject) => PeerRecord): Entry[] =>
    records.flatMap((record) => {
      const converted = convert(record);
      return converted.title === '' ? [] : createPeerEntry(path, record, converted);
    });
  return [
    ...read(
      toObjectList(file.decisions).filter((record) => !isCompiled(record)),
      convertDecision,
    ),
    ...read(toObjectList(file.items), convertItem),
    ...read(toObjectList(file.examples), convertExample),
    ...read(toObjectList(file.proposals), convertProposal),
  ];
}

function mnemeKey(id: unknown, title: unknown): string {
  return `mneme:${asText(id) || asText(title)}`;
}

function convertDecision(record: JsonObject): PeerRecord {
  const statement = asText(record.decision);
  const rationale = asText(record.rationale);
  const constraints = toStringList(record.constraints);
  const banned = constraints.flatMap((text) => /^no (.+)/i.exec(text)?.[1] ?? []);
  const why = excerpt(rationale, 600);
  const digits = /^ADR-(\d{1,6})$/i.exec(asText(record.id))?.[1];
  return {
    key: mnemeKey(record.id, statement),
    number: digits === undefined ? null : Number(digits),
    status: STATUSES.get(asText(record.status)) ?? 'proposed',
    title: excerpt(statement, 200),
    date: extractIsoDate(record.created_at),
    chosen: statement,
    rationale,
    rejected: [...toStringList(record.anti_patterns), ...banned].map((option) => ({ option, why })),
    constraints,
    scope: toStringList(record.scope),
    ...convertRules(toObjectList(record.rules)),
  };
}

function convertRules(rules: JsonObject[]): Pick<PeerRecord, 'constraintsSection' | 'warnings'> {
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

function convertItem({ id, type, title, content, tags }: JsonObject): PeerRecord {
  const isBan = type === 'anti_pattern';
  const option = asText(title).replace(/^(?:do not|don't|never|avoid|no)(?: use)? /i, '');
  return {
    key: mnemeKey(id, title),
    status: 'accepted',
    kind: KINDS.get(asText(type)) ?? 'decision',
    title: excerpt(asText(title) || asText(content), 200),
    ...(isBan ? { rationale: asText(content) } : { chosen: asText(content) }),
    rejected: isBan && option ? [{ option, why: asText(content) }] : [],
    scope: toStringList(tags),
  };
}

function convertExample({ id, task, decision, rationale, tags }: JsonObject): PeerRecord {
  return {
    key: mnemeKey(id, task),
    status: 'accepted',
    title: excerpt(asText(task), 200),
    chosen: asText(decision),
    rationale: asText(rationale),
    scope: toStringList(tags),
  };
}

// An accepted proposal takes the key of the decision that it became, so that the two are one record.
function convertProposal(record: JsonObject): PeerRecord {
  const candidate = isObject(record.candidate) ? record.candidate : {};
  const { status } = record;
  return {
    key: mnemeKey(record.accepted_decision_id ?? record.proposal_id, candidate.title),
    status: status === 'accepted' || status === 'rejected' ? status : 'proposed',
    declined: status === 'rejected',
    title: excerpt(asText(candidate.title), 200),
    date: extractIsoDate(record.proposed_at),
    chosen: asText(candidate.statement),
    rationale: asText(candidate.rationale),
    scope: toStringList(candidate.scope_hints),
    references: toStringList(candidate.related_decision_ids).map((id) =>
      createReference('related_to', mnemeKey(id, '')),
    ),
  };
}
