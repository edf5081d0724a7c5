// Picks the words of a record that a reader needs in order to judge a topic.
import type { Decision } from '../domain/decision.js';
import {
  type DocumentParagraph,
  listDocumentParagraphs,
  shortenPassage,
} from '../prose/passages.js';
import { splitSentences } from '../prose/sentences.js';
import { excerpt, toOneLine } from '../prose/text.js';
import { fateText, formatRuleLine } from '../prose/wording.js';
import { extractStems, splitWords } from '../prose/words.js';
import { indexText } from '../search/document.js';
import { buildMemoryIndex } from '../search/memory-index.js';
import { rank } from '../search/rank.js';
import { firstOfEach } from '../system/lists.js';
import { listDecidingSentences } from './objections.js';
import { isSignificant, type Topic, type TopicTerm } from './terms.js';
import { CREDITS, THRESHOLDS } from './thresholds.js';

/** A stretch of a document, from the paragraph that matches a topic to the end of its section. */
export interface Discussion {
  /** The headings that it is under, and then its words. */
  text: string;
  /** The paragraph that matched. */
  paragraph: string;
}

const MAX_STATEMENTS = 3;
const STATEMENT_LENGTH = 600;
const DISCUSSION_LENGTH = 1100;
const MAX_CANDIDATES = 12;
const WEIGHS_OPTIONS = /alternativ|rationale|why not|the options|rejected|considered/i;
/** A paragraph's score is multiplied by this under a heading that `WEIGHS_OPTIONS` matches. */
const OPTIONS_BONUS = 1.5;

/**
 * Returns what a decision states on a topic, in its original order, or else what it chose. For a
 * record that `isLikely` to matter, its document's discussion follows, if that has more of the
 * topic's words.
 */
export function buildPassage(topic: Topic, decision: Decision, isLikely = true): string {
  const { chosen, title, rejected, rules, rationale } = decision;
  const measure = (text: string): number => measureRelevance(topic, decision, text);
  const all = [
    ...listDecidingSentences(decision),
    ...rejected.map(fateText),
    ...rules.map(formatRuleLine),
    rationale,
  ].map((text) => shortenText(text, STATEMENT_LENGTH));
  const best = all
    .filter((text) => measure(text) > 0)
    .sort((a, b) => measure(b) - measure(a))
    .slice(0, MAX_STATEMENTS);
  const stated = [...new Set(all)]
    .filter((text) => best.includes(text))
    .map(endSentence)
    .join(' ');
  const discussions = isLikely ? findDiscussions(topic, decision) : [];
  const discussion = discussions.find(({ text }) => measure(text) > measure(stated));
  if (discussion) return `${stated} ${discussion.text}`.trim();
  return stated || endSentence(shortenText(chosen || title, STATEMENT_LENGTH));
}

/** Returns one printable line of about `length` characters, which keeps the text's verdict. */
export function shortenText(text: string, length: number): string {
  return shortenPassage(splitSentences(toOneLine(text)), length);
}

function endSentence(text: string): string {
  return text.replace(/(?<![.!?…。:])$/, '.');
}

/** Returns the places where a record's document discusses a topic, best first, one for a section. */
export function findDiscussions(topic: Topic, { body, source }: Decision): Discussion[] {
  const paragraphs = listDocumentParagraphs(body, source?.path).filter(
    ({ text }) => !/^(?:https?:\S+)?$/.test(text),
  );
  const index = buildMemoryIndex(
    paragraphs.map(({ text, trail }) => indexText('', `${trail.at(-1) ?? ''}\n${text}`)),
  );
  const hits = rank(index, topic.text, { limit: MAX_CANDIDATES }).map(({ slot, score }) => {
    const { trail } = paragraphs[slot] as DocumentParagraph;
    const bonus = trail.some((heading) => WEIGHS_OPTIONS.test(heading)) ? OPTIONS_BONUS : 1;
    return { slot, section: trail.join('\n'), score: score * bonus };
  });
  hits.sort((a, b) => b.score - a.score);
  const close = hits.filter(({ score }) => score >= (hits[0]?.score ?? 0) * THRESHOLDS.leading);
  return firstOfEach(close, ({ section }) => section).map(({ slot }) => readOn(paragraphs, slot));
}

/** A short section is quoted whole, since its first words may be the verdict on all that it lists. */
function readOn(paragraphs: DocumentParagraph[], start: number): Discussion {
  const { text: paragraph, trail } = paragraphs[start] as DocumentParagraph;
  const isOutside = (other: DocumentParagraph): boolean =>
    trail.some((heading, depth) => other.trail[depth] !== heading) ||
    (trail.length === 0 && other.trail.length > 0);
  const first = paragraphs.slice(0, start).findLastIndex(isOutside) + 1;
  const end = paragraphs.findIndex((other, at) => at > start && isOutside(other));
  const listSentences = (from: number): string[] =>
    paragraphs
      .slice(from, end < 0 ? undefined : end)
      .flatMap(({ text }) => splitSentences(endSentence(text)));
  const isShort = listSentences(first).join(' ').length <= DISCUSSION_LENGTH;
  const words = shortenPassage(listSentences(isShort ? first : start), DISCUSSION_LENGTH);
  const place = trail
    .slice(-2)
    .map((heading) => excerpt(heading, 120))
    .join(' > ');
  return { text: toOneLine(place ? `${place}: ${words}` : words), paragraph };
}

/** Adds up the weights of the topic's words that one of a record's texts has. */
export function measureRelevance(topic: Topic, { title }: Decision, text: string): number {
  const titleStems = extractStems(title);
  const weighTerm = (term: TopicTerm): number =>
    topic.weigh(term) * (titleStems.includes(term.stem) ? CREDITS.titleWord : 1);
  const textTerms = new Set(splitWords(text).flatMap(({ terms }) => terms));
  return topic.terms
    .filter(isSignificant)
    .filter(({ readings }) =>
      readings.some(({ terms }) => terms.every((stem) => textTerms.has(stem))),
    )
    .reduce((sum, term) => sum + weighTerm(term), 0);
}
