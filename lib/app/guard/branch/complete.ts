// The steps of checking a range that come after the rules in force have been run.
import type { Decision } from '../../../domain/decision.js';
import type { UserError } from '../../../domain/errors.js';
import { type GuardReport, joinReports } from '../../../enforce/report.js';
import { guardSubjectWithCatalog, type Subject } from '../../../enforce/subject.js';
import type { Range } from '../../../git/changes/range.js';
import type { FileNotice } from '../../../importers/entry.js';
import type { Catalog } from '../../../project/catalog.js';
import type { Project } from '../../../project/project.js';
import { createCoverageTest } from '../../../rules/coverage.js';
import { checkMergedRules } from '../../../rulings/adrs/merged-rules.js';
import { type BranchAccount, buildBranchAccount } from './account.js';
import type { EditedDocument } from './edited-documents.js';
import { traceEventOrigins } from './origins.js';
import { compareRulesInForce, NO_DIFFERENCE } from './removed.js';

export interface CheckedRange {
  range: Range;
  subject: Subject;
  report: GuardReport;
  /** The merged ADRs that have a rule which cannot be read. */
  broken: FileNotice[];
  /** False where the change is refused already, for breaking the settings or an ADR. */
  isSound: boolean;
}

export interface RangeResult {
  report: GuardReport & Partial<BranchAccount>;
  /** Set where the change would let a rule lapse. */
  lapse?: UserError | null;
}

export async function completeRangeReport(
  project: Project,
  catalog: Catalog,
  { range, subject, report: found, broken, isSound }: CheckedRange,
): Promise<RangeResult> {
  const origins = await traceEventOrigins(project, catalog, range);
  const { removed, refusal, documents } = isSound
    ? await compareRulesInForce(project, catalog, { range, subject, own: origins.own })
    : NO_DIFFERENCE;
  const { missing, lapsed } = await checkMergedRules(project, catalog);
  const decisions = missing.flatMap((record) => dropRulesEndedByChange(record, documents));
  const late = await guardSubjectWithCatalog(project, catalog, { ...subject, decisions });
  // A change that mends such a document must be able to pass.
  const isUntouched = (notice: FileNotice): boolean =>
    !subject.changes.some(({ path, from }) => notice.path === path || notice.path === from);
  const report = {
    ...joinReports([found, late]),
    incomplete: [
      ...found.incomplete,
      ...broken
        .filter(isUntouched)
        .map(
          ({ path, message }) =>
            `${path} is merged, and has a rule that cannot be read. ${message}`,
        ),
      ...lapsed.filter(isUntouched).map(({ path, message }) => `${path} is merged. ${message}`),
    ],
    rules_checked: found.rules_checked + late.rules_checked,
    files_checked: found.files_checked,
    messages_checked: found.messages_checked ?? late.messages_checked,
  };
  const account = await buildBranchAccount(project, catalog, { origins, subject, report });
  return { report: { ...report, ...account, removed_rules: removed }, lapse: refusal };
}

/** A branch that has imported its own edit of an ADR does not answer to the rules which that edit ends. */
function dropRulesEndedByChange(record: Decision, documents: EditedDocument[]): Decision[] {
  const document = documents.find(({ before }) => before.path === record.source?.path);
  if (!document) return [record];
  const { before, after } = document;
  const wasStated = createCoverageTest([before]);
  const isStated = createCoverageTest(after?.status === 'accepted' ? [after] : []);
  const rules = record.rules.filter(
    (rule) => !wasStated({ rule, holder: record }) || isStated({ rule, holder: record }),
  );
  return [{ ...record, rules }];
}
