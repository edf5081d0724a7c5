import {
  type Content,
  type Decision,
  type EdgeType,
  labelOf,
  rejectsItsSubject,
} from '../../domain/decision.js';
import { canonicalJson } from '../../domain/json.js';
import type { Rule } from '../../domain/rule.js';
import { fencedText } from '../../prose/fences.js';
import { oneLine, printable } from '../../prose/text.js';
import { markedName } from '../../prose/wording.js';
import { foldedWords } from '../../prose/words.js';
import { BODY_HEADING, readExported } from './read.js';
import { type Trailer, withTrailer } from './trailer.js';

export interface Exporting {
  /** Returns the file and the label of another exported decision. */
  find(id: string): { file: string; label: string } | undefined;
  formatRule(rule: Rule): string;
}

const LINK_WORDS: Record<EdgeType, string> = {
  supersedes: 'Supersedes',
  superseded_by: 'Superseded by',
  depends_on: 'Depends on',
  related_to: 'Related to',
};
const CARRIED = [
  'kind',
  'title',
  'date',
  'chosen',
  'rationale',
  'body',
  'rejected',
  'constraints',
  'consequences',
  'refs',
  'scope',
  'paths',
] as const;

export function fileNameOf({ id, number, prefix, title }: Decision): string {
  const slug = foldedWords(title).join('-').slice(0, 60).replace(/-$/, '') || 'decision';
  const serial = number === null ? id : String(number).padStart(4, '0');
  return `${prefix ? `${prefix}-` : ''}${serial}-${slug}.md`;
}

/** Formats a decision as a MADR file that imports as the same record. */
export function madrOf(decision: Decision, context: Exporting): string {
  const parts = [
    frontMatter(decision),
    `# ${escaped(decision.title)}`,
    ...sections(decision, context),
  ];
  const text = `${parts.join('\n\n')}\n`;
  return withTrailer(text, trailerOf(decision, readExported(text).content));
}

export function indexOf(decisions: Decision[], { find }: Exporting): string {
  const rows = decisions.map((decision) => {
    const { id, title, status, date } = decision;
    return `| ${labelOf(decision)} | ${link(escaped(title), find(id)?.file)} | ${status} | ${date ?? ''} |`;
  });
  const table = ['| Decision | Title | Status | Date |', '|---|---|---|---|', ...rows];
  return withTrailer(`# Decisions\n\n${table.join('\n')}\n`, {});
}

function frontMatter({ status, date, kind, scope, paths }: Decision): string {
  const lists = Object.entries({ scope, paths }).filter(([, values]) => values.length > 0);
  const lines = [
    `status: ${status}`,
    ...(date ? [`date: ${date}`] : []),
    ...(kind === 'decision' ? [] : [`kind: ${kind}`]),
    ...lists.map(([name, values]) => `${name}: ${JSON.stringify(values.map(oneLine))}`),
  ];
  return `---\n${lines.join('\n')}\n---`;
}

function sections(decision: Decision, { find, formatRule }: Exporting): string[] {
  const { chosen, rationale, rejected, constraints, consequences, rules, edges, refs, body } =
    decision;
  const options = rejected.map((loser) => markedName({ ...loser, option: escaped(loser.option) }));
  const reasons = rejected
    .filter(({ why }) => why)
    .map(({ option, why }) => `### ${escaped(option)}\n\n* Bad, because ${escaped(why)}`);
  const links = edges.map(
    ({ type, to }) => `${LINK_WORDS[type]} ${link(find(to)?.label ?? to, find(to)?.file)}`,
  );
  const because = rationale && `${chosen ? ', because ' : ''}${escaped(rationale)}`;
  return [
    section('## Decision Drivers', bullets(constraints.map(escaped))),
    section(
      '## Considered Options',
      bullets(options.length > 0 && chosen ? [escaped(chosen), ...options] : options),
    ),
    section('## Decision Outcome', (chosen && `Chosen option: "${escaped(chosen)}"`) + because),
    section('### Consequences', bullets(consequences.map(escaped))),
    section('## Pros and Cons of the Options', reasons.join('\n\n')),
    section('## Constraints', rules.map((rule) => `- ${formatRule(rule)}`).join('\n')),
    section('## More Information', bullets([...links, ...refs.map(escaped)])),
    section(BODY_HEADING, body && fencedText(printable(body))),
  ].flat();
}

function trailerOf(decision: Decision, readBack: Content): Trailer {
  const { id, number, prefix, edges, status } = decision;
  const differing = CARRIED.filter(
    (field) => canonicalJson(decision[field]) !== canonicalJson(readBack[field]),
  );
  const waivers = decision.waivers
    .filter(({ revoked }) => !revoked)
    .map(({ paths, reason, until }) => ({ paths, reason, until }));
  return {
    id,
    number,
    ...(prefix && { prefix }),
    edges,
    ...(status === 'rejected' && !rejectsItsSubject(decision) && { declined: true }),
    ...(waivers.length > 0 && { waivers }),
    ...(differing.length > 0 && {
      exact: Object.fromEntries(differing.map((field) => [field, decision[field]])),
    }),
  };
}

function section(heading: string, text: string): string[] {
  return text === '' ? [] : [`${heading}\n\n${text}`];
}

function bullets(items: string[]): string {
  return items.map((item) => `* ${item}`).join('\n');
}

function link(label: string, file: string | undefined): string {
  return file
    ? `[${label}](${encodeURIComponent(file).replaceAll('(', '%28').replaceAll(')', '%29')})`
    : label;
}

/** Returns the text as one line, with all Markdown syntax escaped. */
function escaped(text: string): string {
  return oneLine(text)
    .replace(/[\\`*[\]<>|~&]|(?<![^\W_])_|_(?![^\W_])|^[#+=-]|#$/g, '\\$&')
    .replace(/^(\d{1,9})([.)])/, '$1\\$2');
}
