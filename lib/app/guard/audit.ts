import {
  type Decision,
  followedName,
  formatLabel,
  isWaiverActive,
  type Waiver,
} from '../../domain/decision.js';
import { byNumber } from '../../domain/order.js';
import { ruleText } from '../../domain/rule.js';
import { type Backtest, backtest } from '../../enforce/backtest.js';
import { type SurveyedDecision, surveyRules } from '../../enforce/proof/survey.js';
import type { GuardReport } from '../../enforce/report.js';
import { findStandingViolations } from '../../enforce/standing.js';
import { suggestRules } from '../../enforce/suggest-rules.js';
import { readFromDisk } from '../../git/changes/disk.js';
import type { Catalog } from '../../project/catalog.js';
import { findDecision } from '../../project/find-decision.js';
import type { Project } from '../../project/project.js';
import { today, type Workspace } from '../../project/workspace.js';
import { isDocumentFile } from '../../prose/markups.js';
import { formatRuleWithLimits } from '../../prose/wording.js';
import { canUnchangedFileBreak, isAgentOnlyRule } from '../../rules/scope.js';
import { sha256 } from '../../system/hash.js';
import { openProject } from '../open/project.js';
import { findDrift, readLiveDecisions } from '../questions/drift.js';
import { countOldUses, type OldUses } from './old-uses.js';

/** The audit of one decision has no such limit. */
const OLD_USES_MS = 10_000;

export interface CitedDecision {
  decision: string;
  label: string;
  title: string;
}

type RuleFinding = CitedDecision & { rule: string; why: string };

export interface Audit extends GuardReport {
  /** Decisions with at least one rule that can fire in this repository, and those rules. */
  enforced: (CitedDecision & { rules: string[] })[];
  /** The rules that no commit or CI job can check. */
  agent_only: (CitedDecision & { rule: string })[];
  advice: CitedDecision[];
  /** The decisions whose rules are broken today, or were when they were accepted. */
  old_uses: (CitedDecision & OldUses)[];
  /**
   * Rules that cannot fire at present. With `partly`, one of its globs or spellings is at fault.
   */
  idle_rules: (RuleFinding & { hint?: string; partly?: boolean })[];
  /** Rules for which no breaking change could be built. They are still enforced. */
  unproved_rules: RuleFinding[];
  stale_waivers: (CitedDecision & { waiver: Waiver; state: 'expired' | 'unused' })[];
  stale_documents: (CitedDecision & { path: string; state: 'changed' | 'missing' })[];
  /** Each file or code name that a decision in force or a proposal prescribes, and the tree lacks. */
  drifted: (CitedDecision & { name: string })[];
  suggestions: (CitedDecision & { option: string; rule: string })[];
  /** Only in the audit of one decision. */
  backtest?: Backtest;
}

export interface AuditInput {
  /** Audit this decision alone, whatever its status, and backtest it. */
  id?: string | undefined;
  commits?: number | undefined;
}

export async function audit(
  workspace: Workspace,
  { id, commits }: AuditInput = {},
): Promise<Audit> {
  const project = await openProject(workspace);
  const runAudit = async (catalog: Catalog): Promise<Audit> => {
    const named = id === undefined ? undefined : findDecision(catalog, id);
    const inForce = (): Decision[] =>
      catalog.where('status', 'accepted', { followed: true }).filter(({ advisory }) => !advisory);
    const report = await findStandingViolations(project, catalog, named && [named]);
    const decisions = named ? [named] : inForce().sort(byNumber);
    const findings = await buildAudit(project, catalog, decisions, report);
    const until = performance.now() + (named ? Number.POSITIVE_INFINITY : OLD_USES_MS);
    const old_uses: Audit['old_uses'] = [];
    for (const decision of decisions) {
      const counts = await countOldUses(project, catalog, decision, report.violations, until);
      if (counts) old_uses.push({ ...toCited(decision), ...counts });
    }
    const drifted = findDrift(project, named ? [named] : readLiveDecisions(catalog)).flatMap(
      ({ decision, names }) => names.map((name) => ({ ...toCited(decision), name })),
    );
    return {
      ...findings,
      old_uses,
      drifted,
      ...(named && { backtest: await backtest(project, named, commits) }),
    };
  };
  return project.read(runAudit);
}

