// A precedent is a closed thread or a revert that bears on a topic. It is evidence, not a verdict.
import { excerpt } from '../prose/text.js';
import { rank, type TermIndex } from '../search/rank.js';
import { lookUpThread, type TrackerArchive } from './archive.js';
import type { EntrySummary, RevertCommit } from './index-entry.js';
import { findLaterChanges, type LaterChange, wasClosedByMerge } from './later.js';
import { getSpeakerRole, type SpeakerRole } from './people.js';
import { pickReason, pickReasonForRevert, type Remark } from './reason.js';
import { describeOutcome, type Thread } from './thread.js';
import { listSubjectStems, measureTitleOverlap, SAME_SUBJECT_OVERLAP } from './titles.js';

export interface Precedent {
  kind: 'pull' | 'issue' | 'revert';
  /** `#447`, `!12`, or the start of a revert's commit id. */
  ref: string;
  title: string;
  /** Null for a revert on a host whose pages are not known. */
  url: string | null;
  closed: string;
  /** The outcome as the forge reports it. Nothing is inferred. */
  outcome: string;
  /** The words likeliest to give the reason, verbatim. Empty where nobody wrote any. */
  quote: string;
  /** The author of the quote. */
  author: string;
  role: SpeakerRole;
  /** Set where a revert's quote comes from a thread that it names. */
  quoted_from?: string;
  /** The changes merged since that are linked to the precedent, or are on the same subject. */
  later: LaterChange[];
}

export interface PrecedentQuery {
  /** The topic, and then any other names for it. */
  names: string[];
  commitUrl(id: string): string | null;
}

interface Candidate {
  summary: EntrySummary;
  score: number;
}

type Quotation = Pick<Precedent, 'quote' | 'author' | 'role' | 'quoted_from'>;

const MAX_PRECEDENTS = 5;
const MAX_CANDIDATES = 15;
const TITLE_LENGTH = 200;
const QUOTE_LENGTH = 600;
/** A match is weak if it scores under these shares of a sure match's score or the best match's. */
const WEAK = { ofSureMatch: 0.27, ofBestMatch: 0.5 };
/** A thread that a merge closed was done, and not turned down. It keeps this share of its score. */
const DONE_SHARE = 0.5;

/** Returns the precedents, best first. Weak matches are left out. */
export function findPrecedents(archive: TrackerArchive, query: PrecedentQuery): Precedent[] {
  const candidates = query.names
    .flatMap((name) => findCandidates(archive, name))
    .sort((a, b) => b.score - a.score);
  const summaries = new Map(candidates.map(({ summary }) => [summary.ref, summary]));
  return [...summaries.values()].slice(0, MAX_PRECEDENTS).flatMap((summary) => {
    if (summary.commit) return describeRevert(archive, summary, summary.commit, query);
    const thread = lookUpThread(archive, summary.ref);
    return thread ? describeThread(archive, summary, thread) : [];
  });
}

/**
 * Each score is a fraction of a sure match's score, so that scores for two names can be compared.
 */
function findCandidates(archive: TrackerArchive, name: string): Candidate[] {
  const { index, isMerged } = archive;
  const admits = (slot: number): boolean => !isMerged(slot);
  const hits = rank(index, name, { limit: MAX_CANDIDATES, admits, textOnly: true });
  const isUnknownTopic = isMostlyUnknown(index, name);
  const candidates = hits.flatMap(({ slot, certainty, matched }): Candidate[] => {
    const summary = index.readSummary(slot);
    const mayBeChance = summary.commit
      ? hasFewWordsInCommon(summary.title, matched, name)
      : isUnknownTopic && matched.length === 1;
    if (mayBeChance && measureTitleOverlap(index, summary.title, name) < SAME_SUBJECT_OVERLAP)
      return [];
    const standing = wasClosedByMerge(archive, summary) ? DONE_SHARE : 1;
    return [{ summary, score: certainty * standing }];
  });
  const best = Math.max(...candidates.map(({ score }) => score));
  return candidates.filter(
    ({ score }) => score >= Math.max(WEAK.ofSureMatch, best * WEAK.ofBestMatch),
  );
}

/** Reverts are so few that any word in one looks rare. So words in common are counted instead. */
function hasFewWordsInCommon(title: string, matched: string[], topic: string): boolean {
  const topicStems = listSubjectStems(topic);
  const inTitle = listSubjectStems(title).filter((stem) => topicStems.includes(stem));
  return inTitle.length < 2 && matched.length < Math.floor(topicStems.length / 2);
}

/**
 * Returns true if most of a topic's words appear in no thread. One word in common is then chance.
 */
function isMostlyUnknown(index: TermIndex, topic: string): boolean {
  const stems = listSubjectStems(topic);
  return stems.filter((stem) => index.postings(stem).length === 0).length > stems.length / 2;
}

function describeThread(archive: TrackerArchive, summary: EntrySummary, thread: Thread): Precedent {
  const { kind, title, url, author } = thread.head;
  const reason = pickReason(thread, archive.people) ?? { author, words: '' };
  return {
    kind,
    ref: thread.ref,
    title: excerpt(title, TITLE_LENGTH),
    url,
    closed: summary.closed,
    outcome: describeOutcome(thread.head),
    ...quoteRemark(archive, reason, thread),
    later: findLaterChanges(archive, summary, thread),
  };
}

function describeRevert(
  archive: TrackerArchive,
  summary: EntrySummary,
  commit: RevertCommit,
  { commitUrl }: PrecedentQuery,
): Precedent {
  return {
    kind: 'revert',
    ref: summary.ref,
    title: excerpt(summary.title, TITLE_LENGTH),
    url: commitUrl(commit.id),
    closed: summary.closed,
    outcome: 'reverted',
    ...quoteRevert(archive, summary, commit),
    later: findLaterChanges(archive, summary, null),
  };
}

/** A revert's message seldom says why. The pull request that it names often does. */
function quoteRevert(
  archive: TrackerArchive,
  { closed }: EntrySummary,
  commit: RevertCommit,
): Quotation {
  const threads = commit.threads.flatMap((ref) => lookUpThread(archive, ref) ?? []);
  const found = pickReasonForRevert(threads, closed, archive.people);
  if (!found || commit.words.length >= found.remark.words.length)
    return { quote: excerpt(commit.words, QUOTE_LENGTH), author: commit.author, role: 'author' };
  return { ...quoteRemark(archive, found.remark, found.thread), quoted_from: found.thread.ref };
}

function quoteRemark(
  { people }: TrackerArchive,
  { author, words }: Remark,
  thread: Thread,
): Quotation {
  return {
    quote: excerpt(words, QUOTE_LENGTH),
    author: author.login,
    role: getSpeakerRole(author, thread, people),
  };
}
