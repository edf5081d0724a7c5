// A single remark does not show a convention, so a finding must quote comments on two pull
// requests.
import type { Evidence } from '../../domain/decision.js';
import { isQuotedFrom, QUOTE_LENGTH } from '../../prose/quotes.js';
import { excerpt } from '../../prose/text.js';
import type { ReviewComment } from '../../tracker/review-comments.js';
import { findingError } from './finding.js';

const MAX_QUOTES = 10;
const HINT =
  'Give `quotes`, a list of passages that are each copied from one comment, from two or more pull requests.';

/**
 * Returns one piece of evidence for each pull request that is quoted. Throws if any quote is not
 * found.
 */
export function verifyReviewQuotes(comments: ReviewComment[], quotes: string[]): Evidence[] {
  if (quotes.length > MAX_QUOTES)
    throw findingError(`It has over ${MAX_QUOTES} quotes.`, 'Keep the two or three plainest.');
  const located = quotes.map((quote) => locateQuote(comments, quote));
  // The same words may be on several pull requests, so the quote with the fewest places picks first.
  located.sort((a, b) => a.places.length - b.places.length);
  const evidence: Evidence[] = [];
  for (const { quote, places } of located) {
    const place = places.find(({ ref }) => evidence.every(({ source }) => source !== ref));
    if (place) evidence.push({ quote, source: place.ref, url: place.url, author: place.author });
  }
  const [first, second] = evidence;
  if (!first) throw findingError('It has no quotes.', HINT);
  if (!second) throw findingError(`It quotes only one pull request, ${first.source}.`, HINT);
  return evidence;
}

/** A reader may copy a whole line of the task, which starts with the ref of its pull request. */
function locateQuote(
  comments: ReviewComment[],
  given: string,
): { quote: string; places: ReviewComment[] } {
  const named = comments.filter(({ ref }) => given.startsWith(`${ref} `));
  const quote = named[0] ? given.slice(named[0].ref.length) : given;
  const places = (named[0] ? named : comments).filter(({ text }) => isQuotedFrom(text, quote));
  if (!places[0]) throw findingError(`No comment has the quote "${excerpt(given, 60)}".`, HINT);
  return { quote: excerpt(quote, QUOTE_LENGTH), places };
}
