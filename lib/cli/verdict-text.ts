import type {
  CheckAnswer,
  GoverningDecision,
  NearestDecision,
  TopicVerdict,
} from '../app/questions/check.js';
import { searchedText } from '../app/questions/searched.js';
import { FATES, fateOf } from '../domain/decision.js';
import { capitalised, excerpt, oneLine } from '../prose/text.js';
import { waysToChange } from '../prose/wording.js';
import type { Style } from '../system/colour.js';
import { decisionCells, headline } from './decision-text.js';
import { table, wrap } from './layout.js';
import { precedentsText } from './precedent-text.js';
import type { Terminal } from './terminal.js';

const OPTION_LENGTH = 60;

export function checkText(checked: CheckAnswer, terminal: Terminal): string {
  const { precedents, searched } = checked;
  return [
    verdictText(checked, terminal),
    precedentsText(precedents, terminal),
    terminal.style.dim(wrap(searchedText(searched), terminal.columns)),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function verdictText(checked: TopicVerdict, terminal: Terminal): string {
  const { verdict, governing_decisions: governing, nearest } = checked;
  const { style, columns } = terminal;
  const ruledOut = verdict === 'ruled_out';
  const suspects = nearest.filter(({ may_rule_out }) => may_rule_out && !ruledOut);
  const shown = governing.filter(({ id, force, doubt }) =>
    ruledOut ? force === 'binding' : !doubt && suspects.every((one) => one.id !== id),
  );
  const others = nearest.filter(({ id }) => [...suspects, ...shown].every((one) => one.id !== id));
  const rows = ruledOut ? [] : others.map((one) => nearestRow(one, style));
  return [
    wrap(opening(checked, style), columns),
    ...suspects.map((one) => suspectText(one, terminal)),
    ...shown.map((one) => governingText(one, terminal)),
    rows.length > 0 && `Nearest decisions:\n${table(rows, { indent: 2, columns })}`,
    ruledOut && shown[0] && style.dim(`To reopen it: ${waysToChange(shown[0].ref)}`),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function opening({ verdict, reason, possibly_ruled_out }: TopicVerdict, style: Style): string {
  if (verdict === 'ruled_out') return style.red('Ruled out.');
  if (verdict === 'incomplete') return `${style.yellow('Incomplete.')} ${oneLine(reason)}`;
  const word = possibly_ruled_out ? style.yellow('Possibly ruled out.') : 'No ruling found.';
  return `${word} ${oneLine(reason)}`;
}

function suspectText(one: NearestDecision, terminal: Terminal): string {
  const chosen = one.passage.includes(one.chosen) ? '' : one.chosen;
  const facts = factsText({ Passage: one.passage, Chosen: chosen }, terminal);
  return `${headline(one, terminal.style)}\n${facts}`;
}

function governingText(one: GoverningDecision, terminal: Terminal): string {
  const facts = {
    [one.fate === 'considered' ? 'Considered' : 'Against']: one.option,
    Why: one.why,
    Chosen: one.chosen,
    Source: one.source?.path,
  };
  return `${headline(one, terminal.style)} (${one.force})\n${factsText(facts, terminal)}`;
}

function factsText(
  facts: Record<string, string | undefined>,
  { style, columns }: Terminal,
): string {
  const rows = Object.entries(facts).flatMap(([name, text]) =>
    text ? [[style.dim(name), oneLine(text)]] : [],
  );
  return table(rows, { indent: 2, columns });
}

function nearestRow(one: NearestDecision, style: Style): string[] {
  const [label = '', status = '', title] = decisionCells(one, style);
  const lines = FATES.flatMap((fate) => {
    const options = one.rejected.filter((option) => fateOf(option) === fate);
    const names = options.map(({ option }) => excerpt(option, OPTION_LENGTH)).join('; ');
    return names ? `${style.dim(`${capitalised(fate)}:`)} ${names}` : [];
  });
  return [label, status, [`${title}${one.weak ? style.dim(' (weak)') : ''}`, ...lines].join('\n')];
}