async function buildAudit(
  project: Project,
  catalog: Catalog,
  decisions: Decision[],
  report: GuardReport,
): Promise<Omit<Audit, 'drifted' | 'old_uses'>> {
  const collect = <T>(find: (decision: Decision) => T[]): (CitedDecision & T)[] =>
    decisions.flatMap((decision) =>
      find(decision).map((found) => ({ ...toCited(decision), ...found })),
    );
  const suggested = await suggestRules(project, catalog, decisions);
  const used = new Set(report.waived.map(({ waiver }) => waiver?.id));
  return {
    ...classifyRules(await surveyRules(project, decisions), report),
    agent_only: collect(({ rules }) =>
      rules.filter(isAgentOnlyRule).map((rule) => ({ rule: ruleText(rule) })),
    ),
    advice: decisions.filter(({ rules }) => rules.length === 0).map(toCited),
    ...report,
    stale_waivers: collect((decision) =>
      findStaleWaivers(decision, used, today(project.workspace)),
    ),
    stale_documents: collect((decision) => findStaleDocument(project, decision)),
    suggestions: collect((decision) => suggested.get(decision) ?? []).map((found) => ({
      ...found,
      rule: ruleText(found.rule),
    })),
  };
}

type RuleFindings = Pick<Audit, 'enforced' | 'idle_rules' | 'unproved_rules'>;

function classifyRules(
  surveyed: SurveyedDecision[],
  { violations, waived }: GuardReport,
): RuleFindings {
  const found: RuleFindings = { enforced: [], idle_rules: [], unproved_rules: [] };
  const fired = new Set(
    [...violations, ...waived].map((violation) => `${violation.decision} ${violation.rule}`),
  );
  for (const { decision, proofs, leftOut } of surveyed) {
    const entry = (rule: string, why: string): RuleFinding => ({ ...toCited(decision), rule, why });
    const rules: string[] = [];
    for (const { rule, proof, idleParts } of proofs) {
      const terms = formatRuleWithLimits(rule);
      // A rule that is broken somewhere today needs no other proof that it can fire.
      const hasFired = proof.state !== 'wrong' && fired.has(`${decision.id} ${ruleText(rule)}`);
      if (proof.state === 'fires' || proof.state === 'flawed' || hasFired) rules.push(terms);
      else if (proof.state === 'unproved') found.unproved_rules.push(entry(terms, proof.why));
      else found.idle_rules.push({ ...entry(terms, proof.why), hint: proof.hint });
      found.idle_rules.push(...idleParts.map((why) => ({ ...entry(terms, why), partly: true })));
    }
    found.idle_rules.push(
      ...leftOut.map((line) => entry(line, 'it is kept as prose, and is no rule')),
    );
    if (rules.length > 0) found.enforced.push({ ...toCited(decision), rules });
  }
  return found;
}

function findStaleWaivers(
  { waivers, rules }: Decision,
  used: Set<string | undefined>,
  day: string,
): { waiver: Waiver; state: 'expired' | 'unused' }[] {
  // The files alone cannot show whether a rule about changes or commands needs a waiver.
  const mayBeNeeded = (waiver: Waiver): boolean =>
    isWaiverActive(waiver, day) && !rules.every(canUnchangedFileBreak);
  return waivers
    .filter(({ change }) => !change)
    .filter((waiver) => !waiver.revoked && !used.has(waiver.id) && !mayBeNeeded(waiver))
    .map((waiver) => ({ waiver, state: isWaiverActive(waiver, day) ? 'unused' : 'expired' }));
}

function findStaleDocument(
  { repo }: Project,
  { id, source, imports }: Decision,
): { path: string; state: 'changed' | 'missing' }[] {
  if (source === null || followedName(id) !== null || !isDocumentFile(source.path)) return [];
  const text = readFromDisk(repo, source.path)?.text;
  if (text === undefined) return [{ path: source.path, state: 'missing' }];
  const current = sha256(text);
  return imports.some(({ hash }) => hash === current)
    ? []
    : [{ path: source.path, state: 'changed' }];
}

function toCited(decision: Decision): CitedDecision {
  return { decision: decision.id, label: formatLabel(decision), title: decision.title };
}
