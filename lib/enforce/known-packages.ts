import type { Tree } from '../domain/change.js';
import { isVendored } from '../domain/places.js';
import { type FileText, findFormerVersions, grepLines } from '../git/changes/mentions.js';
import { openDiskTree } from '../git/changes/trees.js';
import type { Repository } from '../git/repository.js';
import { detectLanguage } from '../rules/languages.js';
import { findManifestFormat } from '../rules/manifests.js';
import { findDeclaredNames, importsPackage } from '../rules/package-evidence.js';
import { listLastWords, splitKeyWords } from '../rules/words.js';

const IMPORT_KEYWORDS = ['import', 'from', 'require', 'use', 'using'];
// Captures the module in a line that looks like an import. This only picks the files worth parsing.
const IMPORTED_MODULE =
  /(?:\b(?:from|import) |\b(?:require|import)\()["']([^"']+)|^\s*(?:from|import|use|using) ([\w.:-]+)/;
// Git takes paths and words on its command line, and tries each against everything that it reads.
const MAX_PATHS = 200;
const MAX_NAMES = 500;
const MAX_FILES_PER_NAME = 3;

/**
 * Returns the `names` that this repository declares or imports as packages, or once declared. Each
 * name maps to the rule value that would forbid it. The slower searches look only for the names
 * that the quicker ones did not find.
 */
export async function findKnownPackages(
  repo: Repository,
  names: string[],
  { former = true, tree = openDiskTree(repo) } = {},
): Promise<Map<string, string>> {
  const known = new Map<string, string>();
  if (names.length === 0 || repo.root === null) return known;
  const listUnknown = (): string[] => names.filter((name) => !known.has(name));
  const addDeclared = async ({ path, text }: FileText): Promise<void> => {
    for (const [name, value] of await findDeclaredNames(listUnknown(), path, text))
      known.set(name, value);
  };
  const paths = await tree.paths();
  const manifests = paths
    .filter((path) => findManifestFormat(path))
    .sort((a, b) => a.length - b.length);
  for (const path of manifests) await addDeclared({ path, text: (await tree.read(path)) ?? '' });
  const words = listLastWords(listUnknown().slice(0, MAX_NAMES)) ?? [];
  if (words.length === 0) return known;
  for (const version of findFormerVersions(repo, manifests.slice(0, former ? MAX_PATHS : 0), words))
    await addDeclared(version);
  // If a file or folder here has the name, an import of that name most likely refers to it.
  const own = new Set(paths.flatMap((path) => path.replace(/\.\w+$/, '').split('/')));
  const foreign = listUnknown()
    .filter((name) => !own.has(name))
    .slice(0, MAX_NAMES);
  for (const name of await findImportedPackages(repo, tree, foreign)) known.set(name, name);
  return known;
}

/**
 * Returns the `names` that some file imports as a package. Files that match `isIgnored` are
 * skipped.
 */
export async function findImportedPackages(
  repo: Repository,
  tree: Tree,
  names: string[],
  isIgnored = isVendored,
): Promise<string[]> {
  if (names.length === 0) return [];
  const lines = grepLines(repo, listLastWords(names) ?? [], IMPORT_KEYWORDS)
    .filter(({ path }) => detectLanguage(path) && !isIgnored(path))
    .map(({ path, text }) => ({
      path,
      words: new Set(splitKeyWords(IMPORTED_MODULE.exec(text)?.slice(1).join(' ') ?? '')),
    }));
  const imported: string[] = [];
  for (const name of names) {
    const wanted = splitKeyWords(name);
    const likelyLines = lines.filter(({ words }) => wanted.every((word) => words.has(word)));
    const files = [...new Set(likelyLines.map(({ path }) => path))].slice(0, MAX_FILES_PER_NAME);
    for (const path of files) {
      if (!(await importsPackage(name, path, tree))) continue;
      imported.push(name);
      break;
    }
  }
  return imported;
}
