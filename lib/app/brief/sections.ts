import { type Decision, forceOf, labelOf, rejectsItsSubject } from '../../domain/decision.js';
import { ruleText } from '../../domain/rule.js';
import { excerpt, plural } from '../../domain/text.js';
import { includedBy } from '../../rules/scope.js';
import { entriesOf, type Run, touchedBy } from '../runs/run.js';

export interface Line {
  text: string;
  /** A decision's label, a run, or the git command that shows it. */
  cite: string;
}

const MOST_FILES = 12;
const MOST_APPROACHES = 12;
const QUOTE_LENGTH = 140;

/** The first request of the run, and its latest. */
export function objectiveLines(run: Run): Line[] {
  const [first, ...later] = requestsOf(run);
  const latest = later.slice(-1).filter((text) => text !== first);
  const texts = first === undefined ? [] : [first, ...latest.map((text) => `Latest: ${text}`)];
  return texts.map((text) => ({ text, cite: citeOf(run) }));
}

export function checkpointLines(run: Run): Line[] {
  const checkpoint = entriesOf(run, 'checkpoint').at(-1);
  if (!checkpoint) return [];
  const files = touchedBy(run).slice(-8);
  const texts = [
    `${timeOf(checkpoint.at)}: ${checkpoint.summary || 'The turn ended.'}`,
    ...(files.length > 0 ? [excerpt(`Changed ${files.join(', ')}`, 400)] : []),
  ];
  return texts.map((text) => ({ text, cite: citeOf(run) }));
}

export function fileLines(paths: string[]): Line[] {
  const more = paths.length - MOST_FILES;
  const rest = more > 0 ? [`and ${plural(more, 'more file')}`] : [];
  const texts = [...paths.slice(0, MOST_FILES), ...rest];
  return texts.map((text) => ({ text: excerpt(text, QUOTE_LENGTH), cite: 'git status' }));
}

export function decisionLine(decision: Decision): Line {
  const { title, chosen, paths, advisory } = decision;
  const parts = [
    excerpt(title, QUOTE_LENGTH),
    chosen && chosen !== title && `: ${excerpt(chosen, QUOTE_LENGTH)}`,
    paths.length > 0 && ` (${excerpt(paths.join(', '), 60)})`,
    advisory && ' (advisory)',
  ];
  return { text: parts.filter(Boolean).join(''), cite: labelOf(decision) };
}

/** Every decision gets a line before any gets a second. */
export function rejectionLines(decisions: Decision[]): Line[] {
  const lines = decisions.flatMap((decision) =>
    rejectionsOf(decision).map((text, rank) => ({ text, cite: labelOf(decision), rank })),
  );
  const kept = new Set(lines.toSorted((a, b) => a.rank - b.rank).slice(0, MOST_APPROACHES));
  return lines.filter((line) => kept.has(line)).map(({ text, cite }) => ({ text, cite }));
}

export function relatedLine(run: Run, files: string[]): Line {
  const shared = touchedBy(run).filter((path) => files.includes(path));
  const parts = [
    `${run.host} in ${excerpt(run.root, QUOTE_LENGTH)}, ${timeOf(run.entries.at(-1)?.at ?? run.now)}`,
    ...requestsOf(run)
      .slice(0, 1)
      .map((text) => `: ${excerpt(text, QUOTE_LENGTH)}`),
    shared.length > 0 ? ` (also changes ${excerpt(shared.join(', '), QUOTE_LENGTH)})` : '',
  ];
  return { text: parts.join(''), cite: citeOf(run) };
}

/** "Yes" and "go on" state no objective, and count only where there is nothing else. */
function requestsOf(run: Run): string[] {
  const texts = entriesOf(run, 'prompt')
    .map(({ text }) => text)
    .filter(Boolean);
  const stated = texts.filter((text) => text.length > 16);
  return stated.length > 0 ? stated : texts;
}

function rejectionsOf(decision: Decision): string[] {
  const reasoned = (option: string, why: string): string =>
    excerpt(option, QUOTE_LENGTH) + (why && `: ${excerpt(why, QUOTE_LENGTH)}`);
  if (decision.advisory) return [];
  if (rejectsItsSubject(decision)) return [reasoned(decision.title, decision.rationale)];
  const options = decision.rejected.filter((one) => forceOf(decision, one) === 'binding');
  const rules = decision.rules
    .filter(({ kind }) => kind !== 'REQUIRE_PATH')
    .map((rule) => {
      const places = includedBy(rule, decision).join(', ');
      return excerpt(ruleText(rule) + (places && ` in ${places}`), QUOTE_LENGTH);
    });
  return [...options.map(({ option, why }) => reasoned(option, why)), ...rules];
}

function citeOf({ id }: Run): string {
  return `run ${excerpt(id, 64)}`;
}

function timeOf(at: number): string {
  return `${new Date(at).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}
