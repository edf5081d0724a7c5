import type { AgentCommand, CommitMessage, FileChange, Tree } from '../domain/change.js';
import {
  type Decision,
  isWaiverActive,
  type RejectedOption,
  type Waiver,
} from '../domain/decision.js';
import { exceedsBytes, LIMITS, sizeText } from '../domain/limits.js';
import { compareText } from '../domain/order.js';
import { type Level, type RuleKind, ruleText } from '../domain/rule.js';
import { listRuleLimits } from '../prose/wording.js';
import { distinctBy } from '../system/lists.js';
import type {
  AppliedRule,
  ChangedFile,
  Directive,
  Occasion,
  Offence,
} from './directives/directive.js';
import { forbidCommand } from './directives/forbid-command.js';
import { forbidLiteral } from './directives/forbid-literal.js';
import { forbidPath } from './directives/forbid-path.js';
import { forbidPattern } from './directives/forbid-pattern.js';
import { isDecisionDocument } from './documents.js';
import { FileVersion } from './engine/file-version.js';
import { findMatchingGlob } from './glob.js';
import { listOptionsWithoutRule } from './options.js';
import { isCoveredByRule, listIncludedGlobs } from './scope.js';
import type { Unchecked } from './unchecked.js';

/** What the engine needs to know of a decision. */
type EnforcedDecision = Pick<
  Decision,
  'id' | 'paths' | 'rules' | 'rejected' | 'chosen' | 'waivers'
>;

type RuleToApply = Pick<AppliedRule, 'rule' | 'named'>;

export interface Breach extends Offence {
  /** The decision's id. */
  decision: string;
  /** The rule, in its short form. */
  rule: string;
  /** Describes what the rule allows although its short form seems to forbid it. */
  limits?: string[];
  level: Level;
  /** Set when no rule was written, and the change introduces this rejected option. */
  option?: RejectedOption;
  /**
   * The waiver that allows the breach or, on a violation, a waiver that has expired or was revoked.
   */
  waiver?: Waiver;
}

export interface Enforcement {
  violations: Breach[];
  waived: Breach[];
  unchecked: Unchecked[];
}

export interface EnforcementInput {
  changes: FileChange[];
  /** Every decision listed here is enforced, whatever its status. */
  decisions: EnforcedDecision[];
  /** The date, as YYYY-MM-DD. */
  today: string;
  tree: Tree;
  /** Files and folders that hold decision documents, beyond the usual ones. */
  documents?: string[];
  /**
   * If true, the whole tree is checked: a required file is missing even if no change removed it.
   */
  whole?: boolean;
  commands?: AgentCommand[];
  /** Returns the messages of the commits that are judged. Called only if a rule needs them. */
  messages?: () => CommitMessage[];
  /** `finished` by default. */
  occasion?: Occasion;
  /**
   * Returns the paths that earlier steps of the same work changed. Called only if a rule needs
   * them.
   */
  alongside?: () => string[];
}

// These directives need no language or manifest reader. Those readers are half of all the code that
// a hook could load.
const LIGHT_DIRECTIVES: Partial<Record<RuleKind, Directive>> = {
  FORBID_LITERAL: forbidLiteral,
  FORBID_PATTERN: forbidPattern,
  FORBID_PATH: forbidPath,
  FORBID_COMMAND: forbidCommand,
};

