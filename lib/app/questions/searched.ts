import { pluralise } from '../../prose/text.js';
import type { CheckAnswer } from './check.js';

/** What a check searched and what it could not, so that silence is not taken for approval. */
export function searchedText({ decisions, reverts, tracker }: CheckAnswer['searched']): string {
  const own = [pluralise(decisions, 'decision'), pluralise(reverts, 'revert')];
  if (!tracker)
    return `Searched ${own.join(' and ')}, but not the tracker: a person can copy it with \`git decide tracker fetch\`.`;
  const threads = `${pluralise(tracker.threads, 'thread')} of the tracker`;
  const extent = tracker.complete
    ? `as of ${tracker.as_of.slice(0, 10)}`
    : 'which is incomplete: `git decide tracker fetch` gets the rest';
  return `Searched ${own.join(', ')} and ${threads}, ${extent}.`;
}
