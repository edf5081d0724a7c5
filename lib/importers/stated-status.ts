import type { Status } from '../domain/decision.js';
import { plain } from '../prose/inline.js';
import { excerpt } from '../prose/text.js';
import { folded } from '../prose/words.js';
import { type Field, fieldValues } from './fields.js';
import { type Outline, statusSection } from './outline.js';
import { phrase } from './vocabulary/phrase.js';

// If a document lists a history, such as "Accepted" and then "Superseded by 7", its current status
// is whichever comes first in this list.
const LATEST_FIRST = ['superseded', 'deprecated', 'rejected', 'accepted', 'proposed'] as const;
const ANY = LATEST_FIRST.map((status) => `(<${status}>)`).join('|');
const STATUS_WORD = phrase(ANY, 'g');
const ITSELF = 'this (?:adr|decision|record|document|proposal|rfc) (?:is|was|has been) (?:now )?';
// A status must start its line, apart from a mark, a date and a word or two, as in "Not yet
// accepted".
const FIRST_STATEMENT = phrase(`^[^a-z]*(?:${ITSELF}|(?:[a-z']+[^a-z]+){0,2}?)(?:${ANY})`);
// Lines after the first may be ordinary prose, as in "Rejected options are listed below", so this
// pattern is stricter.
const LATER_STATEMENT = phrase(
  `^[^a-z]{0,30}(?:<status>: |${ITSELF})?(?:<supersededBy>(?<!ed)|(?:${ANY})(?= ?(?:[^a-z ]|$|(?:by|on|as of) )))`,
);
const IN_PART = phrase(
  '<partly> (?:<superseded>|<deprecated>)|(?:<superseded>|<deprecated>)(?:[ _-]\\(?|, | by [^(;]{0,120}?[ (])<partly>',
);
const TICKED = phrase(`^\\[x\\] (?:${ANY})$`);
const NEGATED = phrase('^<negation> (?:yet )?(?:been )?(?!chosen)<accepted>');
const SIDE_NOTE = phrase('^implemented (?:by|in)');
const STATUS_FIELD = phrase('^<status>$');
const BANNER = phrase(
  `^[^a-z]{0,9}(?:(?:note|warning)\\W{1,3})?(?:${ITSELF})?(?:<supersededBy>(?!:? ?(?:by)?:? ?(?:n/?a|none|-|$))|(?:<deprecated>|<rejected>)(?:[.:!]|$))`,
);
const TAGGED = '(<superseded>|<deprecated>|<rejected>|<accepted>|proposed|draft|wip)';
const TAG = phrase(`^[[(]${TAGGED}[\\])]:? | [[(]${TAGGED}(?: by [^()[\\]]{1,40})?[\\])]$`);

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
export function statusLines(fields: Field[], outline: Outline): string[] {
  const blocks = statusSection(outline)?.blocks ?? [];
  const lines = blocks.flatMap(({ text, type }) =>
    type === 'row' ? text.split(' | ') : text.split('\n'),
  );
  const ticked = outline.preamble.map(({ text }) => text).filter((text) => TICKED().test(text));
  const all = [...fieldValues(fields, STATUS_FIELD()), ...lines, ...ticked];
  return all.filter((line) => !line.startsWith('[ ]'));
}

export function statedStatus(fields: Field[], outline: Outline): StatedStatus {
  const lines = statusLines(fields, outline).map(withoutMarks).filter(Boolean);
  const isTable = statusSection(outline)?.blocks.some(
    ({ place, type }) => type === 'row' && place > 2,
  );
  const isField = fieldValues(fields, STATUS_FIELD()).length > 0 && !isTable;
  const own = isField ? fieldStatus(lines) : historyStatus(lines);
  const status = bannerStatus(outline) ?? own;
  if (status || lines.length === 0) return { status, warnings: [] };
  const warning = `The status "${excerpt(lines[0] ?? '', 40)}" cannot be read, so it is a proposal.`;
  return { status: 'proposed', warnings: [warning] };
}

/** Returns null for an unknown word, and for a template's list of every status. */
function readStatus(text: string): Status | null {
  const line = folded(text.slice(0, 300));
  if (/ yet /.test(line) && NEGATED().test(line)) return 'proposed';
  if (!FIRST_STATEMENT().test(line)) return null;
  const found = [...line.matchAll(STATUS_WORD())].map(statusOf);
  if (new Set(found).size > 2 && /[|/]|,.*,/.test(line.replace(/\d[/\d]*/g, ''))) return null;
  const isHistory = /->|→|=>/.test(line) || /[,;(.] ?(?:now |later )?super[sc]eded by/.test(line);
  const status = (isHistory ? found.at(-1) : found[0]) ?? null;
  // A record that is replaced only in part stays in force.
  return isRetired(status) && IN_PART().test(line) ? 'accepted' : status;
}

function isRetired(status: Status | null): boolean {
  return status === 'superseded' || status === 'deprecated';
}

function withoutMarks(line: string): string {
  return plain(line.replace(/~~[^~]*~~|^\[x\]/gi, ''));
}

// Takes the first readable status, so that front matter overrides a line in the text.
function fieldStatus(lines: string[]): Status | null {
  return statementsAmong(lines).slice(0, 3).map(readStatus).find(Boolean) ?? null;
}

function historyStatus(lines: string[]): Status | null {
  const steps = statementsAmong(lines).map(readStatus);
  return LATEST_FIRST.find((status) => steps.includes(status)) ?? null;
}

/**
 * Keeps the lines that state a status. A line that starts in lower case after a long line is
 * skipped as the rest of a wrapped sentence.
 */
function statementsAmong(lines: string[]): string[] {
  const isWrapped = (line: string, index: number): boolean =>
    /^[a-z]/.test(line) && /^.{40,}[^.]$/.test(lines[index - 1] ?? '');
  return lines.filter(
    (line, index) =>
      index === 0 ||
      (LATER_STATEMENT().test(folded(line)) && !isWrapped(line, index) && !SIDE_NOTE().test(line)),
  );
}

/** People often retire a record by adding a line at the top, without updating its status. */
function bannerStatus({ preamble }: Outline): Status | null {
  const lines = preamble
    .slice(0, 12)
    .filter(({ type, text }) => type !== 'row' && !text.startsWith('[ ]'))
    .map(({ text }) => folded(plain(text.slice(0, 200))));
  const banner = lines.find((line) => BANNER().test(line));
  const status = banner ? readStatus(banner.replace(/^\W*(?:note|warning)/, '')) : null;
  return status === 'accepted' ? null : status;
}

function statusOf(match: RegExpMatchArray): Status | undefined {
  return LATEST_FIRST[match.slice(1).findIndex(Boolean)];
}