/** Returns what a change introduces that breaks the decisions' rules or uses a rejected option. */
export async function enforce(input: EnforcementInput): Promise<Enforcement> {
  const { decisions, today, tree, whole = false } = input;
  const { commands = [], messages = () => [], occasion = 'finished', alongside = () => [] } = input;
  const changes = input.changes.map(applySizeLimit);
  const files = changes.map((change) => toChangedFile(change, input));
  const unchecked = new Map<string, Unchecked>();
  const skip = (file: Unchecked): void => void unchecked.set(file.path, file);
  for (const change of changes) (await reportUnreadFile(change)).forEach(skip);
  const breaches: Breach[] = [];
  for (const decision of decisions) {
    const activeWaivers = decision.waivers.filter((waiver) => isWaiverActive(waiver, today));
    const isWaived = async (path: string): Promise<boolean> =>
      !!(await findWaiver(activeWaivers, path));
    for (const toApply of listRulesToApply(decision)) {
      const { rule } = toApply;
      const directive = await loadDirective(rule.kind);
      const offences = await directive.findOffences({
        ...toApply,
        included: listIncludedGlobs(rule, decision),
        covers: (path) => isCoveredByRule(rule, decision, path),
        files,
        commands,
        messages,
        occasion,
        alongside,
        tree,
        whole,
        isWaived,
        skip,
      });
      for (const offence of distinctBy(
        offences,
        ({ line, path, commit }) => `${line} ${path} ${commit}`,
      )) {
        const waiver = await findWaiver([...decision.waivers, ...activeWaivers], offence.path);
        breaches.push({ decision: decision.id, ...toBreach(toApply, offence, waiver) });
      }
    }
  }
  breaches.sort((a, b) => compareText(a.path, b.path) || a.line - b.line);
  const isAllowed = ({ waiver }: Breach): boolean => !!waiver && isWaiverActive(waiver, today);
  return {
    violations: breaches.filter((breach) => !isAllowed(breach)),
    waived: breaches.filter(isAllowed),
    unchecked: [...unchecked.values()],
  };
}

async function loadDirective(kind: RuleKind): Promise<Directive> {
  const light = LIGHT_DIRECTIVES[kind];
  if (light) return light;
  const { DIRECTIVES } = await import('./directives.js');
  return DIRECTIVES[kind];
}

/**
 * Returns a decision's rules, then a warning rule for each rejected option that could be a package.
 */
function listRulesToApply(decision: EnforcedDecision): RuleToApply[] {
  const implied = listOptionsWithoutRule(decision).map(
    (named): RuleToApply => ({
      rule: { kind: 'FORBID_DEPENDENCY', value: named.names[0] ?? '', level: 'warn' },
      named,
    }),
  );
  return [...decision.rules.map((rule) => ({ rule })), ...implied];
}

function toChangedFile(
  change: FileChange,
  { tree, documents = [] }: EnforcementInput,
): ChangedFile {
  const { path, from = path, before, after, merged = [] } = change;
  const isDocument = isDecisionDocument(path, documents);
  const excerpts = new Map<string, FileVersion | null>();
  const toVersion = (name: string, text: string) => new FileVersion(name, text, tree, excerpts);
  const earlier = [
    ...(before === null ? [] : [toVersion(from, before)]),
    ...merged.map((text) => toVersion(path, text)),
  ];
  return { change, isDocument, earlier, after: after ? toVersion(path, after) : null };
}

function applySizeLimit(change: FileChange): FileChange {
  const isOver = change.after !== null && exceedsBytes(change.after, LIMITS.sourceBytes);
  return isOver ? { ...change, after: '', opaque: 'too-large' } : change;
}

async function reportUnreadFile({ path, opaque, encoding }: FileChange): Promise<Unchecked[]> {
  if (opaque === 'too-large') {
    return [
      { path, cause: opaque, why: `it is over the limit of ${sizeText(LIMITS.sourceBytes)}` },
    ];
  }
  if (opaque === 'binary') {
    const { isNamedAsText } = await import('./engine/text-files.js');
    const mayBeText = encoding === 'doubtful' || isNamedAsText(path);
    return mayBeText ? [{ path, cause: 'syntax', why: 'it holds binary data' }] : [];
  }
  const why = 'it starts like UTF-16, but may be in another encoding';
  return encoding === 'doubtful' ? [{ path, cause: 'syntax', why }] : [];
}

/** Returns the last of `waivers` that covers `path`. */
async function findWaiver(waivers: Waiver[], path: string): Promise<Waiver | undefined> {
  for (const waiver of waivers.toReversed()) {
    if (await findMatchingGlob(waiver.paths, path)) return waiver;
  }
  return undefined;
}

function toBreach(
  { rule, named }: RuleToApply,
  offence: Offence,
  waiver?: Waiver,
): Omit<Breach, 'decision'> {
  const limits = listRuleLimits(rule);
  return {
    rule: ruleText(rule),
    ...(limits.length > 0 && { limits }),
    ...offence,
    level: offence.level ?? rule.level ?? 'block',
    ...(named && { option: named.option }),
    ...(waiver && { waiver }),
  };
}
