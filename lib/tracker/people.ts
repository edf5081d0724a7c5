// Works out who is who in a tracker. A forge's own labels are poor: GitHub calls many maintainers
// and many bots "contributor". So people are also classified by what the tracker shows them doing.
import type { Account, Thread } from './thread.js';

export interface People {
  /**
   * The logins that have closed or merged someone else's thread, or that the forge marks as
   * members.
   */
  maintainers: string[];
  /** The logins that the forge marks as programs, or whose comments are nearly all form letters. */
  bots: string[];
}

export type SpeakerRole = 'maintainer' | 'author' | 'other';

/** Forges give this name to every deleted account. */
const DELETED_ACCOUNT = /^ghost$/i;
const FORM_LETTER = { openingLength: 40, minCopies: 3, minComments: 8, minShare: 0.8 };

export function observePeople(threads: Iterable<Thread>): People {
  const maintainers = new Set<string>();
  const bots = new Set<string>();
  const openingsByLogin = new Map<string, string[]>();
  for (const { head, comments } of threads) {
    const { author, closedBy } = head;
    if (closedBy && closedBy.login !== author.login) maintainers.add(closedBy.login);
    for (const account of [author, closedBy, ...comments.map((comment) => comment.author)]) {
      if (account?.member) maintainers.add(account.login);
      if (account?.bot) bots.add(account.login);
    }
    for (const comment of comments) {
      const openings = openingsByLogin.get(comment.author.login) ?? [];
      openings.push(extractOpening(comment.text));
      openingsByLogin.set(comment.author.login, openings);
    }
  }
  for (const [login, openings] of openingsByLogin) {
    if (writesFormLetters(openings)) bots.add(login);
  }
  return {
    maintainers: [...maintainers].filter((login) => !DELETED_ACCOUNT.test(login)),
    bots: [...bots],
  };
}

/** Joins what was observed in several parts of one tracker. */
export function joinPeople(parts: People[]): People {
  return {
    maintainers: [...new Set(parts.flatMap(({ maintainers }) => maintainers))],
    bots: [...new Set(parts.flatMap(({ bots }) => bots))],
  };
}

export function isBot(account: Account, people: People): boolean {
  return account.bot === true || people.bots.includes(account.login);
}

/** A maintainer is still a maintainer in their own thread. A bot that closes threads is not one. */
export function getSpeakerRole(account: Account, { head }: Thread, people: People): SpeakerRole {
  if (people.maintainers.includes(account.login) && !isBot(account, people)) return 'maintainer';
  return account.login === head.author.login ? 'author' : 'other';
}

/**
 * Returns a comment's start, without the numbers, hashes and mentions that a form letter fills in.
 */
function extractOpening(text: string): string {
  const { openingLength } = FORM_LETTER;
  const words = text.slice(0, openingLength * 6).split(/\s+/);
  const fixed = words.filter((word) => !/[\d@]/.test(word));
  return fixed.join(' ').slice(0, openingLength);
}

/** People repeat short replies too, such as "Looks good", so only a full-length opening counts. */
function writesFormLetters(openings: string[]): boolean {
  const { openingLength, minCopies, minComments, minShare } = FORM_LETTER;
  if (openings.length < minComments) return false;
  const copies = new Map<string, number>();
  for (const opening of openings) copies.set(opening, (copies.get(opening) ?? 0) + 1);
  const repeated = openings.filter(
    (opening) => opening.length === openingLength && (copies.get(opening) ?? 0) >= minCopies,
  );
  return repeated.length >= minShare * openings.length;
}
