import type { EdgeType, Status } from '../domain/decision.js';
import { findInlineLinks, stripLinks, toPlainText } from '../prose/inline.js';
import { DOCUMENT_EXTENSIONS } from '../prose/markups.js';
import type { Field } from './fields.js';
import { toCustomPrefix } from './identity.js';
import { findSections, type Outline } from './outline.js';
import { listStatusLines } from './stated-status.js';
import { definePhrase } from './vocabulary/phrase.js';

/** An edge whose target has not been resolved yet, and is given as the document wrote it. */
export interface Reference {
  type: EdgeType;
  /** Set if the source has ids of its own. */
  id?: string;
  /** A link's target or a bare file name, as written. */
  file: string | null;
  number: number | null;
  /** The letters before the number, unless they are "ADR". */
  prefix?: string | undefined;
  /**
   * True for a `related_to` reference that the document describes as superseding part of the
   * target.
   */
  partly?: boolean;
}

const TYPES = ['superseded_by', 'supersedes', 'depends_on', 'related_to'] as const;
const CUES = '(<supersededBy>)|(<supersedes>)|(<dependsOn>)|(<relatedTo>)';
const CUE = definePhrase(CUES, 'g');
const CUE_FIELD = definePhrase(
  `^(?:<partly> )?(?:${CUES})(?: <partly>(?: by)?)?(?: adrs?| decisions?)?$`,
);
// In ordinary prose, "superseded by" may describe a library, so the sentence must be about this
// record.
const OWN_STATEMENT = definePhrase(
  `(?:^[^a-z]{0,9}(?:note\\W{1,5})?|\\bthis (?:adr|decision|record|document|proposal|rfc) (?:(?:is|was|has been|now|also|hereby|fully) ){0,2})(?:<partly> )?(?:${CUES})`,
);
const STRONG_CUE = definePhrase(
  '(?:<supersededBy>|<supersedes>|<dependsOn>)[^.]{0,200}?(?:\\d|\\]\\(|\\.md)',
);
const PARTLY = definePhrase('<partly>');
const PARTLY_INSIDE = definePhrase('(<superseded>|<supersedes>)[ _-](<partly>)(?<! of)[ _-]?', 'g');
// Matches a reference to a whole record. Other words before the reference, or an "'s" after it,
// mean that only a part is replaced.
const WHOLE_RECORD =
  /^\W*(?:(?:the|an?|our|previous|earlier|old|original|decisions?|records?|m?adrs?|rfc|kep|in|and)\W+)*(?:x{4}|\d|[\w./-]+\.\w{2,4}\b|[a-z][a-z-]{1,20}_?\d)(?![\w.-]*['’]s\b)/i;
// Matches a numbered part that is cited with a record, as in "ADR-2 §4" or "ADR-2, section 4".
const PART_OF_RECORD =
  /§|\b(?:sections?|clauses?|paragraphs?|points?|items?|parts?)\.? ?#?\d|\bonly\W*$/i;
const CITED = /\b(m?adr|rfc|kep|decision|[a-z]{2,8}(?=-0))[-_ #]{0,2}(\d{1,6})(?!\d|[-/.]\d)/gi;
const BARE_NUMBERS = /^[\s:*[]*((?:#?\d{1,6}(?!\d|[-/]\d)(?:, ?| and )?)+)/;
const EXTENSION = `\\.(?:${DOCUMENT_EXTENSIONS.join('|')})`;
const BARE_FILE = new RegExp(`(?<![^\\s"'\`(])[\\w./-]{1,200}${EXTENSION}\\b`, 'g');
const DOCUMENT = new RegExp(`(?:${EXTENSION}|\\.html)(?:#[^#]*)?$|^[^.#]+$`, 'i');

/** False for a text that names no record as replaced, replacing or depended on. */
export function mayCiteOthers(text: string): boolean {
  return STRONG_CUE().test(text);
}

export function findReferences(
  fields: Field[],
  outline: Outline,
  status: Status | null,
): Reference[] {
  const named = fields.filter(({ name }) => CUE_FIELD().test(name));
  const blocks = [...outline.preamble, ...outline.sections.flatMap((section) => section.blocks)];
  const statements = blocks
    .filter(({ text }) => /\d|\]\(/.test(text))
    .flatMap(({ text }) => findOwnStatement(text));
  const linked = findSections(outline, 'links').flatMap((section) => section.blocks);
  const references = [
    ...named.flatMap(({ name, value }) =>
      parseCuedReferences(`${name.replace(/ (?:adr|decision)s?$/, '')} ${value}`),
    ),
    ...[...listStatusLines(fields, outline), ...statements].flatMap(parseCuedReferences),
    ...(status === 'superseded' ? blocks.flatMap(({ text }) => findSuccessors(text)) : []),
    ...linked.flatMap(({ text }) => parseTargets(text, 'related_to')),
  ];
  // If a record names a successor but is still in force, it was replaced only in part.
  return references.map((reference) =>
    reference.type === 'superseded_by' && status === 'accepted'
      ? { ...reference, type: 'related_to' }
      : reference,
  );
}

/** Returns the web addresses under a heading such as "Links". */
export function findLinkedUrls(outline: Outline): string[] {
  const blocks = findSections(outline, 'links').flatMap((section) => section.blocks);
  const found = blocks.flatMap(({ text }) => text.match(/https?:\/\/[^\s<>()[\]"`]*[\w/]/g) ?? []);
  return [...new Set(found)];
}

/** A record whose status is superseded may name its successor anywhere in its text. */
function findSuccessors(text: string): Reference[] {
  return parseCuedReferences(text).filter(({ type }) => type === 'superseded_by');
}

function findOwnStatement(text: string): string[] {
  const start = OWN_STATEMENT().exec(text);
  return start ? [text.slice(start.index, start.index + 1000)] : [];
}

/**
 * Finds the references after each cue, such as "supersedes". A cue applies up to the next cue or
 * the end of the sentence.
 */
function parseCuedReferences(written: string): Reference[] {
  const line = written.slice(0, 2000).replace(PARTLY_INSIDE(), '$2 $1 ');
  // Links are masked because a link's text is another record's title, which may contain a cue.
  const masked = line.replace(/\[[^[\]]*\]\([^()]*\)/g, (link) => 'x'.repeat(link.length));
  const cues = [...masked.matchAll(CUE())];
  return cues.flatMap((cue, index) => {
    const start = cue.index + cue[0].length;
    const limit = cues[index + 1]?.index ?? masked.length;
    const length = masked.slice(start, limit).search(/[.;]\**(?:\s|$)|\((?=\w+:)|\n\W*\w+\W*:|$/);
    const type = TYPES[cue.slice(1).findIndex(Boolean)] ?? 'related_to';
    const cited = masked.slice(start, start + length);
    const isPartial =
      PARTLY().test(masked.slice(Math.max(cue.index - 12, 0), start + length)) ||
      (type === 'supersedes' && (!WHOLE_RECORD.test(cited) || PART_OF_RECORD.test(cited)));
    const text = line.slice(start, start + length);
    const numbers = BARE_NUMBERS.exec(stripLinks(text))?.[1]?.match(/\d+/g) ?? [];
    const bare = numbers.map((digits) => ({ type, file: null, number: Number(digits) }));
    const found = [...bare, ...parseTargets(text, type)];
    const weaker = { type: 'related_to' as const, ...(type === 'supersedes' && { partly: true }) };
    return isPartial ? found.map((reference) => ({ ...reference, ...weaker })) : found;
  });
}

function parseTargets(text: string, type: EdgeType): Reference[] {
  const links = findInlineLinks(text).filter(({ target }) => DOCUMENT.test(target));
  // A link to another site counts only for an edge that is stronger than `related_to`.
  const near = links.filter(({ target }) => type !== 'related_to' || !target.includes('://'));
  const rest = toPlainText(stripLinks(text));
  return [
    ...near.map(({ text: label, target }) => ({
      type,
      file: target,
      number: null,
      ...(!target.includes('://') && parseCitations(label)[0]),
    })),
    ...(rest.match(BARE_FILE) ?? []).map((file) => ({ type, file, number: null })),
    ...parseCitations(rest.replace(BARE_FILE, '')).map((serial) => ({
      type,
      file: null,
      ...serial,
    })),
  ];
}

function parseCitations(text: string): Pick<Reference, 'number' | 'prefix'>[] {
  return [...text.matchAll(CITED)].map(([, letters = '', digits]) => {
    const prefix = toCustomPrefix(letters);
    return { number: Number(digits), ...(prefix && { prefix }) };
  });
}
