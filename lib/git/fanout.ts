// Reads trees whose paths have the form `ab/name`, as the log's and the notes' do. Anyone who can
// push may have made such a tree, so it is parsed here: git's own walks trust a tree to be sorted,
// free of duplicates and of a sane depth.
import { lostObjectError, readObjects } from './objects.js';
import type { Repository } from './repository.js';

export interface Fanout {
  /**
   * The entries of the tree's folders, in any order. A path may occur twice. `oid` is null for an
   * entry that is not a blob.
   */
  files: { path: string; oid: string | null }[];
  /**
   * False if the tree holds anything but plain files with expected paths, or is not as git would
   * write it.
   */
  tidy: boolean;
}

export interface FanoutOptions {
  expects(path: string): boolean;
  /**
   * Leaves out the folders that are the same in all the trees, unless one of the trees is untidy.
   */
  differing?: boolean;
}

export interface RawEntry {
  mode: string;
  name: string;
  oid: string;
}

const FOLDER_MODE = '40000';
const FILE_MODE = '100644';

/**
 * Reads the tree of each tip. A tip that leads to no tree has no files and is untidy. A null tip
 * has no files and is tidy.
 */
export function readFanouts(
  repo: Repository,
  tips: (string | null)[],
  { expects, differing }: FanoutOptions,
): Fanout[] {
  const rootBytes = readObjectsByName(
    repo,
    tips.flatMap((tip) => (tip === null ? [] : `${tip}^{tree}`)),
  );
  const roots = tips.map((tip) => {
    if (tip === null) return { folders: [], tidy: true };
    const { entries, sound } = parseTree(repo, rootBytes.get(`${tip}^{tree}`) ?? null);
    const folders = entries.filter(
      ({ mode, name }) => /^0*40000$/.test(mode) && /^[0-9a-f]{2}$/.test(name),
    );
    const plain =
      folders.length === entries.length && folders.every((folder) => folder.mode === FOLDER_MODE);
    return { folders, tidy: sound && plain };
  });
  const keys = roots.map(({ folders }) => new Set(folders.map(({ name, oid }) => name + oid)));
  const read = (wanted: (folder: RawEntry) => boolean): Fanout[] => {
    const oids = roots.flatMap(({ folders }) => folders.filter(wanted).map(({ oid }) => oid));
    const trees = readObjectsByName(repo, oids);
    return roots.map(({ folders, tidy }) =>
      readFolders(repo, folders.filter(wanted), trees, expects, tidy),
    );
  };
  if (!differing) return read(() => true);
  const differingOnly = read(({ name, oid }) => !keys.every((folders) => folders.has(name + oid)));
  return differingOnly.every(({ tidy }) => tidy) ? differingOnly : read(() => true);
}

function readFolders(
  repo: Repository,
  folders: RawEntry[],
  trees: Map<string, Buffer | null>,
  expects: FanoutOptions['expects'],
  tidy: boolean,
): Fanout {
  const fanout: Fanout = { files: [], tidy };
  const seen = new Set<string>();
  for (const folder of folders) {
    // A tree is read only once. One tree under many names would cost far more to read than it did
    // to push.
    if (seen.has(folder.oid)) {
      fanout.tidy = false;
      continue;
    }
    seen.add(folder.oid);
    const bytes = trees.get(folder.oid);
    if (!bytes) throw lostObjectError(folder.oid);
    const { entries, sound } = parseTree(repo, bytes);
    fanout.tidy &&= sound && entries.length > 0;
    for (const { mode, name, oid } of entries) {
      const path = `${folder.name}/${name}`;
      fanout.tidy &&= mode === FILE_MODE && expects(path);
      fanout.files.push({ path, oid: /^0*1[02]0\d{3}$/.test(mode) ? oid : null });
    }
  }
  return fanout;
}

function readObjectsByName(repo: Repository, requested: string[]): Map<string, Buffer | null> {
  const names = [...new Set(requested)];
  const objects = readObjects(repo, names);
  return new Map(names.map((name, index) => [name, objects[index] ?? null]));
}

/**
 * Parses as many entries of a tree object as can be read. `sound` is true if all of them could be
 * read, and their names are in ascending order.
 */
export function parseTree(
  { sha256 }: Repository,
  bytes: Buffer | null,
): { entries: RawEntry[]; sound: boolean } {
  const entries: RawEntry[] = [];
  let sound = bytes !== null;
  for (let offset = 0; bytes && offset < bytes.length; ) {
    const space = bytes.indexOf(32, offset);
    const end = space < 0 ? -1 : bytes.indexOf(0, space);
    const next = end + (sha256 ? 33 : 21);
    if (end < 0 || next > bytes.length) return { entries, sound: false };
    const name = bytes.toString('utf8', space + 1, end);
    sound &&= name > (entries.at(-1)?.name ?? '');
    const mode = bytes.toString('latin1', offset, space);
    entries.push({ mode, name, oid: bytes.toString('hex', end + 1, next) });
    offset = next;
  }
  return { entries, sound };
}
