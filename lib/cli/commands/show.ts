import type { Shown } from '../../app/read/show.js';
import { type SearchTerms, termsForOption } from '../../domain/cards.js';
import {
  type Content,
  contentOf,
  type Decision,
  FATES,
  type Fate,
  fateOf,
  withRef,
} from '../../domain/decision.js';
import { canonicalJson } from '../../domain/json.js';
import { capitalised, excerpt, oneLine, printable } from '../../prose/text.js';
import {
  authorText,
  edgeText,
  evidencePlace,
  exampleLines,
  optionText,
  ruleLine,
  rulingText,
  waiverLine,
} from '../../prose/wording.js';
import type { Style } from '../../system/colour.js';
import { defineCommand } from '../command.js';
import { headline, statusText } from '../decision-text.js';
import { table } from '../layout.js';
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
    const { show, termedOf } = await import('../../app/read/show.js');
    const shown = await show(workspace, id);
    return { data: withRef(termedOf(shown)), text: () => textOf(shown, Boolean(full), terminal) };
  },
});

function textOf(
  { decision, neighbours, terms }: Shown,
  full: boolean,
  { style, columns }: Terminal,
): string {
  const render = (rows: Row[]): string => {
    const cells = rows.flatMap(([label, values]) =>
      values
        .filter(Boolean)
        .map((value, index) => [index === 0 ? style.dim(label) : '', `${value}`]),
    );
    return table(cells, { columns });
  };
  const targetText = (id: string): string => {
    const found = neighbours.find((neighbour) => neighbour.id === id);
    return found ? headline(found, style) : id;
  };
  const { amendment, source, body, edges } = decision;
  const edgeRows = edges.map(({ type, to }): Row => [edgeText(type), [targetText(to)]]);
  return [
    `${style.bold(headline(decision, style))}  ${statusText(decision, style)}`,
    render([
      ...contentRows(decision),
      termsRow(decision, terms),
      ...edgeRows,
      ...historyRows(decision, style),
    ]),
    amendment &&
      `${style.yellow(`Amendment by ${authorText(amendment.by)}, waiting for a ruling`)}\n${render(changedRows(decision, amendment.content))}`,
    (full || source === null) && printable(body),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function contentRows(content: Content): Row[] {
  const options = (fate: Fate): string[] =>
    content.rejected
      .filter((option) => fateOf(option) === fate)
      .map((option) => oneLine(optionText(option)));
  return [
    ['Chosen', [printable(content.chosen)]],
    ['Why', [printable(content.rationale)]],
    ...FATES.map((fate): Row => [capitalised(fate), options(fate)]),
    ['Constraints', content.constraints.map(oneLine)],
    ['Consequences', content.consequences.map(oneLine)],
    ['Rules', content.rules.flatMap((rule) => [ruleLine(rule), ...exampleLines(rule)])],
    ['Paths', content.paths.map(oneLine)],
    ['Scope', [oneLine(content.scope.join(', '))]],
    ['Refs', content.refs.map(oneLine)],
    ['Kind', [content.kind !== 'decision' && content.kind]],
    ['Date', [content.date]],
  ];
}

function termsRow({ rejected, amendment }: Decision, terms: SearchTerms): Row {
  const options = [...rejected, ...(amendment?.content.rejected ?? [])];
  const named = [...new Set(options.map(({ option }) => option))].map((option) => {
    const optionTerms = termsForOption(terms, option).join(', ');
    return optionTerms && `for "${excerpt(option, 60)}": ${optionTerms}`;
  });
  return ['Terms', [terms.subject.join(', '), ...named].map(oneLine)];
}

function changedRows(decision: Decision, amended: Content): Row[] {
  const toRows = (content: Content): Row[] => [
    ['Title', [oneLine(content.title)]],
    ...contentRows(content),
    ['Edges', content.edges.map(({ type, to }) => `${type} ${to}`)],
    ['Text', [printable(content.body)]],
  ];
  const before = toRows(contentOf(decision));
  return toRows(amended)
    .filter((row, index) => canonicalJson(row) !== canonicalJson(before[index]))
    .map(([label, values]) => [label, values.some(Boolean) ? values : ['(none)']]);
}

function historyRows(decision: Decision, style: Style): Row[] {
  const { id, proposal, ruling, source, raced, uncounted, waivers, links } = decision;
  return [
    ['Waivers', waivers.map(waiverLine)],
    ['Source', [source && oneLine(source.path)]],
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
        oneLine(`"${evidence.quote}" (${evidencePlace(evidence)})`),
      ),
    ],
    [
      'Ruling',
      [ruling && rulingText(ruling) + (ruling.file === 'unmerged' ? ' (not merged yet)' : '')],
    ],
    ['Raced', raced.map((racedRuling) => style.yellow(rulingText(racedRuling)))],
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
