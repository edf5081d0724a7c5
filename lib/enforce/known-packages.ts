import type { Tree } from '../domain/change.js';
import { isVendored } from '../domain/places.js';
import { type FileText, formerVersions, linesWith } from '../git/changes/mentions.js';
import { diskTree } from '../git/changes/trees.js';
import type { Repository } from '../git/repository.js';
import { languageOf } from '../rules/languages.js';
import { manifestAt } from '../rules/manifests.js';
import { declaredAmong, importsPackage } from '../rules/package-evidence.js';
import { keyWords, lastWords } from '../rules/words.js';

const IMPORTING = ['import', 'from', 'require', 'use', 'using'];
// The module of what looks like an import. It only picks the few files that are worth parsing.
const MODULE =
  /(?:\b(?:from|import) |\b(?:require|import)\()["']([^"']+)|^\s*(?:from|import|use|using) ([\w.:-]+)/;
// Git takes its paths and words on a command line, and tries each on everything that it reads.
const MOST_PATHS = 200;
const MOST_NAMES = 500;
const FILES_A_NAME = 3;

/**
 * Those of `names` that this repository declares or imports as packages, or once declared. Each
 * comes with the value that would forbid it. The slower searches get what the quicker ones left.
 */
export async function knownPackages(
  repo: Repository,
  names: string[],
  { former = true, tree = diskTree(repo) } = {},
): Promise<Map<string, string>> {
  const known = new Map<string, string>();
  if (names.length === 0 || repo.root === null) return known;
  const open = (): string[] => names.filter((name) => !known.has(name));
  const learn = async ({ path, text }: FileText): Promise<void> => {
    for (const [name, value] of await declaredAmong(open(), path, text)) known.set(name, value);
  };
  const paths = await tree.paths();
  const manifests = paths.filter((path) => manifestAt(path)).sort((a, b) => a.length - b.length);
  for (const path of manifests) await learn({ path, text: (await tree.read(path)) ?? '' });
  const words = lastWords(open().slice(0, MOST_NAMES)) ?? [];
  if (words.length === 0) return known;
  for (const version of formerVersions(repo, manifests.slice(0, former ? MOST_PATHS : 0), words))
    await learn(version);
  // An import of a name that a file or folder here has is most likely of that.
  const own = new Set(paths.flatMap((path) => path.replace(/\.\w+$/, '').split('/')));
  const foreign = open()
    .filter((name) => !own.has(name))
    .slice(0, MOST_NAMES);
  for (const name of await importedAmong(repo, tree, foreign)) known.set(name, name);
  return known;
}

/** Those of `names` that some file imports as a package, other than the files that `isIgnored`. */
export async function importedAmong(
  repo: Repository,
  tree: Tree,
  names: string[],
  isIgnored = isVendored,
): Promise<string[]> {
  if (names.length === 0) return [];
  const lines = linesWith(repo, lastWords(names) ?? [], IMPORTING)
    .filter(({ path }) => languageOf(path) && !isIgnored(path))
    .map(({ path, text }) => ({
      path,
      words: new Set(keyWords(MODULE.exec(text)?.slice(1).join(' ') ?? '')),
    }));
  const imported: string[] = [];
  for (const name of names) {
    const wanted = keyWords(name);
    const leads = lines.filter(({ words }) => wanted.every((word) => words.has(word)));
    const files = [...new Set(leads.map(({ path }) => path))].slice(0, FILES_A_NAME);
    for (const path of files) {
      if (!(await importsPackage(name, path, tree))) continue;
      imported.push(name);
      break;
    }
  }
  return imported;
}
