// Picks the words of a thread that are likeliest to give the reason for how it ended. It goes by who
// spoke, when, and at what length, and never by what they said: the reader judges that.
import { Fences } from '../prose/fences.js';
import { getSpeakerRole, isBot, type People } from './people.js';
import { type Account, isSameMoment, type Thread, type ThreadComment } from './thread.js';

export interface Remark {
  author: Account;
  /** Verbatim, with "…" where a quotation or a block of code was left out. */
  words: string;
}

/** A shorter comment is mostly "Closing" or "Agreed", and the reason is in another one. */
const MIN_REASON_LENGTH = 100;
/** People explain themselves just after they close a thread, too. */
const GRACE_MS = 24 * 3600_000;

/** Returns null for a thread in which nobody wrote anything. */
export function pickReason(thread: Thread, people: People): Remark | null {
  const { author, body, closed } = thread.head;
  const deadline = Date.parse(closed ?? '') + GRACE_MS;
  const comments = thread.comments.filter((comment) => !isBot(comment.author, people));
  const timely = comments.filter(({ at }) => !(Date.parse(at) > deadline));
  const isMaintainer = (comment: ThreadComment): boolean =>
    getSpeakerRole(comment.author, thread, people) === 'maintainer';
  const closing = findClosingRemark(thread, comments, people);
  if (closing) return closing;
  const isAnswer = (comment: ThreadComment): boolean => comment.author.login !== author.login;
  const answers = timely.filter(isAnswer);
  const candidates = [
    answers.filter(isMaintainer),
    comments.filter(isMaintainer),
    answers,
    comments,
  ];
  for (const group of candidates) {
    const remark = pickExplanation(group);
    if (remark) return remark;
  }
  return toRemark(author, body);
}

/** Returns what a maintainer wrote on closing the thread, if it is long enough to be a reason. */
function findClosingRemark(
  thread: Thread,
  comments: ThreadComment[],
  people: People,
): Remark | null {
  const { closed, closedBy } = thread.head;
  if (!closed || !closedBy || getSpeakerRole(closedBy, thread, people) !== 'maintainer')
    return null;
  const comment = comments.findLast(
    ({ author, at }) => author.login === closedBy.login && isSameMoment(at, closed),
  );
  const remark = comment && toRemark(comment.author, comment.text);
  return remark && remark.words.length >= MIN_REASON_LENGTH ? remark : null;
}

/**
 * Returns the first explanation by the person who gave the last one, since people give their reason
 * once and then refer to it. If no comment is long enough to explain anything, returns the longest
 * comment.
 */
function pickExplanation(comments: ThreadComment[]): Remark | null {
  const toRemarks = (group: ThreadComment[]): Remark[] =>
    group.flatMap(({ author, text }) => toRemark(author, text) ?? []);
  const generalRemarks = toRemarks(comments.filter(({ kind }) => kind !== 'inline'));
  const explanations = generalRemarks.filter(({ words }) => words.length >= MIN_REASON_LENGTH);
  const lastSpeaker = explanations.at(-1)?.author.login;
  return (
    explanations.find(({ author }) => author.login === lastSpeaker) ??
    toRemarks(comments).sort((a, b) => b.words.length - a.words.length)[0] ??
    null
  );
}

/** Returns null if the text holds only code and other people's words. */
function toRemark(author: Account, text: string): Remark | null {
  const words = extractOwnWords(text);
  return words === '' ? null : { author, words };
}

/**
 * Returns a post's prose on one line, without code blocks or the lines that it quotes from others.
 */
export function extractOwnWords(text: string): string {
  const fences = new Fences();
  const stretches: string[][] = [[]];
  for (const line of text.split('\n')) {
    const isLeftOut = fences.take(line) || line.trimStart().startsWith('>');
    if (isLeftOut) stretches.push([]);
    else stretches.at(-1)?.push(line);
  }
  return stretches
    .map((lines) => lines.join(' ').replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .join(' … ');
}

/**
 * Finds the reason for a revert in the threads that the revert names. The pull request that was
 * merged with the revert gives the reason in its description. The pull request that was reverted
 * gives it in a later comment.
 */
export function pickReasonForRevert(
  threads: Thread[],
  revertedAt: string,
  people: People,
): { thread: Thread; remark: Remark } | null {
  const merged = threads.filter(({ head }) => head.merged);
  const cameWithRevert = ({ head: { closed } }: Thread): boolean =>
    closed !== null && (closed > revertedAt || isSameMoment(closed, revertedAt));
  for (const thread of [
    ...merged.filter(cameWithRevert),
    ...merged.filter((other) => !cameWithRevert(other)),
  ]) {
    const { author, body, closed } = thread.head;
    const comments = thread.comments.filter((comment) => !isBot(comment.author, people));
    const remark = cameWithRevert(thread)
      ? (toRemark(author, body) ?? pickExplanation(comments))
      : pickExplanation(comments.filter(({ at }) => at > (closed ?? '')));
    if (remark) return { thread, remark };
  }
  return null;
}
