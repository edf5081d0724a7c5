// Checks one finding against its task. Any problem is thrown as an error that is worded for the
// finding's author.
import { completeContent, type Decision, type Evidence } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { isObject, type JsonObject } from '../../domain/json.js';
import { LIMITS, requireShallow, requireSize } from '../../domain/limits.js';
import { requireProved } from '../../enforce/proof/verdicts.js';
import { findOwnDecision } from '../../project/find-decision.js';
import type { Project } from '../../project/project.js';
import { type Fields, readFields } from '../../project/proposal-fields.js';
import { createTyping } from '../../project/typing.js';
import type { Notice } from '../../project/workspace.js';
import {
  findDivergence,
  findQuoteOffset,
  isTooShortToQuote,
  QUOTE_LENGTH,
} from '../../prose/quotes.js';
import { excerpt, findLineNumber, formatNameList } from '../../prose/text.js';
import { widenToFolder } from '../../rules/glob.js';
import { containsScope, listIncludedGlobs, listRulePlaces } from '../../rules/scope.js';
import type { ReadingTask, SingleSource } from './task.js';

export interface CheckedFinding {
  index: number;
  fields: Fields;
  /** One quote, or for review comments, one from each pull request. */
  evidence: Evidence[];
  /** The ids of the proposals that the finding replaces or withdraws. */
  corrects: string | undefined;
  withdraws: string | undefined;
  /** The record that the finding adds its rules to. */
  addsTo: Decision | undefined;
  /** Warnings that do not cause the finding to be refused. */
  notes: string[];
}

/** What came of a finding that was not refused. */
export interface SavedFinding {
  finding: CheckedFinding;
  id: string;
  as: 'proposed' | 'corrected' | 'withdrawn' | 'unchanged' | 'amended' | 'skipped';
}

export async function checkFinding(
  project: Project,
  task: ReadingTask,
  given: unknown,
  index: number,
): Promise<CheckedFinding> {
  if (!isObject(given))
    throw findingError('A finding is a JSON object.', 'Give at least its quote.');
  requireShallow('the finding', given);
  const { quote, quotes, corrects, withdraws, adds_to, ...rest } = withoutBlanks(given);
  const evidence =
    'verifyQuotes' in task
      ? task.verifyQuotes(readQuotes(quotes ?? quote))
      : [locateEvidence(task, quote)];
  const own = project.with({ workspace: { ...project.workspace, notices: [] } });
  const fields = await readFields(withDefaults(task, rest), createTyping(own));
  if (task.onlyWarns) fields.rules = fields.rules?.map((rule) => ({ ...rule, level: 'warn' }));
  const addsTo = adds_to
    ? await project.read((catalog) => findOwnDecision(catalog, String(adds_to)))
    : undefined;
  if (!withdraws) {
    const record = task.decision ?? addsTo;
    if (!record) requireTitleAndChoice(fields);
    requireWithinSourcePaths(task, fields);
    const paths = fields.paths?.[0] ? fields.paths : (record?.paths ?? []);
    await requireProved(own, [completeContent({ title: '', ...record, ...fields, paths })], record);
  }
  const notices: Notice[] = own.workspace.notices;
  const notes = notices.map(({ message, hint = '' }) => `${message} ${hint}`.trim());
  return {
    index,
    fields,
    evidence,
    corrects: readOptionalId(corrects),
    withdraws: readOptionalId(withdraws),
    addsTo,
    notes,
  };
}

/** Drops null and empty values, which models write for fields that they mean to leave out. */
function withoutBlanks(given: JsonObject): JsonObject {
  const filled = (object: JsonObject): JsonObject =>
    Object.fromEntries(
      Object.entries(object).filter(([, value]) => value !== null && value !== ''),
    );
  const { rejected, ...rest } = filled(given);
  if (!Array.isArray(rejected)) return { ...rest, rejected };
  return {
    ...rest,
    rejected: rejected.map((option) => (isObject(option) ? filled(option) : option)),
  };
}

function readOptionalId(value: unknown): string | undefined {
  return value ? excerpt(String(value), 40) : undefined;
}

function readQuotes(given: unknown): string[] {
  const quotes = [given ?? []].flat();
  if (!quotes.every((quote) => typeof quote === 'string'))
    throw findingError('A quote must be text.', 'Give `quotes` as a list of strings.');
  requireSize('The list of quotes', quotes.join(''), LIMITS.fieldBytes);
  return quotes;
}

function locateEvidence({ text, placeOf }: ReadingTask & SingleSource, quote: unknown): Evidence {
  const hint = "Copy one unbroken passage of the task's text, with its markup.";
  if (typeof quote !== 'string') throw findingError('It has no quote.', hint);
  requireSize('The quote', quote, LIMITS.fieldBytes);
  if (isTooShortToQuote(quote))
    throw findingError('The quote is too short to show anything.', hint);
  const offset = findQuoteOffset(text, quote);
  if (offset >= 0) {
    const line = findLineNumber(text, offset) - 1;
    return { quote: excerpt(quote, QUOTE_LENGTH), ...placeOf(line) };
  }
  const { same, next } = findDivergence(text, quote);
  const difference = ` After "${same.slice(-60)}" the text has "${excerpt(next, 60)}".`;
  throw findingError(`The quote is not in the text.${same.includes(' ') ? difference : ''}`, hint);
}

function withDefaults({ defaults = {} }: ReadingTask, given: JsonObject): JsonObject {
  const lacking = Object.entries(defaults).filter(([name]) =>
    [name, name.replace(/s$/, '')].every((key) => [given[key] ?? []].flat().length === 0),
  );
  return { ...given, ...Object.fromEntries(lacking) };
}

function requireTitleAndChoice({ title, chosen }: Fields): void {
  if (title && chosen) return;
  throw findingError(
    `It has no ${title ? 'chosen' : 'title'}.`,
    'A new decision needs a title, and what is to be used or done as chosen.',
  );
}

/**
 * A nested instruction file applies only to its own folder or globs, and may contradict the root's
 * instructions.
 */
function requireWithinSourcePaths(
  { folder = '', source, defaults }: ReadingTask,
  fields: Fields,
): void {
  const own = defaults?.paths ?? [];
  if (own.length === 0) return;
  const { paths = [], rules = [] } = fields;
  const globs = rules.flatMap((rule) => {
    const included = listIncludedGlobs(rule, { paths });
    return included[0] ? included : listRulePlaces(rule, { paths });
  });
  const isWithin = (glob: string): boolean =>
    isInFolder(glob, folder) && containsScope(own.map(widenToFolder), [widenToFolder(glob)]);
  const stray = [...paths, ...globs].find((glob) => !own.includes(glob) && !isWithin(glob));
  if (stray === undefined) return;
  throw findingError(
    `${source} speaks only for ${formatNameList(own, 5)}, and "${excerpt(stray, 80)}" reaches outside it.`,
    'Globs start at the repository root. Give those, or ones that start in the same folders.',
  );
}

function isInFolder(glob: string, folder: string): boolean {
  return folder === '' || `${glob.replaceAll('\\', '')}/`.startsWith(`${folder}/`);
}

export function findingError(message: string, hint: string): UserError {
  return new UserError('bad-input', message, { hint });
}
