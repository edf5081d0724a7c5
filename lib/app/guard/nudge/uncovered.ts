import type { Decision } from '../../../domain/decision.js';
import { isLive } from '../../../domain/decision.js';
import { openCommitTree } from '../../../git/changes/trees.js';
import { resolveCommit } from '../../../git/refs.js';
import type { Repository } from '../../../git/repository.js';
import type { Catalog } from '../../../project/catalog.js';
import type { Project } from '../../../project/project.js';
import { diffDependencies, findManifestFormat, packageKey } from '../../../rules/manifests.js';
import { hasWordSequence, splitKeyWords } from '../../../rules/words.js';
import { matchPaths } from '../../context/by-place.js';
import { findInText } from '../../questions/find.js';
import type { StackChoice } from './choices.js';

const CANDIDATES = 12;
const MAX_CHOICES = 200;

/** Returns the choices that no decision mentions, whether in force or waiting for a ruling. */
export async function keepUncovered(project: Project, made: StackChoice[]): Promise<StackChoice[]> {
  const choices = await omitPackagesInUse(project.repo, made);
  if (choices.length === 0) return [];
  const selectUncovered = async (catalog: Catalog): Promise<StackChoice[]> => {
    const open: StackChoice[] = [];
    for (const choice of choices.slice(0, MAX_CHOICES)) {
      if (!(await isCovered(catalog, choice))) open.push(choice);
    }
    // If a decision covers the added package, it also explains why the old one was removed.
    const addsPackage = (list: StackChoice[], path: string): boolean =>
      list.some((choice) => choice.kind === 'added' && choice.path === path);
    return open.filter(
      ({ kind, path }) =>
        kind !== 'removed' || addsPackage(open, path) || !addsPackage(choices, path),
    );
  };
  return project.read(selectUncovered);
}

async function isCovered(
  catalog: Catalog,
  { kind, path, name, word }: StackChoice,
): Promise<boolean> {
  const governing = kind === 'infrastructure' ? await matchPaths(catalog, [path]) : [];
  if (governing.some(({ by }) => by === 'path')) return true;
  const found = findInText(catalog, `${name} ${word}`, CANDIDATES);
  return found.some(
    ({ decision }) => isLive(decision) && [name, word].some((term) => mentionsName(decision, term)),
  );
}

/**
 * Ignores the reasons and the running text, which mention many things that a decision does not
 * settle.
 */
function mentionsName(
  { title, chosen, rejected, constraints, rules }: Decision,
  name: string,
): boolean {
  const options = rejected.map(({ option }) => option);
  const texts = [title, chosen, ...options, ...constraints, ...rules.map(({ value }) => value)];
  return texts.some((text) => hasWordSequence(text, name));
}

/** A package that another committed manifest has is neither new to the project, nor leaving it. */
async function omitPackagesInUse(repo: Repository, choices: StackChoice[]): Promise<StackChoice[]> {
  const packages = choices.filter((choice) => choice.packageKey !== undefined);
  const head = packages.length > 0 ? resolveCommit(repo, 'HEAD') : null;
  if (head === null) return choices;
  const tree = openCommitTree(repo, head);
  const words = packages.map(({ word }) => splitKeyWords(word).at(-1) ?? '');
  const inUse = new Set<string | undefined>();
  const readManifest = async (path: string): Promise<void> => {
    const after = await tree.read(path);
    const text = after?.toLowerCase();
    if (!words.some((word) => text?.includes(word))) return;
    const changing = packages
      .filter((choice) => choice.path === path)
      .map((choice) => choice.packageKey);
    const { added } = await diffDependencies({ path, before: null, after });
    for (const key of added.map(packageKey)) if (!changing.includes(key)) inUse.add(key);
  };
  await Promise.all(
    (await tree.paths()).filter((path) => findManifestFormat(path)).map(readManifest),
  );
  return choices.filter((choice) => !inUse.has(choice.packageKey));
}
