// Reads what became of a proposal. Only an explicit statement counts: a status field or a notice.
import type { Status } from '../domain/decision.js';
import type { Section } from '../importers/outline.js';
import { splitSentences } from '../prose/sentences.js';
import { excerpt } from '../prose/text.js';
import { blockText, type DesignPage } from './page.js';
import type { Upstream } from './projects.js';

export interface DesignOutcome {
  status: Status;
  /** The grounds for the status. Empty for a plain acceptance. */
  reason: string;
  /** The section that states the outcome. */
  section: Section | null;
  /** The part that was withdrawn, if the rest of the design is still accepted. */
  part?: string | undefined;
}

const STATUS_WORDS: [Status, RegExp][] = [
  ['superseded', /\b(?:super[sc]eded|replaced|obsoleted)\b/i],
  ['rejected', /\b(?:rejected|withdrawn|declined|abandoned)\b/i],
  ['deprecated', /\b(?:removed|retired|obsolete|deprecated)\b/i],
  ['accepted', /\b(?:accepted|adopted|approved|implement(?:ed|able))\b/i],
];
const UNSURE = /\||\b(?:not|never|if|once|until|to be|pending)\b/i;
const NOTICE =
  /^(?:[^,:]{0,24}[,:] |[\W\d]*)this (?:rfc|kep|proposal|design|document) (?:was previously approved,? but(?: part of it)?|has|is|was)(?: (?:been|now|later|since|\w+ly))* (\w+)|^(super[sc]eded|withdrawn|declined|abandoned)$/i;
const PARTIAL = /\b(?:part of|partially|partly|in part)\b/i;
const SUCCESSOR = /\b(?:super[sc]eded|replaced) by|\bin favou?r of (?:rfc|kep)/i;
const SUBJECT = /^The (.{3,120}?) (?:that|which|was|were|has|have|is|are) /;
const OPENING_BLOCKS = 3;
const MAX_REASON_LENGTH = 600;

/** `stated` is the value of the document's status field, or the empty string. */
export function readDesignOutcome(
  page: DesignPage,
  stated: string,
  { mergeAccepts }: Upstream,
): DesignOutcome {
  const notices = findNotices(page);
  const reversal = notices.find(({ reason }) => reason !== '');
  if (reversal) return reversal;
  const status = UNSURE.test(stated) ? null : parseStatus(stated);
  if (status === 'accepted' || (!stated && (notices.length > 0 || mergeAccepts))) {
    return { status: 'accepted', reason: '', section: null };
  }
  const isPlain = status !== null || /^[\w -]{1,40}$/.test(stated);
  const reason = isPlain
    ? `Its status is "${excerpt(stated, 80)}".`
    : 'Its outcome is not recorded.';
  return { status: status ?? 'proposed', reason, section: null };
}

export function isNotice(text: string): boolean {
  return parseNotice(text, '', null) !== null;
}

/**
 * Looks only at the start of the opening sections. Further down, or further into a paragraph, "this
 * RFC" may mean another RFC that was just named.
 */
function findNotices({ outline, sections }: DesignPage): DesignOutcome[] {
  const places = [...(outline.title ? [outline.title] : []), ...sections].filter(
    ({ heading }, index) => index < 2 || /^(?:summary|abstract|status)$/i.test(heading),
  );
  const openings = [
    ...places.map((section) => ({
      section,
      texts: [section.heading, ...section.blocks.slice(0, OPENING_BLOCKS).map(blockText)],
    })),
    { section: null, texts: outline.preamble.slice(0, 20).map(blockText) },
  ].filter(({ section }) => !/^(?:motivation|background)$/i.test(section?.heading ?? ''));
  return openings.flatMap(({ section, texts }) =>
    texts.flatMap((text, index) => parseNotice(text, texts[index + 1] ?? '', section) ?? []),
  );
}

function parseNotice(text: string, next: string, section: Section | null): DesignOutcome | null {
  const [, said, alone] = NOTICE.exec(text) ?? [];
  const word = said ?? alone ?? '';
  // "This design is implemented as a library" says how the design works, not that it was accepted.
  const status = /^implement/i.test(word) ? null : parseStatus(word);
  if (status === null) return null;
  if (status === 'accepted') return { status, reason: '', section: null };
  // A notice with no full stop is a heading, and its reason is in the next block.
  const reason = excerpt(text.includes('.') ? text : `${text}. ${next}`, MAX_REASON_LENGTH);
  if (!PARTIAL.test(splitSentences(text)[0] ?? '')) {
    return { status: SUCCESSOR.test(reason) ? 'superseded' : status, reason, section };
  }
  const part = status === 'rejected' ? SUBJECT.exec(next)?.[1] : undefined;
  return { status: 'accepted', reason, section, part };
}

function parseStatus(text: string): Status | null {
  return STATUS_WORDS.find(([, words]) => words.test(text))?.[0] ?? null;
}
