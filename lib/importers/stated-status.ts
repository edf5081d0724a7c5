import type { Status } from '../domain/decision.js';
import { toPlainText } from '../prose/inline.js';
import { excerpt } from '../prose/text.js';
import { normalizeText } from '../prose/words.js';
import { type Field, findFieldValues } from './fields.js';
import { findStatusSection, type Outline } from './outline.js';
import { definePhrase } from './vocabulary/phrase.js';

// If a document lists a history, such as "Accepted" and then "Superseded by 7", its current status
// is whichever comes first in this list.
const LATEST_FIRST = ['superseded', 'deprecated', 'rejected', 'accepted', 'proposed'] as const;
const ANY_STATUS = LATEST_FIRST.map((status) => `(<${status}>)`).join('|');
const STATUS_WORD = definePhrase(ANY_STATUS, 'g');
const SELF_REFERENCE =
  'this (?:adr|decision|record|document|proposal|rfc) (?:is|was|has been) (?:now )?';
// A status must start its line, apart from a mark, a date and a word or two, as in "Not yet
// accepted".
const FIRST_STATEMENT = definePhrase(
  `^[^a-z]*(?:${SELF_REFERENCE}|(?:[a-z']+[^a-z]+){0,2}?)(?:${ANY_STATUS})`,
);
// Lines after the first may be ordinary prose, as in "Rejected options are listed below", so this
// pattern is stricter.
const LATER_STATEMENT = definePhrase(
  `^[^a-z]{0,30}(?:<status>: |${SELF_REFERENCE})?(?:<supersededBy>(?<!ed)|(?:${ANY_STATUS})(?= ?(?:[^a-z ]|$|(?:by|on|as of) )))`,
);
const IN_PART = definePhrase(
  '<partly> (?:<superseded>|<deprecated>)|(?:<superseded>|<deprecated>)(?:[ _-]\\(?|, | by [^(;]{0,120}?[ (])<partly>',
);
const TICKED = definePhrase(`^\\[x\\] (?:${ANY_STATUS})$`);
const NEGATED = definePhrase('^<negation> (?:yet )?(?:been )?(?!chosen)<accepted>');
const SIDE_NOTE = definePhrase('^implemented (?:by|in)');
const STATUS_FIELD = definePhrase('^<status>$');
const BANNER = definePhrase(
  `^[^a-z]{0,9}(?:(?:note|warning)\\W{1,3})?(?:${SELF_REFERENCE})?(?:<supersededBy>(?!:? ?(?:by)?:? ?(?:n/?a|none|-|$))|(?:<deprecated>|<rejected>)(?:[.:!]|$))`,
);
const TAGGED = '(<superseded>|<deprecated>|<rejected>|<accepted>|proposed|draft|wip)';
const TAG = definePhrase(`^[[(]${TAGGED}[\\])]:? | [[(]${TAGGED}(?: by [^()[\\]]{1,40})?[\\])]$`);

export interface StatedStatus {
  /** Null if the document states no status. */
  status: Status | null;
  warnings: string[];
}

/** Splits a title such as "[Deprecated] Use Bower" into the title itself and its status tag. */
export function splitStatusTag(heading: string): { title: string; tag: string | undefined } {
  const found = TAG().exec(heading);
  return { title: heading.replace(TAG(), ''), tag: found?.[0].trim().replace(/^.|[\])]:?$/g, '') };
}

/** Returns the lines, as Markdown, in which a document states its own status. */
export function listStatusLines(fields: Field[], outline: Outline): string[] {
  const blocks = findStatusSection(outline)?.blocks ?? [];
  const lines = blocks.flatMap(({ text, type }) =>
    type === 'row' ? text.split(' | ') : text.split('\n'),
  );
  const ticked = outline.preamble.map(({ text }) => text).filter((text) => TICKED().test(text));
  const all = [...findFieldValues(fields, STATUS_FIELD()), ...lines, ...ticked];
  return all.filter((line) => !line.startsWith('[ ]'));
}

export function readStatedStatus(fields: Field[], outline: Outline): StatedStatus {
  const lines = listStatusLines(fields, outline).map(stripMarks).filter(Boolean);
  const isTable = findStatusSection(outline)?.blocks.some(
    ({ place, type }) => type === 'row' && place > 2,
  );
  const isField = findFieldValues(fields, STATUS_FIELD()).length > 0 && !isTable;
  const own = isField ? readFieldStatus(lines) : readHistoryStatus(lines);
  const status = readBannerStatus(outline) ?? own;
  if (status || lines.length === 0) return { status, warnings: [] };
  const warning = `The status "${excerpt(lines[0] ?? '', 40)}" cannot be read, so it is a proposal.`;
  return { status: 'proposed', warnings: [warning] };
}

/** Returns null for an unknown word, and for a template's list of every status. */
function readStatus(text: string): Status | null {
  const line = normalizeText(text.slice(0, 300));
  if (/ yet /.test(line) && NEGATED().test(line)) return 'proposed';
  if (!FIRST_STATEMENT().test(line)) return null;
  const found = [...line.matchAll(STATUS_WORD())].map(toStatus);
  if (new Set(found).size > 2 && /[|/]|,.*,/.test(line.replace(/\d[/\d]*/g, ''))) return null;
  const isHistory = /->|→|=>/.test(line) || /[,;(.] ?(?:now |later )?super[sc]eded by/.test(line);
  const status = (isHistory ? found.at(-1) : found[0]) ?? null;
  // A record that is replaced only in part stays in force.
  return isRetired(status) && IN_PART().test(line) ? 'accepted' : status;
}

function isRetired(status: Status | null): boolean {
  return status === 'superseded' || status === 'deprecated';
}

function stripMarks(line: string): string {
  return toPlainText(line.replace(/~~[^~]*~~|^\[x\]/gi, ''));
}

// Takes the first readable status, so that front matter overrides a line in the text.
function readFieldStatus(lines: string[]): Status | null {
  return filterStatusStatements(lines).slice(0, 3).map(readStatus).find(Boolean) ?? null;
}

function readHistoryStatus(lines: string[]): Status | null {
  const steps = filterStatusStatements(lines).map(readStatus);
  return LATEST_FIRST.find((status) => steps.includes(status)) ?? null;
}

/**
 * Keeps the lines that state a status. A line that starts in lower case after a long line is
 * skipped as the rest of a wrapped sentence.
 */
function filterStatusStatements(lines: string[]): string[] {
  const isWrapped = (line: string, index: number): boolean =>
    /^[a-z]/.test(line) && /^.{40,}[^.]$/.test(lines[index - 1] ?? '');
  return lines.filter(
    (line, index) =>
      index === 0 ||
      (LATER_STATEMENT().test(normalizeText(line)) &&
        !isWrapped(line, index) &&
        !SIDE_NOTE().test(line)),
  );
}

/** People often retire a record by adding a line at the top, without updating its status. */
function readBannerStatus({ preamble }: Outline): Status | null {
  const lines = preamble
    .slice(0, 12)
    .filter(({ type, text }) => type !== 'row' && !text.startsWith('[ ]'))
    .map(({ text }) => normalizeText(toPlainText(text.slice(0, 200))));
  const banner = lines.find((line) => BANNER().test(line));
  const status = banner ? readStatus(banner.replace(/^\W*(?:note|warning)/, '')) : null;
  return status === 'accepted' ? null : status;
}

function toStatus(match: RegExpMatchArray): Status | undefined {
  return LATEST_FIRST[match.slice(1).findIndex(Boolean)];
}
