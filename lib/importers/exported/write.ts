import {
  type Content,
  type Decision,
  type EdgeType,
  formatLabel,
  rejectsItsSubject,
} from '../../domain/decision.js';
import { canonicalJson } from '../../domain/json.js';
import type { Rule } from '../../domain/rule.js';
import { fencedText } from '../../prose/fences.js';
import { toOneLine, toPrintable } from '../../prose/text.js';
import { formatOptionName } from '../../prose/wording.js';
import { toNormalizedWords } from '../../prose/words.js';
import { BODY_HEADING, readExported } from './read.js';
import { appendTrailer, type Trailer } from './trailer.js';

export interface ExportContext {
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
const EXPORTED_FIELDS = [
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

export function exportFileName({ id, number, prefix, title }: Decision): string {
  const slug = toNormalizedWords(title).join('-').slice(0, 60).replace(/-$/, '') || 'decision';
  const serial = number === null ? id : String(number).padStart(4, '0');
  return `${prefix ? `${prefix}-` : ''}${serial}-${slug}.md`;
}

/** Formats a decision as a MADR file that imports as the same record. */
export function formatMadr(decision: Decision, context: ExportContext): string {
  const parts = [
    formatFrontMatter(decision),
    `# ${escapeMarkdown(decision.title)}`,
    ...formatSections(decision, context),
  ];
  const text = `${parts.join('\n\n')}\n`;
  return appendTrailer(text, buildTrailer(decision, readExported(text).content));
}

export function formatIndexPage(decisions: Decision[], { find }: ExportContext): string {
  const rows = decisions.map((decision) => {
    const { id, title, status, date } = decision;
    return `| ${formatLabel(decision)} | ${formatLink(escapeMarkdown(title), find(id)?.file)} | ${status} | ${date ?? ''} |`;
  });
  const table = ['| Decision | Title | Status | Date |', '|---|---|---|---|', ...rows];
  return appendTrailer(`# Decisions\n\n${table.join('\n')}\n`, {});
}

function formatFrontMatter({ status, date, kind, scope, paths }: Decision): string {
  const lists = Object.entries({ scope, paths }).filter(([, values]) => values.length > 0);
  const lines = [
    `status: ${status}`,
    ...(date ? [`date: ${date}`] : []),
    ...(kind === 'decision' ? [] : [`kind: ${kind}`]),
    ...lists.map(([name, values]) => `${name}: ${JSON.stringify(values.map(toOneLine))}`),
  ];
  return `---\n${lines.join('\n')}\n---`;
}

function formatSections(decision: Decision, { find, formatRule }: ExportContext): string[] {
  const { chosen, rationale, rejected, constraints, consequences, rules, edges, refs, body } =
    decision;
  const options = rejected.map((loser) =>
    formatOptionName({ ...loser, option: escapeMarkdown(loser.option) }),
  );
  const reasons = rejected
    .filter(({ why }) => why)
    .map(
      ({ option, why }) => `### ${escapeMarkdown(option)}\n\n* Bad, because ${escapeMarkdown(why)}`,
    );
  const links = edges.map(
    ({ type, to }) => `${LINK_WORDS[type]} ${formatLink(find(to)?.label ?? to, find(to)?.file)}`,
  );
  const because = rationale && `${chosen ? ', because ' : ''}${escapeMarkdown(rationale)}`;
  return [
    formatSection('## Decision Drivers', formatBullets(constraints.map(escapeMarkdown))),
    formatSection(
      '## Considered Options',
      formatBullets(options.length > 0 && chosen ? [escapeMarkdown(chosen), ...options] : options),
    ),
    formatSection(
      '## Decision Outcome',
      (chosen && `Chosen option: "${escapeMarkdown(chosen)}"`) + because,
    ),
    formatSection('### Consequences', formatBullets(consequences.map(escapeMarkdown))),
    formatSection('## Pros and Cons of the Options', reasons.join('\n\n')),
    formatSection('## Constraints', rules.map((rule) => `- ${formatRule(rule)}`).join('\n')),
    formatSection('## More Information', formatBullets([...links, ...refs.map(escapeMarkdown)])),
    formatSection(BODY_HEADING, body && fencedText(toPrintable(body))),
  ].flat();
}

function buildTrailer(decision: Decision, readBack: Content): Trailer {
  const { id, number, prefix, edges, status } = decision;
  const differing = EXPORTED_FIELDS.filter(
    (field) => canonicalJson(decision[field]) !== canonicalJson(readBack[field]),
  );
  // A waiver for one change belongs to this repository's history, and would mean nothing elsewhere.
  const waivers = decision.waivers
    .filter(({ revoked, change }) => !revoked && !change)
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

function formatSection(heading: string, text: string): string[] {
  return text === '' ? [] : [`${heading}\n\n${text}`];
}

function formatBullets(items: string[]): string {
  return items.map((item) => `* ${item}`).join('\n');
}

function formatLink(label: string, file: string | undefined): string {
  return file
    ? `[${label}](${encodeURIComponent(file).replaceAll('(', '%28').replaceAll(')', '%29')})`
    : label;
}

/** Returns the text as one line, with all Markdown syntax escaped. */
function escapeMarkdown(text: string): string {
  return toOneLine(text)
    .replace(/[\\`*[\]<>|~&]|(?<![^\W_])_|_(?![^\W_])|^[#+=-]|#$/g, '\\$&')
    .replace(/^(\d{1,9})([.)])/, '$1\\$2');
}
