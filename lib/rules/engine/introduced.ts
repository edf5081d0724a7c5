import type { AppliedRule, ChangedFile, Offence } from '../directives/directive.js';
import { isProse } from '../documents.js';
import type { Extent } from '../syntax/nodes.js';
import { CannotCheck } from '../unchecked.js';
import type { FileVersion } from './file-version.js';
import {
  type Difference,
  diffOccurrences,
  excludeKnown,
  excludeMoved,
  type Occurrence,
} from './occurrences.js';

const BEYOND_ASCII = /[\u0080-\uffff]/;

/**
 * Finds where one version of a file breaks a rule. Throws `CannotCheck` if that cannot be
 * determined.
 */
type Finder = (file: FileVersion) => Promise<Occurrence[]>;

/**
 * Returns the occurrences that `find` reports in the changed files and that were not there before
 * the change.
 */
export async function findIntroduced(applied: AppliedRule, find: Finder): Promise<Offence[]> {
  const compared: (Difference & { path: string; isWaived: boolean })[] = [];
  const checkedFiles = applied.files.filter(({ isDocument }) => !isDocument);
  for (const file of checkedFiles) {
    const added = (file.after && (await findInVersion(file.after, applied, find))) ?? [];
    if (added.length === 0) continue;
    const { path } = file.change;
    const isWaived = await applied.isWaived(path);
    const before = await findInEarlierVersions(file, applied, find, isWaived);
    if (before) compared.push({ path, isWaived, ...diffOccurrences(before, added) });
    else if (!applied.named)
      applied.skip({ path, cause: 'syntax', why: 'its old version does not parse' });
  }
  const counted = compared.filter(({ isWaived }) => !isWaived);
  if (counted.some(({ added }) => added.length > 0)) {
    // An occurrence may have moved from a file that is now clean. The old versions of those files
    // are worth reading only once something was added.
    const seen = new Set(compared.map(({ path }) => path));
    for (const file of checkedFiles.filter(({ change }) => !seen.has(change.path))) {
      const removed = (await findInEarlierVersions(file, applied, find, false)) ?? [];
      counted.push({ path: file.change.path, isWaived: false, added: [], removed });
    }
  }
  const fresh = excludeMoved(counted);
  return compared.flatMap(({ path, isWaived, added }) =>
    added
      .filter((occurrence) => isWaived || fresh.has(occurrence))
      .map(({ line, text }) => ({ path, line, text })),
  );
}

/** Like `findIntroduced`, for a rule about text. `find` returns the extent of each match. */
export function findIntroducedText(
  applied: AppliedRule,
  find: (text: string) => Extent[] | Promise<Extent[]>,
): Promise<Offence[]> {
  const isCodeOnly = applied.rule.in === 'code';
  const guessed = applied.files.filter(({ change }) => change.encoding === 'guessed');
  return findIntroduced(applied, async (file) => {
    if (isCodeOnly && isProse(file.path)) return [];
    if (guessed.some(({ after }) => after === file) && BEYOND_ASCII.test(applied.rule.value)) {
      const why = 'it is not UTF-8, and the rule has characters beyond ASCII';
      applied.skip({ path: file.path, cause: 'syntax', why });
    }
    const anywhere = await find(file.text);
    const matches =
      isCodeOnly && anywhere.length > 0 ? await find(await readCode(file, anywhere)) : anywhere;
    return matches.map(([start]) => {
      const place = file.findLine(start);
      return { ...place, key: '', context: place.text };
    });
  });
}

/** Returns the file's text, with at least the comments that touch `matches` blanked. */
function readCode(file: FileVersion, matches: Extent[]): Promise<string> {
  const spansLines = matches.some((match) => file.text.slice(...match).includes('\n'));
  return file.code(spansLines ? undefined : matches);
}

/**
 * Returns the occurrences in the file's earlier versions, or null if they cannot be determined. An
 * occurrence that a waiver allowed does not count as old once it leaves the waiver's paths.
 */
async function findInEarlierVersions(
  file: ChangedFile,
  applied: AppliedRule,
  find: Finder,
  waived: boolean,
): Promise<Occurrence[] | null> {
  const occurrences: Occurrence[][] = [];
  for (const version of file.earlier) {
    if (!waived && (await applied.isWaived(version.path))) continue;
    const found = await findInVersion(version, { ...applied, skip: () => {} }, find);
    if (found === null) return null;
    occurrences.push(occurrences.length === 0 ? found : excludeKnown(occurrences.flat(), found));
  }
  return occurrences.flat();
}

async function findInVersion(
  file: FileVersion,
  { covers, named, skip }: AppliedRule,
  find: Finder,
): Promise<Occurrence[] | null> {
  if (!(await covers(file.path))) return [];
  try {
    return await find(file);
  } catch (error) {
    if (!(error instanceof CannotCheck)) throw error;
    if (!named) skip({ path: file.path, cause: error.cause, why: error.message });
    return null;
  }
}
