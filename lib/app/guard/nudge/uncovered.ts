import type { Decision } from '../../../domain/decision.js';
import { isLive } from '../../../domain/decision.js';
import { commitTree } from '../../../git/changes/trees.js';
import { resolveCommit } from '../../../git/refs.js';
import type { Repository } from '../../../git/repository.js';
import type { Catalog } from '../../../project/catalog.js';
import type { Project } from '../../../project/project.js';
import { dependencyChanges, manifestAt, packageKey } from '../../../rules/manifests.js';
import { holdsWords, keyWords } from '../../../rules/words.js';
import { matchPaths } from '../../context/by-place.js';
import { findInText } from '../../questions/find.js';
import type { StackChoice } from './choices.js';

const CANDIDATES = 12;
const MOST_CHOICES = 200;

/** The choices that no decision speaks of, in force or waiting for a ruling. */
export async function uncovered(project: Project, made: StackChoice[]): Promise<StackChoice[]> {
  const choices = await notInUse(project.repo, made);
  if (choices.length === 0) return [];
  const sift = async (catalog: Catalog): Promise<StackChoice[]> => {
    const open: StackChoice[] = [];
    for (const choice of choices.slice(0, MOST_CHOICES)) {
      if (!(await isCovered(catalog, choice))) open.push(choice);
    }
    // A decision for the new package explains why the old one went.
    const adding = (some: StackChoice[], path: string): boolean =>
      some.some((one) => one.kind === 'added' && one.path === path);
    return open.filter(
      ({ kind, path }) => kind !== 'removed' || adding(open, path) || !adding(choices, path),
    );
  };
  return project.read(sift);
}

async function isCovered(
  catalog: Catalog,
  { kind, path, name, word }: StackChoice,
): Promise<boolean> {
  const governing = kind === 'infrastructure' ? await matchPaths(catalog, [path]) : [];
  if (governing.some(({ by }) => by === 'path')) return true;
  const found = findInText(catalog, `${name} ${word}`, CANDIDATES);
  return found.some(
    ({ decision }) => isLive(decision) && [name, word].some((one) => names(decision, one)),
  );
}

/** Reasons and running text mention many things that a decision does not settle. */
function names({ title, chosen, rejected, constraints, rules }: Decision, name: string): boolean {
  const options = rejected.map(({ option }) => option);
  const texts = [title, chosen, ...options, ...constraints, ...rules.map(({ value }) => value)];
  return texts.some((text) => holdsWords(text, name));
}

/** A package that another committed manifest has is neither new to the project, nor leaving it. */
async function notInUse(repo: Repository, choices: StackChoice[]): Promise<StackChoice[]> {
  const packages = choices.filter((choice) => choice.packageKey !== undefined);
  const head = packages.length > 0 ? resolveCommit(repo, 'HEAD') : null;
  if (head === null) return choices;
  const tree = commitTree(repo, head);
  const words = packages.map(({ word }) => keyWords(word).at(-1) ?? '');
  const held = new Set<string | undefined>();
  const learn = async (path: string): Promise<void> => {
    const after = await tree.read(path);
    const text = after?.toLowerCase();
    if (!words.some((word) => text?.includes(word))) return;
    const changing = packages.filter((one) => one.path === path).map((one) => one.packageKey);
    const { added } = await dependencyChanges({ path, before: null, after });
    for (const key of added.map(packageKey)) if (!changing.includes(key)) held.add(key);
  };
  await Promise.all((await tree.paths()).filter((path) => manifestAt(path)).map(learn));
  return choices.filter((choice) => !held.has(choice.packageKey));
}
