// Describes a decision's rules and waivers for a reader who has never seen a directive.
import { type Decision, isInForce, isWaiverActive, type Waiver } from '../../domain/decision.js';
import { EXAMPLE_SIDES, getBanType, type Rule, type RuleKind } from '../../domain/rule.js';
import { capitalise } from '../../prose/text.js';
import {
  authorText,
  exampleText,
  formatWaiverEnd,
  formatWaiverScope,
  listRuleLimits,
} from '../../prose/wording.js';
import { listIncludedGlobs } from '../../rules/scope.js';
import { type Html, html } from '../html.js';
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

function describeEffect(rule: Rule, decision: Decision): [tone: string, effect: string] {
  if (!isInForce(decision)) return ['plain', 'Not enforced'];
  return rule.level === 'warn' ? ['proposed', 'Warns'] : ['rejected', 'Blocks'];
}

export function renderRule(rule: Rule, decision: Decision): Html {
  const included = listIncludedGlobs(rule, decision);
  const [tone, effect] = describeEffect(rule, decision);
  const notes = [
    included.length > 0 && html`in ${renderCodeList(included)}`,
    rule.exclude_paths && html`except ${renderCodeList(rule.exclude_paths)}`,
    rule.in === 'code' && 'code only',
    ...listRuleLimits(rule),
  ];
  const isAllowList = getBanType(rule.kind) === 'module' && rule.value === '*';
  const subject = isAllowList ? 'anything that is not allowed' : html`<code>${rule.value}</code>`;
  const examples = EXAMPLE_SIDES.flatMap((side) =>
    (rule.examples?.[side] ?? []).map(
      (example) => html`<p>${capitalise(side)}: <code>${exampleText(example)}</code></p>`,
    ),
  );
  return html`<li><span class="badge ${tone}">${effect}</span>
    <div><b>${DIRECTIVE_PHRASES[rule.kind]} ${subject}</b>
    <p><span class="ref">${rule.kind}</span>${notes.map((note) => note && html` · ${note}`)}</p>${examples}</div></li>`;
}

/** The site may be read long after `today`, so the browser's script checks `data-until` again. */
export function renderWaiver(waiver: Waiver, today: string): Html {
  const { id, paths, change, reason, by, at, until, revoked } = waiver;
  const end = change ? formatWaiverEnd(waiver) : 'with no end date';
  const badge = isWaiverActive(waiver, today)
    ? html`<span class="badge waived"${until && html` data-until="${until}"`}>${change ? 'Once' : 'Holds'}</span>`
    : html`<span class="badge plain">${revoked ? 'Revoked' : 'Expired'}</span>`;
  return html`<li id="${id}">${badge}<div><b>${change ? capitalise(formatWaiverScope(waiver)) : renderCodeList(paths)}</b>
    <p class="said">${renderInlineText(reason)}</p>
    <p>Granted by ${authorText(by)}${at && html` on ${renderDay(at)}`}, ${until ? html`until ${renderDay(until)}` : end}</p></div></li>`;
}
