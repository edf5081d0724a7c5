// A run is one session of one agent in one worktree, as its hooks saw it.
import path from 'node:path';
import { checksumOfText } from '../../system/checked-file.js';
import { uniqueName } from '../../system/files.js';
import {
  appendToJournal,
  discardJournal,
  pruneAndListJournals,
  readJournal,
} from '../../system/journal.js';
import { statePath } from '../../system/state-files.js';

/** The parts of a project that runs need: its folders and its clock. */
export interface RunContext {
  repo: { cwd: string; stateDir: string };
  workspace: { now(): Date };
}

export interface RunIdentity {
  id: string;
  host: string;
  /** The worktree. */
  root: string;
}

/** The state of the working tree at the start of a turn. */
export interface Baseline {
  head: string | null;
  /** The keys of the violations and choices that were already in the uncommitted changes. */
  known: string[];
}

type Step =
  | ({ type: 'open' } & RunIdentity)
  /** `fresh` is true if the agent has lost what it was told earlier. */
  | { type: 'start'; source: string; by: string; fresh: boolean }
  | { type: 'prompt'; text: string }
  /** The person's own words, from a prompt that may set a standing rule. */
  | { type: 'said'; text: string }
  /** The latest prompt turned out to come from a stop hook. */
  | { type: 'disowned' }
  | { type: 'touch'; paths: string[] }
  | { type: 'checkpoint'; summary: string }
  | ({ type: 'baseline' } & Baseline)
  | { type: 'claim'; keys: string[]; by: string }
  | { type: 'held'; key: string; text: string };

export type RunEntry = Step & { at: number };

export interface Run extends RunIdentity {
  file: string;
  entries: RunEntry[];
  now: number;
}

const MAX_TOUCHED_FILES = 200;
const LIFETIME_MS = 14 * 24 * 3600_000;

/** Nothing is written until something is recorded. */
export function openRun(project: RunContext, host: string, id: string): Run {
  const root = project.repo.cwd;
  const name = `${id.replace(/[^\w-]/g, '').slice(0, 64)}-${checksumOfText(`${host} ${id} ${root}`)}`;
  const file = path.join(runsFolderPath(project), name);
  const now = project.workspace.now().getTime();
  return { id: id.slice(0, 200), host, root, file, now, entries: readLiveEntries(file, now) };
}

/**
 * Yields the unexpired runs of every worktree, latest first. Each run is read only when reached.
 */
export function* readRuns(project: RunContext): Generator<Run> {
  const now = project.workspace.now().getTime();
  for (const file of pruneAndListJournals(runsFolderPath(project), now - LIFETIME_MS)) {
    const entries = readLiveEntries(file, now);
    const name = entries.find((entry) => entry.type === 'open');
    if (name) yield { id: name.id, host: name.host, root: name.root, file, now, entries };
  }
}

export function listRunEntries<Type extends RunEntry['type']>(
  { entries }: Run,
  type: Type,
): Extract<RunEntry, { type: Type }>[] {
  return entries.filter((entry): entry is Extract<RunEntry, { type: Type }> => entry.type === type);
}

/**
 * Appends a step, and loads the entries that other processes have added. Returns false if the step
 * could not be saved.
 */
export function recordRunStep(run: Run, step: Step): boolean {
  const { id, host, root, file, now: at } = run;
  const opening: Step[] = run.entries.length > 0 ? [] : [{ type: 'open', id, host, root }];
  const added = [...opening, step].map((entry) => ({ ...entry, at }));
  const saved = appendToJournal(file, added);
  run.entries = saved ? readJournal(file) : [...run.entries, ...added];
  return saved;
}

/** Records the files that the run changed, each only once, and no more than a brief can use. */
export function recordTouches(run: Run, paths: string[]): void {
  const known = new Set(listTouchedFiles(run));
  const added = [...new Set(paths)].filter((file) => !known.has(file));
  const kept = added.slice(0, Math.max(MAX_TOUCHED_FILES - known.size, 0));
  if (kept.length > 0) recordRunStep(run, { type: 'touch', paths: kept });
}

export function listTouchedFiles(run: Run): string[] {
  return [...new Set(listRunEntries(run, 'touch').flatMap(({ paths }) => paths))];
}

/**
 * Returns the items that the agent has not been told yet, and marks them as told. Hooks run
 * concurrently, so each hook writes its claim and then reads back who claimed first.
 */
export function claimUntold<Item>(run: Run, items: Item[], getKey: (item: Item) => string): Item[] {
  const told = mapFirstClaimants(run);
  const itemsByKey = new Map(items.map((item) => [getKey(item), item]));
  const keys = [...itemsByKey.keys()].filter((key) => !told.has(key));
  if (keys.length === 0) return [];
  const by = uniqueName();
  recordRunStep(run, { type: 'claim', keys, by });
  const firstClaimants = mapFirstClaimants(run);
  return [...itemsByKey].flatMap(([key, item]) => (firstClaimants.get(key) === by ? [item] : []));
}

export function listToldKeys(run: Run): Set<string> {
  return new Set(mapFirstClaimants(run).keys());
}

function mapFirstClaimants({ entries }: Run): Map<string, string> {
  const firstClaimants = new Map<string, string>();
  for (const entry of entries) {
    if (entry.type === 'start' && entry.fresh) firstClaimants.clear();
    if (entry.type !== 'claim') continue;
    for (const key of entry.keys) if (!firstClaimants.has(key)) firstClaimants.set(key, entry.by);
  }
  return firstClaimants;
}

function readLiveEntries(file: string, now: number): RunEntry[] {
  const entries = readJournal<RunEntry>(file);
  if ((entries.at(-1)?.at ?? now) > now - LIFETIME_MS) return entries;
  discardJournal(file);
  return [];
}

function runsFolderPath({ repo }: RunContext): string {
  return statePath(repo, 'runs');
}
