// Finds dependencies that were replaced or dropped, and that have not come back.
import type { Rule } from '../domain/rule.js';
import { excerpt, formatNameList } from '../prose/text.js';
import { groupBy } from '../system/lists.js';
import { type CommitMessage, readMessage } from './history/message.js';
import {
  getShortName,
  type NamedPackage,
  packageKey,
  type Removal,
  type RemovedPackage,
} from './history/removal.js';
import type { Lead } from './lead.js';

/** Packages that one commit removed, with the same successors and the same degree of confidence. */
export interface Departure {
  removal: Removal;
  message: CommitMessage;
  packages: RemovedPackage[];
  /** The packages that the commit added, and that its message names as taking their place. */
  successors: NamedPackage[];
  confidence: Lead['confidence'];
}

interface ScoredRemoval extends Omit<Departure, 'packages' | 'confidence'> {
  pkg: RemovedPackage;
  score: number;
}

const SCORE_IGNORED = 0;
const SCORE_DOUBTFUL = 1;
const SCORE_NAMED = 2;
const SCORE_CLEAR = 3;
const TYPE_STUB = /^@types\/|^types-|-stubs$/;
// A commit that removes more packages than this is rebuilding something, not rejecting each
// package.
const MAX_REMOVED = 12;
// A message that matches more packages than this is about a family of them, and needs reading.
const MAX_NAMED = 5;

/**
 * For each package that `isGone`, finds the commit that best explains the removal. `removals` are
 * newest first.
 */
export function findDepartures(
  removals: Removal[],
  isGone: (pkg: NamedPackage) => boolean,
): Departure[] {
  const best = new Map<string, ScoredRemoval>();
  for (const removal of removals) {
    const gone = removal.removed.filter(isGone);
    if (gone.length === 0) continue;
    const message = readMessage(removal.message, removal.merge);
    for (const pkg of gone) {
      const successors = findSuccessors(removal, message, pkg);
      const score = scoreRemoval({ pkg, removal, message, successors });
      if (score > (best.get(packageKey(pkg))?.score ?? SCORE_IGNORED))
        best.set(packageKey(pkg), { pkg, removal, message, successors, score });
    }
  }
  const groups = groupBy(
    [...best.values()],
    ({ removal, successors, score }) =>
      `${removal.commit} ${score === SCORE_CLEAR && successors.map(packageKey)}`,
  );
  return [...groups.values()].map((group) => {
    const [{ removal, message, successors: named, score }] = group;
    const successors = score >= SCORE_NAMED ? named : [];
    const packages = group.map(({ pkg }) => pkg);
    const isClear = score === SCORE_CLEAR && packages.length <= MAX_NAMED;
    return { removal, message, packages, successors, confidence: isClear ? 'high' : 'low' };
  });
}

function scoreRemoval({ pkg, removal, message, successors }: Omit<ScoredRemoval, 'score'>): number {
  const inSubject = message.stanceInSubject(pkg);
  const inBody = message.stanceInBody(pkg);
  const hasSuccessor = successors.length > 0;
  const isChore = message.isChore && !(inBody === 'against' && hasSuccessor);
  if (TYPE_STUB.test(pkg.identity) || isChore) return inSubject ? SCORE_DOUBTFUL : SCORE_IGNORED;
  const removed = removal.removed.filter(({ identity }) => !TYPE_STUB.test(identity));
  const isSwap = removed.length === 1 && removal.added.length > 0;
  const isClear =
    (inSubject === 'against' && (removal.editsCode || hasSuccessor || isSwap)) ||
    (inBody === 'against' && (hasSuccessor || (removal.editsCode && message.adoptsSomething))) ||
    (removed.length === 1 && successors.some(message.isAdopted));
  // A package that only moved to another name was not rejected.
  if (isClear && !removal.added.some((candidate) => getShortName(candidate) === getShortName(pkg)))
    return SCORE_CLEAR;
  if (inSubject || inBody) return SCORE_NAMED;
  return removed.length > MAX_REMOVED ? SCORE_IGNORED : SCORE_DOUBTFUL;
}

/** A sentence of the body that swaps `pkg` for something says more than the subject does. */
function findSuccessors(
  { added }: Removal,
  message: CommitMessage,
  pkg: NamedPackage,
): NamedPackage[] {
  const candidates = added.filter(
    (candidate) => candidate.ecosystem === pkg.ecosystem && !TYPE_STUB.test(candidate.identity),
  );
  const inSubject = candidates.filter((candidate) => message.stanceInSubject(candidate) === 'for');
  return message.findSwappedIn(pkg, candidates) ?? inSubject;
}

/** `isDeclared` tests whether the current manifests declare a package. */
export function buildHistoryLead(
  { removal, message, packages, successors, confidence }: Departure,
  isDeclared: (pkg: NamedPackage) => boolean,
): Lead {
  const formatNames = (list: NamedPackage[]): string =>
    formatNameList([...new Set(list.map(({ name }) => name))], 3);
  const [{ path, line }] = packages as [RemovedPackage];
  const old = formatNames(packages);
  const current = formatNames(successors.filter(isDeclared));
  const gone = formatNames(successors.filter((pkg) => !isDeclared(pkg)));
  const { commit, date } = removal;
  const explain = (pkg: NamedPackage): string =>
    message.findReason(pkg) || `${message.subject} (${commit.slice(0, 9)}, ${date})`;
  return {
    source: 'history',
    confidence,
    title: excerpt(current ? `Use ${current}, not ${old}` : `Do without ${old}`, 150),
    chosen: current || (gone ? `No ${old}` : message.subject),
    rejected: packages.map((pkg) => ({ option: pkg.name, why: explain(pkg) })),
    rules: packages.map(
      ({ name }): Rule => ({ kind: 'FORBID_DEPENDENCY', value: name, level: 'warn' }),
    ),
    paths: [],
    caveats: gone ? [`${gone} took its place, and has since been removed too.`] : [],
    evidence: [{ source: path, line, commit, quote: removal.message.split('\n', 1)[0] ?? '' }],
    date,
  };
}
