// Compares the rules in force before a change with those after it. Each rule that the change takes
// out of force is either explained by something that its author plainly meant, or is a lapse.
import { listNewAndOldPaths } from '../../../domain/change.js';
import { type Decision, followedName, formatLabel } from '../../../domain/decision.js';
import { UserError } from '../../../domain/errors.js';
import { isRuling } from '../../../domain/event.js';
import { foldDecision } from '../../../domain/fold.js';
import { byNumber } from '../../../domain/order.js';
import { isUnderAnyPath } from '../../../domain/places.js';
import { type Rule, ruleText } from '../../../domain/rule.js';
import { SETTINGS_FILE } from '../../../domain/settings.js';
import type { Subject } from '../../../enforce/subject.js';
import type { Range } from '../../../git/changes/range.js';
import type { Catalog } from '../../../project/catalog.js';
import type { Project } from '../../../project/project.js';
import { notify } from '../../../project/workspace.js';
import { excerpt, limitLines, pluralise, toOneLine } from '../../../prose/text.js';
import { createCoverageTest } from '../../../rules/coverage.js';
import { type EditedDocument, explainUnreadRule, readEditedDocuments } from './edited-documents.js';
import {
  type DecisionsAtCommit,
  listCurrentDecisions,
  listEnforced,
  readDecisionsAt,
} from './in-force.js';

export interface RemovedRule {
  decision: string;
  label: string;
  title: string;
  rule: string;
  /**
   * The decision's new status, or `amended`, `undone`, `purged` or `unfollowed`. For an ADR it can also be
   * `edited`, where the rule was deleted from the text or narrowed, or `deleted`.
   */
  how: string;
  /** The ADR whose edit did it. Null for a ruling or a setting. */
  document: string | null;
}

export interface RuleComparison {
  removed: RemovedRule[];
  /** Set where a rule lapses: it is still written, and would no longer be read or count. */
  refusal: UserError | null;
  /** The listed ADRs with rules that the change edits. */
  documents: EditedDocument[];
}

interface Ends {
  before: DecisionsAtCommit;
  after: DecisionsAtCommit;
  /** The ids of the events that were made on the branch. */
  own: Set<string>;
  /** True if the branch takes back a ruling on this decision. */
  isUndone(id: string): boolean;
}

export const NO_DIFFERENCE: RuleComparison = { removed: [], refusal: null, documents: [] };

const MAX_LAPSES_NAMED = 10;

export async function compareRulesInForce(
  project: Project,
  catalog: Catalog,
  { range, subject, own }: { range: Range; subject: Subject; own: Set<string> },
): Promise<RuleComparison> {
  const fork = range.forks[0] ?? range.base;
  const ends = await readEnds(project, catalog, { fork, tip: range.tip, subject, own });
  if (!ends) return NO_DIFFERENCE;
  const documents = await readEditedDocuments(
    project.repo,
    subject.changes,
    { commit: fork, adr: ends.before.settings.adr },
    { commit: range.tip, adr: ends.after.settings.adr },
  );
  const isKept = createCoverageTest(listEnforced(ends.after.decisions.values()));
  const removed: RemovedRule[] = [];
  const lapses: string[] = [];
  for (const { decision, document } of listFormerDecisions(project, ends, documents)) {
    if (isFollowedDifferently(project, ends, decision)) continue;
    const label = formatLabel(decision);
    for (const rule of decision.rules) {
      const isLost = !isKept({ rule, holder: decision });
      const meant = isLost ? findIntent(ends, decision, rule, document) : null;
      const unread = document && !isRuledOn(ends, decision) && explainUnreadRule(document, rule);
      const name = `${label} ${excerpt(ruleText(rule), 100)}`;
      if (unread) lapses.push(`${name}, in ${document.before.path}. ${unread}`);
      else if (meant)
        removed.push({
          decision: decision.id,
          label,
          title: decision.title,
          rule: ruleText(rule),
          ...meant,
        });
      else if (isLost) lapses.push(`${name}. ${explainLapseBySettings(ends, decision)}`);
    }
  }
  return { removed, refusal: lapses.length > 0 ? lapseError(lapses) : null, documents };
}

