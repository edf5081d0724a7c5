import { type DecisionEvent, isRuling, type Logged } from '../domain/event.js';
import { findWrongField, hasPosition, isFromLaterRelease } from '../domain/event-schema.js';
import type { Gap } from '../domain/gap.js';
import { canonicalJson, isObject, type JsonObject } from '../domain/json.js';
import { LIMITS, requireSize } from '../domain/limits.js';
import type { NewFile } from '../git/commit-plan.js';
import { excerpt } from '../prose/text.js';
import { sha256 } from '../system/hash.js';
import type { Trust } from './log.js';
import { canonicalizeSignature, findSigner } from './signature.js';

/** An event with the file that holds it. */
export interface Encoded extends NewFile {
  id: string;
  event: DecisionEvent;
}

export interface Decoded {
  /** Null where the event does not even say which decision it belongs to. */
  logged: Logged | null;
  gap: Gap | null;
}

export function eventPath(id: string): string {
  return `${id.slice(0, 2)}/${id}.json`;
}

/** Returns the id in an event file's path, or null for any other file. */
export function parseEventPath(path: string): string | null {
  return /^[0-9a-f]{2}\/([0-9a-f]{64})\.json$/.exec(path)?.[1] ?? null;
}

export function encodeEvent(event: DecisionEvent): Encoded {
  const field = findWrongField({ ...event });
  if (field !== null) throw new Error(`Refused to write an event with a wrong ${field}.`);
  const text = `${canonicalJson(event)}\n`;
  requireSize('The record', text, LIMITS.documentBytes);
  const bytes = Buffer.from(text);
  const id = sha256(bytes);
  return { id, event, path: eventPath(id), bytes };
}

export function toLogged(id: string, event: DecisionEvent, trust: Trust, local: boolean): Logged {
  const signature = checkSignature(id, { ...event }, trust);
  return buildLogged(id, event, signature, local);
}

type SignatureInfo = Pick<Logged, 'signer' | 'hasReviewers' | 'canonicalIds'>;

function checkSignature(id: string, value: JsonObject, trust: Trust): SignatureInfo {
  if (trust.reviewers.length === 0) return { signer: null };
  const signer = findSigner(value, trust);
  const signatures = signer === null ? [] : canonicalizeSignature(String(value.sig));
  const forms = signatures.map((sig) => sha256(`${canonicalJson({ ...value, sig })}\n`));
  return {
    signer,
    hasReviewers: true,
    ...(forms.some((form) => form !== id) && { canonicalIds: forms }),
  };
}

function buildLogged(
  id: string,
  event: Logged['event'],
  signature: SignatureInfo,
  local: boolean,
): Logged {
  const mayRule = !signature.hasReviewers || signature.signer !== null;
  const counts = event.type !== 'unreadable' && (mayRule || !isRuling(event));
  return { id, event, counts, local, ...signature };
}

/** Never throws: one bad event must not hide the rest. */
export function decodeEvent(
  id: string,
  bytes: Buffer | null,
  trust: Trust,
  local = false,
): Decoded {
  const hasNoReviewers = trust.reviewers.length === 0;
  const parsed = parseEventBytes(id, bytes);
  if (typeof parsed === 'string') {
    return {
      logged: null,
      gap: malformedEventGap(id, parsed, null, hasNoReviewers || bytes === null),
    };
  }
  const signature = checkSignature(id, parsed, trust);
  // A copy is read from its canonical text, which is what was signed. The two can differ: 1e999 has
  // the canonical text of null, but is not null.
  const value: JsonObject = signature.canonicalIds ? JSON.parse(canonicalJson(parsed)) : parsed;
  const later = isFromLaterRelease(value);
  const field = later ? null : findWrongField(value);
  if (!later && field === null) {
    return {
      logged: buildLogged(id, value as unknown as DecisionEvent, signature, local),
      gap: null,
    };
  }
  const matters = hasNoReviewers || signature.signer !== null;
  const position = hasPosition(value) ? { decision: value.decision, after: value.after } : null;
  const decision = position?.decision ?? null;
  return {
    logged: position && buildLogged(id, { type: 'unreadable', ...position }, signature, local),
    gap: later
      ? unknownEventGap(id, value, decision, matters)
      : malformedEventGap(id, `its field ${field} is missing or wrong`, decision, matters),
  };
}

/** Returns the event's fields, or the reason why they cannot be read. */
function parseEventBytes(id: string, bytes: Buffer | null): JsonObject | string {
  if (bytes === null) return 'its object is missing from this clone';
  if (bytes.length > LIMITS.documentBytes) return 'it is over the limit of 5 MB';
  if (sha256(bytes) !== id) return 'its content does not match its name';
  try {
    const value: unknown = JSON.parse(bytes.toString());
    if (!isNestedWithin(value, LIMITS.nesting)) throw new RangeError();
    return isObject(value) ? value : 'it is not a JSON object';
  } catch {
    return `it is not JSON, or is nested over ${LIMITS.nesting} deep`;
  }
}

/** Parsed JSON is a tree with no shared values, so this can be simpler than `requireShallow`. */
function isNestedWithin(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  if (levels === 0) return false;
  for (const key in value)
    if (!isNestedWithin((value as JsonObject)[key], levels - 1)) return false;
  return true;
}

function malformedEventGap(
  id: string,
  cause: string,
  decision: string | null,
  matters: boolean,
): Gap {
  return {
    kind: 'malformed-event',
    message: `Event ${id.slice(0, 12)}${decision ? ` of ${decision}` : ''} is malformed: ${cause}.`,
    hint: `\`git decide sync\` may fetch an undamaged copy. \`git decide purge ${id.slice(0, 12)} --reason R\` removes it.`,
    decision,
    matters,
  };
}

/**
 * Returns the gap for an event that a signed event depends on, and that the log lacks or cannot
 * read.
 */
export function lostEventGap(id: string, decision: string): Gap {
  const short = id.slice(0, 12);
  return {
    kind: 'lost-event',
    message: `A signed ruling on ${decision} depends on event ${short}, which is missing or damaged.`,
    hint: `\`git decide sync\` in a clone that has it puts it back. If none has, a reviewer can erase it with \`git decide purge ${short} --reason R\`.`,
    decision,
    matters: true,
  };
}

function unknownEventGap(
  id: string,
  value: JsonObject,
  decision: string | null,
  matters: boolean,
): Gap {
  const what = `type ${excerpt(JSON.stringify(value.type) ?? 'none', 40)}, format ${value.v}`;
  return {
    kind: 'unknown-event',
    message: `Event ${id.slice(0, 12)} (${what}) comes from a later release, and was not read.`,
    hint: 'Upgrade git-decide. The event is kept and shared meanwhile.',
    decision,
    matters,
  };
}
