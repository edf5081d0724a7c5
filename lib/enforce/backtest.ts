import type { Decision } from '../domain/decision.js';
import { isMessageRule, type Rule } from '../domain/rule.js';
import { readChanges } from '../git/changes/contents.js';
import { type Edit, listDiskFilesAsEdits } from '../git/changes/edits.js';
import { type ChangedCommit, readRecentCommits } from '../git/changes/history.js';
import { createMessageReader } from '../git/changes/messages.js';
import { openCommitTree, openDiskTree } from '../git/changes/trees.js';
import type { Catalog } from '../project/catalog.js';
import type { Project } from '../project/project.js';
import { canUnchangedFileBreak, isAgentOnlyRule, isRuleAffectedBy } from '../rules/scope.js';
import type { Unchecked } from '../rules/unchecked.js';
import type { Violation } from './report.js';
import { findStandingViolations } from './standing.js';
import { guardSubjectWithCatalog } from './subject.js';

const EDITS_AT_ONCE = 500;
/** Their ids must fit on one command line. */
const COMMITS_AT_ONCE = 250;

type ReplayedCommit = Backtest['blocked'][number] & { hasUnchecked: boolean };

export interface Backtest {
  /** Where the decision's rules are broken today. */
  standing: Violation[];
  unchecked: Unchecked[];
  /** The commits that broke the rules, newest first. A `warn` rule would not have stopped them. */
  blocked: { commit: string; subject: string; violations: Violation[] }[];
  commits_checked: number;
  /** The checked commits that have a file which could not be checked. */
  commits_unchecked: string[];
  /** How many of today's files were still unread, if time ran out. */
  files_left?: number;
}

/**
 * Returns what the rules of `decision` would block, whatever its status. With `limitMs`, it reads
 * as much as it can in that time.
 */
export async function backtest(
  project: Project,
  decision: Decision,
  commits = 200,
  limitMs = Number.POSITIVE_INFINITY,
): Promise<Backtest> {
  if (decision.rules.every(isAgentOnlyRule))
    return { standing: [], unchecked: [], blocked: [], commits_checked: 0, commits_unchecked: [] };
  const ruled = { ...decision, rejected: [] };
  const halfway = performance.now() + limitMs / 2;
  const until = performance.now() + limitMs;
  const history = readRecentCommits(project.repo, commits);
  const runBacktest = async (catalog: Catalog): Promise<Backtest> => {
    const edits = await filterCoveredEdits(ruled, listDiskFilesAsEdits(project.repo));
    const today = await findStandingViolations(project, catalog, [ruled], edits, halfway);
    const { violations, unchecked, files_checked } = today;
    const left = performance.now() > halfway ? edits.length - files_checked : 0;
    const replayed: ReplayedCommit[] = [];
    for await (const batch of batchCommits(ruled, history)) {
      if (performance.now() > until) break;
      project.workspace.progress(`Replaying commit ${replayed.length + 1} of ${history.length}`);
      replayed.push(...(await replayBatch(project, catalog, ruled, batch, until)));
    }
    return {
      standing: violations,
      unchecked,
      blocked: replayed.flatMap(({ hasUnchecked: _, ...result }) =>
        result.violations.length > 0 ? result : [],
      ),
      commits_checked: replayed.length,
      ...(left > 0 && { files_left: left }),
      commits_unchecked: replayed
        .filter(({ hasUnchecked }) => hasUnchecked)
        .map(({ commit }) => commit),
    };
  };
  return project.read(runBacktest);
}

/**
 * Yields the commits in batches that are read at once. Each commit keeps only the edits that the
 * rules cover.
 */
async function* batchCommits(
  decision: Decision,
  history: ChangedCommit[],
): AsyncGenerator<ChangedCommit[]> {
  let batch: ChangedCommit[] = [];
  for (const commit of history) {
    batch.push({ ...commit, edits: await filterCoveredEdits(decision, commit.edits) });
    const editCount = batch.flatMap(({ edits }) => edits).length;
    if (editCount < EDITS_AT_ONCE && batch.length < COMMITS_AT_ONCE) continue;
    yield batch;
    batch = [];
  }
  yield batch;
}

async function replayBatch(
  project: Project,
  catalog: Catalog,
  decision: Decision,
  batch: ChangedCommit[],
  until: number,
): Promise<ReplayedCommit[]> {
  const { repo } = project;
  const changes = readChanges(
    repo,
    batch.flatMap(({ edits }) => edits),
  );
  // Aliases are read as they are today, which spares several runs of git for each commit.
  const { read } = openDiskTree(repo);
  const readMessages = createMessageReader(repo, ['--no-walk', ...batch.map((one) => one.commit)]);
  const replayed: ReplayedCommit[] = [];
  for (const { commit, subject, edits } of batch) {
    if (performance.now() > until) break;
    const tree = { ...openCommitTree(repo, commit), read };
    const messages = () => readMessages().filter((message) => message.commit === commit);
    const own = { changes: changes.splice(0, edits.length), messages, tree, decisions: [decision] };
    const judged = { ...own, base: `${commit}^` };
    const { violations, unchecked } = await guardSubjectWithCatalog(project, catalog, judged);
    replayed.push({ commit, subject, violations, hasUnchecked: unchecked.length > 0 });
  }
  return replayed;
}

/** Keeps the edits that could break or satisfy one of the decision's rules. */
export async function filterCoveredEdits(decision: Decision, edits: Edit[]): Promise<Edit[]> {
  const isCovered = async ({ path, from = path }: Edit): Promise<boolean> => {
    const answers = decision.rules.flatMap((rule) =>
      [path, from].map((file) => isRuleAffectedBy(rule, decision, file)),
    );
    return (await Promise.all(answers)).includes(true);
  };
  const kept = await Promise.all(edits.map(isCovered));
  return edits.filter((_, index) => kept[index]);
}

export function listBacktestCaveats(rule: Rule, files?: number): string[] {
  if (isAgentOnlyRule(rule))
    return [
      `It applies only to an agent's ${rule.by ? 'own edits' : 'shell'}, so no file or commit can show what it stops.`,
    ];
  if (isMessageRule(rule)) {
    const hasAnchor = /^(?!\(\?\w*m).*(?:(?<![[\\])\^|(?<!\\)\$)/.test(rule.value);
    const anchors =
      'Its ^ and $ are the ends of the whole message. With (?m), they are those of a line.';
    return ['It reads commit messages, and no file.', ...(hasAnchor ? [anchors] : [])];
  }
  return [
    ...(files === 0 ? ['No file is in its paths today.'] : []),
    ...(canUnchangedFileBreak(rule) ? [] : ['Only a change can break it, so no file does today.']),
    ...(rule.kind === 'REQUIRE_CHANGE'
      ? ['Each commit was judged alone. The guard judges a whole branch, and may pass these.']
      : []),
  ];
}
