// Where decision documents live, and which folders say nothing of what the team decided.

const USUAL_FOLDER =
  /^(.*?(?:^|\/)\.?(?:adrs?|(?:architectur(?:e|al)[-_])?(?:decisions|decision[-_](?:records|log))))\//i;

const SAMPLES = '(?:fixtures?|examples?|samples?|templates?)';

/**
 * The folders that are not the team's own, with an x for each purpose that passes over them. The
 * columns differ on purpose: a linter's config in tests/ still holds there, and a README among the
 * examples is still a doc. The functions below say what each column is for.
 */
// biome-ignore format: The columns are aligned.
const NOT_OURS: [marks: string, folder: string][] = [
//  evidence
//  | lint
//  | | docs
//  | | | rules
//  | | | | crawl
  ['x - x x x', 'node_modules'],
  ['- - - - x', '\\.git'],
  ['x - - x -', 'site-packages'],
  ['- - - x -', 'vendor/[\\w-]+\\.[a-z]{2,3}'],
  ['x x x - -', 'vendor|third[-_]party'],
  ['x x - - -', 'vendored|thirdparty|test[-_]?data'],
  ['x - - - -', 'bower_components|dist|target|build'],
  ['x - - - -', `(?:\\w+[-_])?(?:tests?|${SAMPLES})|template-[\\w-]+`],
  ['x - - - -', 'spec|e2e|snapshots|mocks|demos?|playgrounds?'],
  ['- x - - -', `_*(?:[\\w.]+[-_])?${SAMPLES}(?:[-_][^/]*)?`],
  ['- x - - -', 'it/resources|_*tests?_*/[^/]+'],
  // A documentation site keeps a copy of each page for each release and each language.
  ['x - - - -', 'versioned_docs|i18n'],
];
const PURPOSES = ['evidence', 'lint', 'docs', 'rules', 'crawl'] as const;

function listFolders(purpose: (typeof PURPOSES)[number]): string[] {
  const column = PURPOSES.indexOf(purpose);
  return NOT_OURS.filter(([marks]) => marks.split(' ')[column] === 'x').map(([, folder]) => folder);
}

function matchFolders(folders: string[], flags = ''): RegExp {
  return new RegExp(`(?:^|/)(?:${folders.join('|')})/`, flags);
}

// The evidence column also takes spellings such as `__tests__` and `.build`.
const NO_EVIDENCE = matchFolders([`[._]{0,2}(?:${listFolders('evidence').join('|')})_{0,2}`], 'i');
const NO_LINT = matchFolders(listFolders('lint'), 'i');
const NO_DOCS = matchFolders(listFolders('docs'));
const NO_RULES = matchFolders(listFolders('rules'));

/** The names of the folders that a search of the disk never enters. */
export const UNCRAWLED_FOLDERS = listFolders('crawl').map((name) => name.replaceAll('\\', ''));

/** True for a file in tests, examples or vendored code, which is no evidence of what the team decided. */
export function isSampleOrCopy(path: string): boolean {
  return NO_EVIDENCE.test(path);
}

/** True for a file of a fixture, an example or a vendored project, whose lint config is not the team's. */
export function isInSampleProject(path: string): boolean {
  return NO_LINT.test(path);
}

/** True for a file of another project, whose docs are not the team's. */
export function isThirdParty(path: string): boolean {
  return NO_DOCS.test(path);
}

/** True for a file of an installed package. Rules pass over it, since its imports are not the team's choice. */
export function isVendored(path: string): boolean {
  return NO_RULES.test(path);
}

/** Returns the outermost folder above `path` that has a usual name for records, or null. */
export function findUsualRecordFolder(path: string): string | null {
  return USUAL_FOLDER.exec(path)?.[1] ?? null;
}

/**
 * True for a path that is one of `places`, or is under one of them. All paths are relative to the
 * root.
 */
export function isUnderAnyPath(path: string, places: string[]): boolean {
  return places.some((place) =>
    `${path}/`.startsWith(`${place}/`.replace(/^(?:\.?\/)+|(?<=\/)\/+/g, '')),
  );
}
