import type { ShownDecision } from '../../app/read/show.js';
import { findOptionTerms, type SearchTerms } from '../../domain/cards.js';
import {
  type Content,
  completeContent,
  type Decision,
  FATES,
  type Fate,
  getOptionFate,
  withRef,
} from '../../domain/decision.js';
import { canonicalJson } from '../../domain/json.js';
import { capitalise, excerpt, toOneLine, toPrintable } from '../../prose/text.js';
import {
  authorText,
  edgeText,
  formatEvidenceLocation,
  formatExampleLines,
  formatRuleLine,
  formatWaiverLine,
  optionText,
  rulingText,
} from '../../prose/wording.js';
import type { Style } from '../../system/colour.js';
import { defineCommand } from '../command.js';
import { formatHeadline, statusText } from '../decision-text.js';
import { formatTable } from '../layout.js';
import type { Terminal } from '../terminal.js';

type Row = [label: string, values: (string | null | undefined | false)[]];

export const showCommand = defineCommand({
  name: 'show',
  group: 'Read',
  ruling: 'never',
  summary: 'Show one decision',
  positionals: { id: { required: true, describe: 'An id, an id prefix, 12 or ADR-012' } },
  options: {
    full: { type: 'boolean', describe: 'Include the whole text of an imported document' },
  },
  examples: [['show 1', 'Read decision 1']],

  async run({ id, full }, { workspace, terminal }) {
    const { show, attachSearchTerms } = await import('../../app/read/show.js');
    const shown = await show(workspace, id);
    return {
      data: withRef(attachSearchTerms(shown)),
      text: () => shownText(shown, Boolean(full), terminal),
    };
  },
});

function shownText(
  { decision, neighbours, terms }: ShownDecision,
  full: boolean,
  { style, columns }: Terminal,
): string {
  const render = (rows: Row[]): string => {
    const cells = rows.flatMap(([label, values]) =>
      values
        .filter(Boolean)
        .map((value, index) => [index === 0 ? style.dim(label) : '', `${value}`]),
    );
    return formatTable(cells, { columns });
  };
  const targetText = (id: string): string => {
    const found = neighbours.find((neighbour) => neighbour.id === id);
    return found ? formatHeadline(found, style) : id;
  };
  const { amendment, source, body, edges } = decision;
  const edgeRows = edges.map(({ type, to }): Row => [edgeText(type), [targetText(to)]]);
  return [
    `${style.bold(formatHeadline(decision, style))}  ${statusText(decision, style)}`,
    render([
      ...contentRows(decision),
      termsRow(decision, terms),
      ...edgeRows,
      ...historyRows(decision, style),
    ]),
    amendment &&
      `${style.yellow(`Amendment by ${authorText(amendment.by)}, waiting for a ruling`)}\n${render(changedRows(decision, amendment.content))}`,
    (full || source === null) && toPrintable(body),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function contentRows(content: Content): Row[] {
  const options = (fate: Fate): string[] =>
    content.rejected
      .filter((option) => getOptionFate(option) === fate)
      .map((option) => toOneLine(optionText(option)));
  return [
    ['Chosen', [toPrintable(content.chosen)]],
    ['Why', [toPrintable(content.rationale)]],
    ...FATES.map((fate): Row => [capitalise(fate), options(fate)]),
    ['Constraints', content.constraints.map(toOneLine)],
    ['Consequences', content.consequences.map(toOneLine)],
    ['Rules', content.rules.flatMap((rule) => [formatRuleLine(rule), ...formatExampleLines(rule)])],
    ['Paths', content.paths.map(toOneLine)],
    ['Scope', [toOneLine(content.scope.join(', '))]],
    ['Refs', content.refs.map(toOneLine)],
    ['Kind', [content.kind !== 'decision' && content.kind]],
    ['Date', [content.date]],
  ];
}

function termsRow({ rejected, amendment }: Decision, terms: SearchTerms): Row {
  const options = [...rejected, ...(amendment?.content.rejected ?? [])];
  const named = [...new Set(options.map(({ option }) => option))].map((option) => {
    const optionTerms = findOptionTerms(terms, option).join(', ');
    return optionTerms && `for "${excerpt(option, 60)}": ${optionTerms}`;
  });
  return ['Terms', [terms.subject.join(', '), ...named].map(toOneLine)];
}

function changedRows(decision: Decision, amended: Content): Row[] {
  const toRows = (content: Content): Row[] => [
    ['Title', [toOneLine(content.title)]],
    ...contentRows(content),
    ['Edges', content.edges.map(({ type, to }) => `${type} ${to}`)],
    ['Text', [toPrintable(content.body)]],
  ];
  const before = toRows(completeContent(decision));
  return toRows(amended)
    .filter((row, index) => canonicalJson(row) !== canonicalJson(before[index]))
    .map(([label, values]) => [label, values.some(Boolean) ? values : ['(none)']]);
}

function historyRows(decision: Decision, style: Style): Row[] {
  const { id, proposal, ruling, source, raced, uncounted, waivers, links } = decision;
  return [
    ['Waivers', waivers.map(formatWaiverLine)],
    ['Source', [source && toOneLine(source.path)]],
    [
      'Proposed',
      [
        proposal.by &&
          `by ${authorText(proposal.by)}${decision.local ? ', in this clone only' : ''}`,
      ],
    ],
    [
      'Evidence',
      // Commits have their own row below, so the evidence is cited by its file instead.
      proposal.evidence.map(({ commit: _, ...evidence }) =>
        toOneLine(`"${evidence.quote}" (${formatEvidenceLocation(evidence)})`),
      ),
    ],
    [
      'Ruling',
      [ruling && rulingText(ruling) + (ruling.file === 'unmerged' ? ' (not merged yet)' : '')],
    ],
    ['Conflict', raced.map((racedRuling) => style.yellow(rulingText(racedRuling)))],
    [
      'Not counted',
      uncounted.map((uncountedRuling) =>
        style.yellow(
          `${rulingText(uncountedRuling)} (${uncountedRuling.file === 'missing' ? 'it has no file here' : 'no reviewer signed it'})`,
        ),
      ),
    ],
    ['Commits', [links.map(({ commit }) => commit.slice(0, 10)).join(' ')]],
    ['Id', [id]],
  ];
}
