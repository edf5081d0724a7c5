// A tracker thread is evidence for a proposal only with a quote that is found in the thread.
import { UserError } from '../../domain/errors.js';
import { LIMITS, requireSize } from '../../domain/limits.js';
import type { Project } from '../../project/project.js';
import type { Provenance } from '../../project/revise.js';
import { isQuotedFrom, isTooShortToQuote, QUOTE_LENGTH } from '../../prose/quotes.js';
import { excerpt } from '../../prose/text.js';
import { redact } from '../../store/secrets.js';
import { findThread, requireCopy } from '../tracker/find-thread.js';

/** The proposal stays in this clone, since a tracker can be more private than the code. */
export async function citeThread(
  { repo }: Project,
  given: { thread: unknown; quote: unknown },
): Promise<Provenance> {
  const { quote } = given;
  if (typeof quote !== 'string' || isTooShortToQuote(quote)) {
    throw new UserError('usage', 'A thread needs a quote of a few words or more.', {
      hint: 'Give the words in it that settle the matter, with --quote.',
    });
  }
  requireSize('The quote', quote, LIMITS.fieldBytes);
  const { ref, head, comments } = findThread(requireCopy(repo), String(given.thread));
  const opening = [head.title, head.body].map((text) => ({ text, author: head.author }));
  // A reply often repeats what it answers, so the words belong to whoever wrote them first.
  const post = [...opening, ...comments].find(({ text }) => isQuotedFrom(text, quote));
  if (!post) {
    throw new UserError('bad-input', `The quote is not in ${ref}.`, {
      hint: `Copy it from the title, the first post or one comment. \`git decide tracker show '${ref}'\` prints them.`,
    });
  }
  const kept = excerpt(await redact(quote), QUOTE_LENGTH);
  const evidence = [{ quote: kept, source: ref, url: head.url, author: post.author.login }];
  return { evidence, origin: { source: 'tracker' }, local: true };
}
