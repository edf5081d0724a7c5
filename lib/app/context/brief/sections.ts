import { listRunEntries, listTouchedFiles, type Run } from '../../../agents/runs/run.js';
import {
  type Decision,
  formatLabel,
  getForce,
  isInForce,
  rejectsItsSubject,
} from '../../../domain/decision.js';
import { getBanType } from '../../../domain/rule.js';
import { excerpt, pluralise } from '../../../prose/text.js';
import { formatRuleWithLimits } from '../../../prose/wording.js';
import { listIncludedGlobs } from '../../../rules/scope.js';
import { formatTitle } from './in-scope.js';
import { listMainRequests, type Work } from './work.js';

export interface BriefSection {
  name: string;
  lines: Line[];
}

interface Line {
  text: string;
  /** The source of the line: a decision's label, a run, or a git command. */
  cite: string;
}

const MAX_FILES = 12;
const MAX_APPROACHES = 12;
const QUOTE_LENGTH = 140;

/** Returns every section in order, including the empty ones. */
export function buildSections(work: Work, decisions: Decision[], rejected: Line[]): BriefSection[] {
  const { run, requests, inFlight, paths, related } = work;
  return [
    { name: 'objective', lines: run ? objectiveLines(run, requests) : [] },
    { name: 'last checkpoint', lines: run ? checkpointLines(run) : [] },
    { name: 'files in flight', lines: fileLines(inFlight) },
    { name: 'decisions in scope', lines: decisions.filter(isInForce).map(titleLine) },
    { name: 'binding rejected approaches', lines: rejected },
    { name: 'related runs', lines: related.map((other) => relatedLine(other, paths)) },
  ];
}

function objectiveLines(run: Run, requests: string[]): Line[] {
  return requests.map((text, index) => ({
    text: index > 0 ? `Latest: ${text}` : text,
    cite: citeRun(run),
  }));
}

function checkpointLines(run: Run): Line[] {
  const checkpoint = listRunEntries(run, 'checkpoint').at(-1);
  if (!checkpoint) return [];
  const files = listTouchedFiles(run).slice(-8);
  const texts = [
    `${formatTime(checkpoint.at)}: ${checkpoint.summary || 'The turn ended.'}`,
    ...(files.length > 0 ? [excerpt(`Changed ${files.join(', ')}`, 400)] : []),
  ];
  return texts.map((text) => ({ text, cite: citeRun(run) }));
}

function fileLines(paths: string[]): Line[] {
  const more = paths.length - MAX_FILES;
  const rest = more > 0 ? [`and ${pluralise(more, 'more file')}`] : [];
  const texts = [...paths.slice(0, MAX_FILES), ...rest];
  return texts.map((text) => ({ text: excerpt(text, QUOTE_LENGTH), cite: 'git status' }));
}

export function titleLine(decision: Decision): Line {
  return { text: formatTitle(decision), cite: formatLabel(decision) };
}

/** When the list has to be cut, every decision keeps one line before any keeps a second. */
export function rejectionLines(decisions: Decision[]): Line[] {
  const lines = decisions.flatMap((decision) =>
    listRejections(decision).map((text, rank) => ({ text, cite: formatLabel(decision), rank })),
  );
  const kept = new Set(lines.toSorted((a, b) => a.rank - b.rank).slice(0, MAX_APPROACHES));
  return lines.filter((line) => kept.has(line)).map(({ text, cite }) => ({ text, cite }));
}

function relatedLine(run: Run, files: string[]): Line {
  const shared = listTouchedFiles(run).filter((path) => files.includes(path));
  const parts = [
    `${run.host} in ${excerpt(run.root, QUOTE_LENGTH)}, ${formatTime(run.entries.at(-1)?.at ?? run.now)}`,
    ...listMainRequests(run)
      .slice(0, 1)
      .map((text) => `: ${excerpt(text, QUOTE_LENGTH)}`),
    shared.length > 0 ? ` (also changes ${excerpt(shared.join(', '), QUOTE_LENGTH)})` : '',
  ];
  return { text: parts.join(''), cite: citeRun(run) };
}

function listRejections(decision: Decision): string[] {
  const withReason = (option: string, why: string): string =>
    excerpt(option, QUOTE_LENGTH) + (why && `: ${excerpt(why, QUOTE_LENGTH)}`);
  if (decision.advisory) return [];
  if (rejectsItsSubject(decision)) return [withReason(decision.title, decision.rationale)];
  const options = decision.rejected.filter((option) => getForce(decision, option) === 'binding');
  const rules = decision.rules
    .filter(({ kind }) => getBanType(kind) !== 'nothing')
    .map((rule) => {
      const places = listIncludedGlobs(rule, decision).join(', ');
      const text = formatRuleWithLimits(rule) + (places && ` in ${places}`);
      return `${rule.level === 'warn' ? 'Warns' : 'Blocks'}: ${excerpt(text, QUOTE_LENGTH)}`;
    });
  return [...options.map(({ option, why }) => withReason(option, why)), ...rules];
}

function citeRun({ id }: Run): string {
  return `run ${excerpt(id, 64)}`;
}

function formatTime(time: number): string {
  return `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}
