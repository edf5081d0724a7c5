// A sound rule can still have nothing to fire on in this repository.
import type { Content } from '../../domain/decision.js';
import { getBanType, RULE_VALUE_TYPES, type Rule } from '../../domain/rule.js';
import { formatNameList } from '../../prose/text.js';
import { DIRECTIVES, listUnparsedExtensions } from '../../rules/directives.js';
import { createGlobFinder, getGlobAnchor } from '../../rules/glob.js';
import { detectLanguage, findUnparsedExtension } from '../../rules/languages.js';
import { parseLayers } from '../../rules/layers.js';
import { findManifestFormat } from '../../rules/manifests.js';
import {
  isCommandRule,
  isCoveredByRule,
  isManifestOnlyRule,
  listIncludedGlobs,
} from '../../rules/scope.js';
import { groupBy } from '../../system/lists.js';
import type { Proof } from './prove.js';
import type { ProofTree } from './try-witness.js';

type Scoped = Pick<Content, 'paths'>;

/** Returns the files that a glob matches, grouped by extension or by manifest name. */
type FileKinds = (glob: string) => Promise<string[][]>;

const indexes = new WeakMap<ProofTree, Promise<FileKinds>>();

export async function proveNothingToFireOn(
  rule: Rule,
  decision: Scoped,
  tree?: ProofTree,
): Promise<Proof | null> {
  const why = await findIdleCause(rule, decision, tree);
  if (why === null) return null;
  const isUnread = /cannot|reads/.test(why);
  return {
    state: 'idle',
    why,
    hint: isUnread
      ? 'FORBID_PATTERN works in any language.'
      : 'Globs start at the repository root, are case-sensitive, and * stays within a folder.',
  };
}

/**
 * Returns a reason for each of a rule's globs under which the rule cannot fire. The rule may still
 * fire under its other globs.
 */
export async function explainEmptyGlobs(
  rule: Rule,
  decision: Scoped,
  tree: ProofTree,
): Promise<string[]> {
  const findKinds = await getKindIndex(tree);
  const causes = listUnparsedExtensions(rule, decision).map((extension) =>
    explainUnreadable(rule, [extension]),
  );
  for (const glob of listIncludedGlobs(rule, decision)) {
    if (!isAimedAt(rule, glob) && (await findKinds(glob)).length === 0)
      causes.push(`no file matches ${glob}`);
  }
  return [...causes, ...(await explainEmptyLayers(rule, tree))];
}

/** Returns a reason for each of a rule's layers that holds no file, as a misspelt one does. */
export async function explainEmptyLayers(rule: Rule, tree: ProofTree): Promise<string[]> {
  const causes: string[] = [];
  for (const { name, globs } of rule.kind === 'REQUIRE_LAYERS' ? parseLayers(rule.value) : []) {
    const kinds = await Promise.all(globs.map(await getKindIndex(tree)));
    if (kinds.flat().length === 0) causes.push(`no file is in the layer ${name}`);
  }
  return causes;
}

async function findIdleCause(
  rule: Rule,
  decision: Scoped,
  tree?: ProofTree,
): Promise<string | null> {
  const takes = RULE_VALUE_TYPES[rule.kind];
  const { buildWitnesses } = DIRECTIVES[rule.kind];
  const included = listIncludedGlobs(rule, decision);
  const unparsed = listUnparsedExtensions(rule, decision);
  if (unparsed.length > 0 && unparsed.length === included.length)
    return explainUnreadable(rule, unparsed);
  if (!tree?.paths || (isCommandRule(rule) && !rule.include_paths)) return null;
  if (takes === 'glob' && (included.length === 0 || included.some((glob) => isAimedAt(rule, glob))))
    return null;
  const empty = await explainEmptyLayers(rule, tree);
  if (empty.length > 0 && parseLayers(rule.value).length - empty.length < 2)
    return empty.join('; ');
  const findKinds = await getKindIndex(tree);
  const kinds = (await Promise.all((included[0] ? included : ['**']).map(findKinds))).flat();
  if (kinds.length === 0)
    return included[0] ? `no file matches ${formatNameList(included, 5)}` : null;
  if (takes === 'glob' || isCommandRule(rule)) return null;
  const unread: string[] = [];
  for (const files of kinds) {
    const file = await findFirstCovered(rule, decision, files);
    if (file === undefined) continue;
    if ((await buildWitnesses(rule, file)) !== null || (await isScript(file, tree))) return null;
    unread.push(file);
  }
  const sources = unread.filter((file) => detectLanguage(file) || findUnparsedExtension(file));
  // A project with no code yet has no language, and a manifest can be added to any.
  if (!included[0] && (sources.length === 0 || isManifestOnlyRule(rule))) return null;
  if (unread.length === 0) return 'every file in its paths is excluded';
  return explainUnreadable(rule, (sources[0] ? sources : unread).map(getFileKind));
}

/** A path rule is about files that do not exist yet, so the folder that it names need not exist. */
function isAimedAt(rule: Rule, glob: string): boolean {
  return (
    RULE_VALUE_TYPES[rule.kind] === 'glob' && getGlobAnchor(glob) === getGlobAnchor(rule.value)
  );
}

function explainUnreadable(rule: Rule, extensions: string[]): string {
  const { kind, language } = rule;
  const files = `${formatNameList([...new Set(extensions)], 5)} files`;
  if (language) return `it reads only ${language}, and its paths hold ${files}`;
  const isImports = getBanType(kind) === 'module' && !isManifestOnlyRule(rule);
  return isImports ? `imports cannot be read from ${files}` : `${kind} cannot read ${files}`;
}

async function isScript(file: string, { read }: ProofTree): Promise<boolean> {
  return getFileKind(file) === '' && detectLanguage(file, (await read(file)) ?? '') !== undefined;
}

async function findFirstCovered(
  rule: Rule,
  decision: Scoped,
  files: string[],
): Promise<string | undefined> {
  for (const file of files) if (await isCoveredByRule(rule, decision, file)) return file;
  return undefined;
}

function getFileKind(file: string): string {
  return findManifestFormat(file) ? file.replace(/.*\//s, '') : (/\.\w+$/.exec(file)?.[0] ?? '');
}

function getKindIndex(tree: ProofTree): Promise<FileKinds> {
  const index = indexes.get(tree) ?? buildKindIndex(tree);
  indexes.set(tree, index);
  return index;
}

async function buildKindIndex(tree: ProofTree): Promise<FileKinds> {
  const matching = createGlobFinder((await tree.paths?.()) ?? []);
  const found = new Map<string, string[][]>();
  return async (glob) => {
    const kinds = found.get(glob) ?? [...groupBy(await matching(glob), getFileKind).values()];
    found.set(glob, kinds);
    return kinds;
  };
}
