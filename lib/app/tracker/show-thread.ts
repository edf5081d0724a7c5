import type { Workspace } from '../../project/workspace.js';
import { estimateTokens, takeWithinBudget, truncateToBudget } from '../../prose/tokens.js';
import type { TrackerArchive } from '../../tracker/archive.js';
import { findLaterChanges, type LaterChange } from '../../tracker/later.js';
import { getSpeakerRole, isBot, type SpeakerRole } from '../../tracker/people.js';
import { extractOwnWords, pickReason } from '../../tracker/reason.js';
import { describeOutcome, type Thread, threadNumber } from '../../tracker/thread.js';
import { openProject } from '../open/project.js';
import { findThread, requireCopy } from './find-thread.js';
import { withArchive } from './with-archive.js';

export interface ShownComment {
  /** The comment's position in the thread, counted from 1. */
  n: number;
  author: string;
  role: SpeakerRole;
  bot?: true;
  at: string;
  text: string;
  /** The file that an inline comment is on. */
  path?: string;
}

export interface ShownThread {
  number: number;
  ref: string;
  kind: 'issue' | 'pull';
  title: string;
  url: string;
  outcome: string;
  closed: string | null;
  author: string;
  body: string;
  comments: ShownComment[];
  /** The `n` of the comment that `check` quotes. */
  quoted: number | null;
  later: LaterChange[];
}

/** As much of a thread as fits a budget. */
export interface ThreadPage extends ShownThread {
  /** How many comments from `next_offset` on are not in this page. */
  omitted: number;
  /** The offset to pass for the next page. */
  next_offset?: number;
}

export const THREAD_TOKENS = 4000;

export async function showThread(
  workspace: Workspace,
  number: string | number,
): Promise<ShownThread> {
  const { repo } = await openProject(workspace);
  const thread = findThread(requireCopy(repo), number);
  const options = { reverts: false, threads: true, mayIndex: true };
  return withArchive(repo, options, (archive) => describeThread(archive, thread));
}

function describeThread(archive: TrackerArchive, thread: Thread): ShownThread {
  const { people } = archive;
  const { ref, head } = thread;
  const { kind, title, url, closed, body } = head;
  const comments = thread.comments.map(
    ({ author, at, text, path }, index): ShownComment => ({
      n: index + 1,
      author: author.login,
      role: getSpeakerRole(author, thread, people),
      ...(isBot(author, people) && { bot: true }),
      at,
      text,
      ...(path && { path }),
    }),
  );
  const reason = pickReason(thread, people);
  const isRefusable = closed !== null && !head.merged;
  return {
    number: threadNumber(ref),
    ref,
    kind,
    title,
    url,
    outcome: describeOutcome(head),
    closed,
    author: head.author.login,
    body,
    comments,
    quoted: comments.find(({ text }) => extractOwnWords(text) === reason?.words)?.n ?? null,
    later: isRefusable ? findLaterChanges(archive, { kind, ref, title, closed }, thread) : [],
  };
}

/**
 * Returns one page of a thread. Without `offset`, the page has the first post, the quoted comment,
 * and as many of the first and last comments as fit. With `offset`, it has the comments from that
 * position on. A comment is never cut.
 */
export function pageThread(thread: ShownThread, budget: number, offset = 0): ThreadPage {
  const rest = thread.comments.filter(({ n }) => n >= offset);
  const restTokens = estimateTokens(JSON.stringify(rest));
  const body =
    offset > 0 ? '' : truncateToBudget(thread.body, Math.max(budget >> 1, budget - restTokens));
  const room = budget - estimateTokens(body);
  const wanted = offset > 0 || restTokens <= room ? rest : sortByImportance(thread);
  const comments = takeWithinBudget(wanted, room).toSorted((a, b) => a.n - b.n);
  const omitted = rest.filter((comment) => !comments.includes(comment));
  return {
    ...thread,
    body: offset === 0 && body.length < thread.body.length ? `${body}…` : body,
    comments,
    omitted: omitted.length,
    ...(omitted[0] && { next_offset: omitted[0].n }),
  };
}

/** A thread ends with its outcome, so the end counts twice as much as the start. Bots are left out. */
function sortByImportance({ comments, quoted }: ShownThread): ShownComment[] {
  const distance = ({ n }: ShownComment): number =>
    n === quoted ? -1 : Math.min(n * 2, comments.length - n);
  return comments.filter(({ bot }) => !bot).sort((a, b) => distance(a) - distance(b));
}
