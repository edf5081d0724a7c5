// Describes a decision's rules and waivers for a reader who has never seen a directive.
import { type Decision, isInForce, type Waiver, type WaiverState } from '../../domain/decision.js';
import {
  EXAMPLE_SIDES,
  getBanType,
  isMessageRule,
  type Rule,
  type RuleKind,
} from '../../domain/rule.js';
import { capitalise } from '../../prose/text.js';
import {
  authorText,
  exampleText,
  formatWaiverEnd,
  formatWaiverScope,
  listRuleLimits,
} from '../../prose/wording.js';
import { listIncludedGlobs } from '../../rules/scope.js';
import { type Fragment, type Html, html } from '../html.js';
import type { SiteData } from '../site.js';
import { renderCodeList, renderDay, renderInlineText } from './parts.js';

const DIRECTIVE_PHRASES: Record<RuleKind, string> = {
  FORBID_IMPORT: 'Do not import',
  FORBID_DEPENDENCY: 'Do not depend on',
  FORBID_LITERAL: 'Do not write',
  FORBID_PATTERN: 'Do not write text that matches',
  FORBID_PATH: 'Do not add or change files at',
  REQUIRE_PATH: 'Keep a file at',
  FORBID_CODE: 'Do not write code shaped like',
  FORBID_COMMAND: 'Agents do not run',
  REQUIRE_CHANGE: 'A change must also change',
  REQUIRE_PATTERN: 'Each file must match',
  REQUIRE_LAYERS: 'Keep to the layers',
  REQUIRE_NAME: 'Name each new file in the style',
  FORBID_MESSAGE: 'No commit message may match',
  REQUIRE_MESSAGE: 'Each commit message must match',
};

const ENDED_WAIVER_LABELS: Record<Exclude<WaiverState, 'active'>, string> = {
  expired: 'Expired',
  revoked: 'Revoked',
  spent: 'Used up',
  retired: 'Lapsed',
};

function describeEffect(rule: Rule, decision: Decision): [tone: string, effect: string] {
  if (!isInForce(decision)) return ['plain', 'Not enforced'];
  return rule.level === 'warn' ? ['proposed', 'Warns'] : ['rejected', 'Blocks'];
}

export function renderRule(rule: Rule, decision: Decision): Html {
  const included = listIncludedGlobs(rule, decision);
  const [tone, effect] = describeEffect(rule, decision);
  const notes = [
    included.length > 0 &&
      html`${isMessageRule(rule) ? 'for commits that change' : 'in'} ${renderCodeList(included)}`,
    rule.exclude_paths && html`except ${renderCodeList(rule.exclude_paths)}`,
    rule.in === 'code' && 'code only',
    ...listRuleLimits({ ...rule, versions: undefined }),
  ];
  const isAllowList = getBanType(rule.kind) === 'module' && rule.value === '*';
  const subject = isAllowList ? 'anything that is not allowed' : html`<code>${rule.value}</code>`;
  const phrase = rule.by ? 'Agents do not edit files at' : DIRECTIVE_PHRASES[rule.kind];
  const examples = EXAMPLE_SIDES.flatMap((side) =>
    (rule.examples?.[side] ?? []).map(
      (example) => html`<p>${capitalise(side)}: <code>${exampleText(example)}</code></p>`,
    ),
  );
  return html`<li><span class="badge ${tone}">${effect}</span>
    <div><b>${phrase} ${subject}${rule.versions && html` at versions <code>${rule.versions}</code>`}</b>
    <p><span class="ref">${rule.kind}</span>${notes.map((note) => note && html` · ${note}`)}</p>${examples}</div></li>`;
}

export function renderWaiver(site: SiteData, waiver: Waiver): Html {
  const { id, change, reason, by, at } = waiver;
  return html`<li id="${id}">${renderWaiverBadge(site, waiver)}<div><b>${change && 'For '}${renderWaiverScope(waiver)}</b>
    <p class="said">${renderInlineText(reason)}</p>
    <p>Granted by ${authorText(by)}${at && html` on ${renderDay(at)}`}, ${renderWaiverEnd(waiver)}</p></div></li>`;
}

/** The site may be read long after its export, so the browser's script checks `data-until` again. */
export function renderWaiverBadge(
  { waiverStates }: SiteData,
  { id, until }: Pick<Waiver, 'id' | 'until'>,
): Html | undefined {
  const state = waiverStates.get(id);
  if (state !== 'active')
    return state && html`<span class="badge plain">${ENDED_WAIVER_LABELS[state]}</span>`;
  return html`<span class="badge waived"${until && html` data-until="${until}"`}>Holds</span>`;
}

export function renderWaiverScope(waiver: Pick<Waiver, 'paths' | 'change'>): Fragment {
  return waiver.change ? formatWaiverScope(waiver) : renderCodeList(waiver.paths);
}

export function renderWaiverEnd(waiver: Pick<Waiver, 'until' | 'change'>): Fragment {
  if (waiver.until) return html`until ${renderDay(waiver.until)}`;
  return waiver.change ? formatWaiverEnd(waiver) : 'with no end date';
}
