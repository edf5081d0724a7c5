// A memo saves a result in the cache with the inputs that it came from. The result is valid until
// those inputs change.
import fs from 'node:fs';
import { readChecked, writeChecked } from './checked-file.js';
import { cachePath, type StateName } from './state-files.js';

export interface Saved<T> {
  /** One text that changes whenever anything that the value depends on does. */
  inputs: string;
  value: T;
}

export interface MemoOptions {
  /** Each variant has a file of its own. */
  variant?: unknown;
  /** How many results the file keeps. One by default. */
  maxEntries?: number;
  /** Saves nothing in a repository that has no folder for our state yet. */
  onlyIfInUse?: boolean;
}

export interface Memo<T> {
  /** Returns the value for `inputs`, or else computes and saves it. `compute` may update `earlier`. */
  getOrCompute(inputs: string, compute: (earlier?: Saved<T>) => T | Promise<T>): Promise<T>;
  /** Returns the value that was saved for exactly these inputs. */
  get(inputs: string): T | undefined;
  /** Lists what is saved, newest first, for a caller that updates an earlier value. */
  list(): Saved<T>[];
  /** A full or read-only disk is no error: the value is only computed again. */
  save(inputs: string, value: T): void;
}

export function openMemo<T>(
  repo: { stateDir: string },
  name: StateName<'build'>,
  { variant, maxEntries = 1, onlyIfInUse }: MemoOptions = {},
): Memo<T> {
  const file = cachePath(repo, name, variant);
  const list = (): Saved<T>[] => readChecked(file) ?? [];
  const find = (saved: Saved<T>[], inputs: string): Saved<T> | undefined =>
    saved.find((entry) => entry.inputs === inputs);
  const save = (inputs: string, value: T): void => {
    if (onlyIfInUse && !fs.existsSync(repo.stateDir)) return;
    writeChecked(file, [{ inputs, value }, ...(maxEntries > 1 ? list() : [])].slice(0, maxEntries));
  };
  return {
    list,
    save,
    get: (inputs) => find(list(), inputs)?.value,
    async getOrCompute(inputs, compute) {
      const saved = list();
      const fresh = find(saved, inputs);
      if (fresh) return fresh.value;
      const value = await compute(saved[0]);
      save(inputs, value);
      return value;
    },
  };
}
