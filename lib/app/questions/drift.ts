// Finds the files and code names that decisions prescribe, and that the work tree does not have.
import path from 'node:path';
import { type Decision, followedName, isLive } from '../../domain/decision.js';
import { byNumber } from '../../domain/order.js';
import { runLsFiles } from '../../git/changes/edits.js';
import { grepNames } from '../../git/changes/mentions.js';
import { withoutIgnored } from '../../git/ignored.js';
import type { Repository } from '../../git/repository.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { notify } from '../../project/workspace.js';
import { isDocumentFile } from '../../prose/markups.js';
import { listPrescribedNames } from '../../verdict/prescribed.js';

export interface Drift {
  decision: Decision;
  names: string[];
}

const FILE_OF_RULES = /\.(?:mdc|mdx)$|(?:^|\/)\.\w+rules$/;
const COMPOUND_IDENTIFIER = /^\w*(?:[a-z\d][A-Z]|[a-zA-Z\d]_[a-zA-Z])\w*$/;

/** Returns this repository's decisions that are in force or proposed, with their bodies. */
export function readLiveDecisions(catalog: Catalog): Decision[] {
  const live = catalog.all().filter(isLive).sort(byNumber);
  return live.map((decision) => catalog.get(decision.id) ?? decision);
}

/**
 * Returns the decisions that prescribe a name which is neither a path nor a word of the code. A
 * document that repeats a name does not show that it exists. The decisions must have their bodies.
 */
export function findDrift({ repo, workspace }: Project, decisions: Decision[]): Drift[] {
  const prescribed = decisions
    .filter((decision) => isLive(decision) && followedName(decision.id) === null)
    .map((decision) => ({ decision, names: listPrescribedNames(decision) }));
  const names = [...new Set(prescribed.flatMap(({ names }) => names))];
  if (names.length === 0 || repo.root === null) return [];
  const sought = chooseWordsToSeek(repo, names);
  const found = grepNames(repo, [...new Set(sought.values())]);
  if (found === null) {
    notify(workspace, {
      message: 'Could not check whether the files and names that decisions mention still exist.',
    });
    return [];
  }
  const inCode = new Set(
    found
      .filter(({ path }) => !isDocumentFile(path) && !FILE_OF_RULES.test(path))
      .map(({ text }) => text),
  );
  const isMissing = (name: string): boolean =>
    sought.has(name) && !inCode.has(sought.get(name) ?? '');
  return prescribed
    .map(({ decision, names }) => ({ decision, names: names.filter(isMissing) }))
    .filter(({ names }) => names.length > 0);
}

/**
 * Maps each name to the word that the code must have for the name to exist. It leaves out a name
 * that is a path of the tree, one that git ignores, and one that may well be another project's.
 */
function chooseWordsToSeek(repo: Repository, names: string[]): Map<string, string> {
  const files = runLsFiles(repo, ['--cached', '--others', '--exclude-standard']);
  const listing = files.map((file) => `/${file}/`).join('\n');
  const hasPath = (name: string): boolean =>
    ['/', '.'].some((next) => listing.includes(`/${name.replace(/\/$/, '')}${next}`));
  const extensions = new Set(files.map((file) => path.extname(file)).filter(Boolean));
  const modules = new Set(files.flatMap((file) => file.split(/[/.]/)).map(normalizeModuleName));
  const chooseWord = (name: string): string | null => {
    const [first = '', ...rest] = name.split('/');
    const isFile = extensions.has(path.extname(name));
    if (rest.length > 0) {
      const isOurs = listing.includes(`/${first}/`) || (isFile && !first.includes('.'));
      return isOurs ? name : null;
    }
    if (isFile) return name;
    // In `Intl.DateTimeFormat`, the owner is no file or folder here, so the name is not ours.
    const [member = '', owner] = name.split(/\.|::/).reverse();
    const isOurs = owner === undefined || modules.has(normalizeModuleName(owner));
    return isOurs && COMPOUND_IDENTIFIER.test(member) ? member : null;
  };
  const absent = withoutIgnored(
    repo,
    names.filter((name) => !hasPath(name)),
  );
  return new Map(
    absent.flatMap((name) => {
      const word = chooseWord(name);
      return word === null ? [] : [[name, word] as const];
    }),
  );
}

function normalizeModuleName(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, '');
}
