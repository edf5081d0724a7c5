import type { FileChange, Tree } from '../../domain/change.js';
import { covers } from '../scope.js';
import { CannotCheck, type Unchecked } from '../unchecked.js';
import { type Check, hitsOf } from './checks.js';
import { type Comparison, compareHits, type Hit, notAmong, notMoved } from './introduced.js';
import type { Snapshot } from './snapshot.js';

export interface ChangedFile {
  change: FileChange;
  after: Snapshot | null;
  /** The file before the change, then in the other parents of a merge. */
  earlier: Snapshot[];
  isDocument: boolean;
}

export interface Finding {
  path: string;
  line: number;
  text: string;
}

export interface Run {
  files: ChangedFile[];
  tree: Tree;
  whole: boolean | undefined;
  isWaived(path: string): Promise<boolean>;
  skip(unchecked: Unchecked): void;
}

/** What a change introduces against one rule, waived or not. */
export function findingsOf(check: Check, run: Run): Promise<Finding[]> {
  if (check.rule.kind === 'FORBID_PATH') return touchedFiles(check, run);
  return check.rule.kind === 'REQUIRE_PATH' ? lastRemoved(check, run) : newHits(check, run);
}

async function touchedFiles({ rule, decision }: Check, { files }: Run): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { change, isDocument } of files) {
    if (isDocument || !isWritten(change)) continue;
    if (await covers(rule, decision, change.path)) findings.push(wholeFile(change.path));
  }
  return findings;
}

/** A merge that only joins its parents' lines writes nothing of its own. */
function isWritten({ before, after, from, opaque, merged = [] }: FileChange): boolean {
  if (after === null) return false;
  if (opaque || from !== undefined) return true;
  if (merged.length === 0) return after !== before;
  const held = new Set([before ?? '', ...merged].flatMap((text) => text.split('\n')));
  return after.split('\n').some((line) => !held.has(line));
}

async function lastRemoved(
  { rule, decision }: Check,
  { files, tree, whole }: Run,
): Promise<Finding[]> {
  const gone = files.flatMap(
    ({ change }) => (change.after === null ? change.path : change.from) ?? [],
  );
  const firstCovered = async (paths: string[]): Promise<string | undefined> => {
    for (const path of paths) if (await covers(rule, decision, path)) return path;
    return undefined;
  };
  const removed = whole ? rule.value : await firstCovered(gone);
  if (removed === undefined || (await firstCovered(await tree.paths()))) return [];
  return [wholeFile(removed)];
}

async function newHits(check: Check, run: Run): Promise<Finding[]> {
  const compared: (Comparison & { path: string; isWaived: boolean })[] = [];
  const read = run.files.filter(({ isDocument }) => !isDocument);
  for (const file of read) {
    const added = (file.after && (await hitsIn(file.after, check, run))) ?? [];
    if (added.length === 0) continue;
    const { path } = file.change;
    const isWaived = await run.isWaived(path);
    const before = await oldHits(file, check, run, isWaived);
    if (before) compared.push({ path, isWaived, ...compareHits(before, added) });
    else if (!check.named)
      run.skip({ path, cause: 'syntax', why: 'its old version does not parse' });
  }
  const counted = compared.filter(({ isWaived }) => !isWaived);
  if (counted.some(({ added }) => added.length > 0)) {
    // Only now is it worth reading the old versions of the files that are clean.
    const seen = new Set(compared.map(({ path }) => path));
    for (const file of read.filter(({ change }) => !seen.has(change.path))) {
      const removed = (await oldHits(file, check, run, false)) ?? [];
      counted.push({ path: file.change.path, isWaived: false, added: [], removed });
    }
  }
  const fresh = notMoved(counted);
  return compared.flatMap(({ path, isWaived, added }) =>
    added
      .filter((hit) => isWaived || fresh.has(hit))
      .map(({ line, text }) => ({ path, line, text })),
  );
}

/** What a waiver allowed is not old once it leaves the waiver's paths. Null if there is no telling. */
async function oldHits(
  file: ChangedFile,
  check: Check,
  run: Run,
  waived: boolean,
): Promise<Hit[] | null> {
  const hits: Hit[][] = [];
  for (const version of file.earlier) {
    if (!waived && (await run.isWaived(version.path))) continue;
    const found = await hitsIn(version, check, { ...run, skip: () => {} });
    if (found === null) return null;
    hits.push(hits.length === 0 ? found : notAmong(hits.flat(), found));
  }
  return hits.flat();
}

async function hitsIn(file: Snapshot, check: Check, { tree, skip }: Run): Promise<Hit[] | null> {
  if (!(await covers(check.rule, check.decision, file.path))) return [];
  try {
    return await hitsOf(check, file, tree);
  } catch (error) {
    if (!(error instanceof CannotCheck)) throw error;
    if (!check.named) skip({ path: file.path, cause: error.cause, why: error.message });
    return null;
  }
}

function wholeFile(path: string): Finding {
  return { path, line: 1, text: '' };
}