/** Null where nothing that the change does can affect which rules are in force. */
async function readEnds(
  project: Project,
  catalog: Catalog,
  { fork, tip, subject, own }: { fork: string; tip: string; subject: Subject; own: Set<string> },
): Promise<Ends | null> {
  const changed = new Set(listNewAndOldPaths(subject.changes));
  const watched = [SETTINGS_FILE, ...project.settings.adr, ...project.rulingFolders];
  const isFileChanged = [...changed].some((path) => isUnderAnyPath(path, watched));
  // The log belongs to no commit, so at both ends it holds whatever was ruled in it from the branch.
  const ruledInLog =
    project.rulings.logRulingsCount && own.size > 0 ? catalog.findHolders([...own]) : [];
  if (!isFileChanged && ruledInLog.length === 0) return null;
  const readAt = (commit: string): Promise<DecisionsAtCommit> | DecisionsAtCommit =>
    isFileChanged
      ? readDecisionsAt(project, catalog, commit, changed)
      : listCurrentDecisions(project, catalog);
  const before = await readAt(fork);
  const after = await readAt(tip);
  for (const id of ruledInLog) {
    const decision = foldDecision(catalog.getEvents(id).filter((logged) => !own.has(logged.id)));
    if (decision) before.decisions.set(id, decision);
    else if (followedName(id) === null) before.decisions.delete(id);
  }
  const earlier = new Set(before.rulingsInFiles);
  const added = after.rulingsInFiles.filter((id) => !earlier.has(id));
  const made = new Set([...own, ...added]);
  const isUndone = (decision: string): boolean =>
    catalog
      .getEvents(decision)
      .some(({ id, event, counts }) => counts && isRuling(event) && event.undoes && made.has(id));
  return { before, after, own: made, isUndone };
}

/**
 * Lists the decisions that were enforced before the change. A record that only repeats an edited ADR
 * is given that ADR's earlier text, because the log may have read a later one since.
 */
function listFormerDecisions(
  { log }: Project,
  { before }: Ends,
  documents: EditedDocument[],
): { decision: Decision; document: EditedDocument | undefined }[] {
  const byPath = new Map(documents.map((document) => [document.before.path, document]));
  const all = [...before.decisions.values()].sort(byNumber).map((decision) => {
    const isOwn = followedName(decision.id) === null;
    const document = isOwn ? byPath.get(decision.source?.path ?? '') : undefined;
    const isOnlyImported = decision.ruling?.type === 'imported' && log.trust.reviewers.length === 0;
    if (!document || !isOnlyImported) return { decision, document };
    const { status, rules, paths } = document.before;
    return { decision: { ...decision, status: status ?? decision.status, rules, paths }, document };
  });
  return all.filter(({ decision }) => listEnforced([decision]).length > 0);
}

function isRuledOn({ after, own }: Ends, { id }: Decision): boolean {
  const ruling = after.decisions.get(id)?.ruling;
  return Boolean(ruling?.by && own.has(ruling.event));
}

/** Returns what the change plainly does to take a rule out of force, or null if it does no such thing. */
function findIntent(
  ends: Ends,
  decision: Decision,
  rule: Rule,
  document: EditedDocument | undefined,
): Pick<RemovedRule, 'how' | 'document'> | null {
  const next = ends.after.decisions.get(decision.id);
  if (followedName(decision.id) !== null) return { how: 'unfollowed', document: null };
  if (isRuledOn(ends, decision))
    return { how: next?.status === 'accepted' ? 'amended' : `${next?.status}`, document: null };
  // A decision that is a proposal again has no ruling to show what happened.
  if (next?.status === 'proposed' && ends.isUndone(decision.id))
    return { how: 'undone', document: null };
  if (document) {
    const { before, after } = document;
    if (!after?.status) return { how: 'deleted', document: before.path };
    if (after.status !== 'accepted') return { how: after.status, document: after.path };
    if (!createCoverageTest([after])({ rule, holder: before }))
      return { how: 'edited', document: after.path };
  }
  if (next?.status === 'superseded') return { how: 'superseded', document: null };
  return next ? null : { how: 'purged', document: null };
}

/** The rules at a new pin or address have not been fetched, so they cannot be compared. */
function isFollowedDifferently(
  { workspace }: Project,
  { before, after }: Ends,
  { id }: Decision,
): boolean {
  const name = followedName(id);
  const [was, will] = [before, after].map(({ settings }) =>
    settings.follow.find((followed) => followed.name === name),
  );
  if (!was || !will?.binding || (was.pin === will.pin && was.url === will.url)) return false;
  notify(workspace, {
    message: `This change follows ${name} at another commit or address, which may have fewer rules.`,
    hint: 'They were not compared.',
  });
  return true;
}

function explainLapseBySettings({ before, after }: Ends, { source }: Decision): string {
  const isUnlisted =
    source &&
    isUnderAnyPath(source.path, before.settings.adr) &&
    !isUnderAnyPath(source.path, after.settings.adr);
  if (isUnlisted) return `${source.path} is no longer under the \`adr\` list of ${SETTINGS_FILE}.`;
  return after.settings.reviewers.length > 0
    ? 'No listed reviewer has signed its ruling. One of them can, with `git decide reviewers sign`.'
    : 'The ruling that put it in force would no longer count.';
}

function lapseError(lapses: string[]): UserError {
  const lines = limitLines(lapses.map(toOneLine), MAX_LAPSES_NAMED).join('\n  ');
  const count = pluralise(lapses.length, 'rule');
  return new UserError(
    'bad-rule',
    `After this change, ${count} would still be written, but no longer be read or count:\n  ${lines}`,
    {
      hint: 'If that was a mistake, correct it. To end a rule on purpose, delete its line, give its ADR the status Deprecated, or run `git decide deprecate`.',
    },
  );
}
