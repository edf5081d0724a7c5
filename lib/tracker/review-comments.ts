// What reviewers have asked of other people's pull requests, cut down for a model to read in one go.
import { compareText } from '../domain/order.js';
import { splitCode } from '../prose/fences.js';
import { isTooShortToQuote } from '../prose/quotes.js';
import { excerpt } from '../prose/text.js';
import { hasHead, listThreadFiles, readThreadFile } from './copy.js';
import { isBot, observePeople, type People } from './people.js';
import type { Thread } from './thread.js';

export interface ReviewComment {
  /** The ref of the comment's pull request. */
  ref: string;
  /** The web page of the comment's pull request. */
  url: string;
  author: string;
  at: string;
  /** The comment, shortened to one line. */
  text: string;
}

const COMMENT_LENGTH = 200;
/** Older pull requests seldom get new reviews, and reading them all would slow a large tracker. */
const MAX_PULLS = 1000;

/** Returns the comments that open a discussion of some line of a change, newest first. */
export function listReviewComments(folder: string): ReviewComment[] {
  const pulls = readNewestPulls(folder);
  const people = observePeople(pulls);
  return pulls
    .flatMap((pull) => pickComments(pull, people))
    .sort((a, b) => compareText(b.at, a.at));
}

function readNewestPulls(folder: string): Thread[] {
  const pulls: Thread[] = [];
  for (const fileNumber of listThreadFiles(folder).reverse()) {
    if (pulls.length >= MAX_PULLS) break;
    const threads = readThreadFile(folder, fileNumber).filter(hasHead);
    pulls.push(...threads.filter(({ head }) => head.kind === 'pull'));
  }
  return pulls;
}

function pickComments({ ref, head, comments }: Thread, people: People): ReviewComment[] {
  return comments
    .filter(({ kind, reply }) => kind === 'inline' && !reply)
    .filter(({ author }) => author.login !== head.author.login && !isBot(author, people))
    .map(({ author, at, text }) => ({
      ref,
      url: head.url,
      author: author.login,
      at,
      text: shortenComment(text),
    }))
    .filter(({ text }) => !isTooShortToQuote(text));
}

/** Drops blocks of code, quoted lines, URLs and the full ids of commits. A link keeps its words. */
function shortenComment(text: string): string {
  const prose = splitCode(text)
    .prose.replace(/^ *>.*/gm, '')
    .replace(/!?\[([^[\]]*)\]\(https?:[^\s)]*\)/g, '$1')
    .replace(/<?https?:\/\/\S+|(?:\b[Ii]n )?\b[\da-f]{40}\b:?/g, '');
  return excerpt(prose, COMMENT_LENGTH);
}
