import type {
  CheckAnswer,
  GoverningDecision,
  NearestDecision,
  TopicVerdict,
} from '../app/questions/check.js';
import { searchedText } from '../app/questions/searched.js';
import { FATES, getOptionFate } from '../domain/decision.js';
import { capitalise, excerpt, toOneLine } from '../prose/text.js';
import { explainHowToReplace } from '../prose/wording.js';
import type { Style } from '../system/colour.js';
import { decisionCells, formatHeadline } from './decision-text.js';
import { formatTable, wrap } from './layout.js';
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
    ruledOut ? force === 'binding' : !doubt && suspects.every((suspect) => suspect.id !== id),
  );
  const others = nearest.filter(({ id }) =>
    [...suspects, ...shown].every((decision) => decision.id !== id),
  );
  const rows = ruledOut ? [] : others.map((decision) => nearestRow(decision, style));
  return [
    wrap(openingText(checked, style), columns),
    ...suspects.map((decision) => possibleRulingText(decision, terminal)),
    ...shown.map((decision) => governingText(decision, terminal)),
    rows.length > 0 && `Nearest decisions:\n${formatTable(rows, { indent: 2, columns })}`,
    ruledOut && shown[0] && style.dim(`To reopen it: ${explainHowToReplace(shown[0].ref)}`),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function openingText({ verdict, reason, possibly_ruled_out }: TopicVerdict, style: Style): string {
  if (verdict === 'ruled_out') return style.red('Ruled out.');
  if (verdict === 'incomplete') return `${style.yellow('Incomplete.')} ${toOneLine(reason)}`;
  const word = possibly_ruled_out ? style.yellow('Possibly ruled out.') : 'No ruling found.';
  return `${word} ${toOneLine(reason)}`;
}

function possibleRulingText(decision: NearestDecision, terminal: Terminal): string {
  const chosen = decision.passage.includes(decision.chosen) ? '' : decision.chosen;
  const facts = factsText({ Passage: decision.passage, Chosen: chosen }, terminal);
  return `${formatHeadline(decision, terminal.style)}\n${facts}`;
}

function governingText(decision: GoverningDecision, terminal: Terminal): string {
  const facts = {
    [decision.fate === 'considered' ? 'Considered' : 'Against']: decision.option,
    Why: decision.why,
    Chosen: decision.chosen,
    Source: decision.source?.path,
  };
  return `${formatHeadline(decision, terminal.style)} (${decision.force})\n${factsText(facts, terminal)}`;
}

function factsText(
  facts: Record<string, string | undefined>,
  { style, columns }: Terminal,
): string {
  const rows = Object.entries(facts).flatMap(([name, text]) =>
    text ? [[style.dim(name), toOneLine(text)]] : [],
  );
  return formatTable(rows, { indent: 2, columns });
}

function nearestRow(decision: NearestDecision, style: Style): string[] {
  const [label = '', status = '', title] = decisionCells(decision, style);
  const lines = FATES.flatMap((fate) => {
    const options = decision.rejected.filter((option) => getOptionFate(option) === fate);
    const names = options.map(({ option }) => excerpt(option, OPTION_LENGTH)).join('; ');
    return names ? `${style.dim(`${capitalise(fate)}:`)} ${names}` : [];
  });
  return [
    label,
    status,
    [`${title}${decision.weak ? style.dim(' (weak)') : ''}`, ...lines].join('\n'),
  ];
}
