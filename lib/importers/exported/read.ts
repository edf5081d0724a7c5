import { type Content, completeContent } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { FORMAT_VERSION } from '../../domain/event.js';
import { findWrongField } from '../../domain/event-schema.js';
import { isObject, type JsonObject } from '../../domain/json.js';
import { sha256 } from '../../system/hash.js';
import { type ParsedRecord, readAdr } from '../adr.js';
import type { Entry, SourceText } from '../entry.js';
import { splitTrailer, type Trailer } from './trailer.js';

export const BODY_HEADING = '## Original Text';
const BODY = /\n## Original Text\n\n(`{3,})text\n([\s\S]*)\n\1\s{0,9}$/;

/**
 * Returns the entry for a file that `export` wrote, under the record's original id. Returns null
 * for any other file.
 */
export function readExportedEntry({ path, text: whole }: SourceText): Entry | null {
  const split = splitTrailer(whole);
  // The index page has a trailer with no id, so that `export` can recognise the page as its own.
  if (!split || split.trailer.id === undefined) return null;
  const { id, number, prefix, edges, declined, waivers, exact } = validateTrailer(split.trailer);
  const read = (): ParsedRecord => {
    const record = readExported(split.text, split.isEdited);
    const content = completeContent({
      ...record.content,
      ...(!split.isEdited && exact),
      rules: [],
      edges: [],
    });
    const stated = edges.map(({ type, to }) => ({ type, id: to, file: null, number: null }));
    const references = split.isEdited ? [...stated, ...record.references] : stated;
    return {
      ...record,
      number,
      prefix,
      content,
      references,
      declined: declined && record.status === 'rejected',
      waivers,
      warnings: split.isEdited ? record.warnings : [],
    };
  };
  return { path, id, hash: sha256(whole), files: [path], isCopy: !split.isEdited, read };
}

/** Reads the visible text of an exported file, without its trailer. */
export function readExported(text: string, isEdited = false): ParsedRecord {
  const start = text.indexOf(`\n${BODY_HEADING}\n`);
  const body = start < 0 ? undefined : BODY.exec(text.slice(start))?.[2];
  const madr = body === undefined ? text : text.slice(0, start);
  const record = readAdr('0-exported.md', madr);
  if (!record) throw damagedTrailerError('text');
  const written = isEdited ? {} : parseExportedChoice(madr);
  return { ...record, content: { ...record.content, ...written, body: body ?? '' } };
}

/**
 * Reverses how `export` formats a choice. The ADR reader cannot be used for this: it changes from
 * release to release, and a file from an earlier release must still give the same record.
 */
function parseExportedChoice(madr: string): Pick<Content, 'chosen' | 'rationale' | 'rejected'> {
  const textUnder = (heading: string): string =>
    madr.split(`\n${heading}\n\n`)[1]?.split('\n\n')[0] ?? '';
  const unescapeText = (text: string): string => text.trim().replace(/\\([!-/:-@[-`{-~])/g, '$1');
  const outcome = textUnder('## Decision Outcome');
  const [, chosen = '', rationale = chosen ? '' : outcome] =
    /^Chosen option: "(.*?)"(?:, because (.*))?$/.exec(outcome.trim()) ?? [];
  const items = textUnder('## Considered Options').match(/(?<=^\* ).*/gm) ?? [];
  const rejected = items.slice(chosen ? 1 : 0).map((item) => {
    const option = item.replace(/ \(deferred\)$/, '');
    const why = textUnder(`### ${option}`).replace('* Bad, because ', '');
    return {
      option: unescapeText(option),
      why: unescapeText(why),
      ...(option !== item && { deferred: true }),
    };
  });
  return { chosen: unescapeText(chosen), rationale: unescapeText(rationale), rejected };
}

/** Validates a trailer by checking the events that it would become. */
function validateTrailer(trailer: JsonObject): Trailer {
  const { id, number = null, prefix, edges = [], waivers = [], exact = {} } = trailer;
  if (!Array.isArray(waivers) || !isObject(exact) || !Array.isArray(edges))
    throw damagedTrailerError('lists');
  const envelope = { v: FORMAT_VERSION, decision: id, after: [] };
  const events = [
    {
      type: 'imported',
      content: { title: '', ...exact, edges },
      path: '',
      hash: '',
      number,
      prefix,
      status: 'proposed',
    },
    ...waivers.map((waiver) => ({ ...waiver, type: 'waived' })),
  ];
  const wrong = events.map((event) => findWrongField({ ...event, ...envelope })).find(Boolean);
  if (wrong || String(id).includes(':') || exact.title === null)
    throw damagedTrailerError(wrong ?? 'id');
  return {
    id,
    number,
    prefix,
    edges,
    waivers,
    exact,
    declined: trailer.declined === true,
  } as Trailer;
}

function damagedTrailerError(part: string): UserError {
  return new UserError('bad-input', `Its closing git-decide comment is damaged (${part}).`, {
    hint: 'Export it again, or delete the comment to import the file as a new record.',
  });
}
