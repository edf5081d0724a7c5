import { type Decision, isInForce } from '../../domain/decision.js';
import { pathInRepository } from '../../git/repository.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { extractStems } from '../../prose/words.js';
import { listSubjectStems } from '../../tracker/titles.js';
import type { Clash } from '../../verdict/match.js';
import { findAndJudge } from '../questions/find-and-judge.js';
import type { ContextMatch } from './applicable.js';
import { matchPaths } from './by-place.js';

const CANDIDATES = 24;
const MAX_PATHS = 20;
/** Only this much of a task is read. The rest of a longer one is mostly pasted output. */
const TASK_LENGTH = 4000;

/**
 * Finds only what a request plainly names: the decisions that govern its files, that reject it, or
 * whose title it repeats. Nobody asked, so a likely match is not enough.
 */
export function matchRequest(
  project: Project,
  catalog: Catalog,
  text: string,
): Promise<ContextMatch[]> {
  const stems = new Set(extractStems(text.slice(0, TASK_LENGTH)));
  return matchTask(project, catalog, text, ({ title }) => {
    const subject = listSubjectStems(title);
    return subject.length > 1 && subject.every((stem) => stems.has(stem));
  });
}

/**
 * Finds the decisions that govern the files a task names, that reject what it names, or that are firm
 * search hits. `isWanted` narrows the hits.
 */
export async function matchTask(
  project: Project,
  catalog: Catalog,
  text: string,
  isWanted: (decision: Decision) => boolean = () => true,
): Promise<ContextMatch[]> {
  const task = text.slice(0, TASK_LENGTH);
  if (task.trim() === '') return [];
  const { found, judgement } = findAndJudge(catalog, task, CANDIDATES);
  const objections = judgement.clashes.filter(namesRejectedOption);
  return [
    ...(await matchPaths(catalog, findMentionedPaths(project, task))),
    ...objections.map(
      ({ decision, option }): ContextMatch => ({ decision, by: 'task', matched: [option] }),
    ),
    ...found
      .filter(({ weak, decision }) => !weak && isInForce(decision) && isWanted(decision))
      .map(({ decision, matched }): ContextMatch => ({ decision, by: 'task', matched })),
  ];
}

/** An option in another context counts only if it is spelt as a name, as "Maven" is. */
function namesRejectedOption({ force, doubt, touched }: Clash): boolean {
  const isNamed = doubt === 'context' ? touched.some(({ name }) => name) : doubt !== 'wording';
  return force === 'binding' && isNamed;
}

function findMentionedPaths({ repo, workspace }: Project, task: string): string[] {
  const words = task.split(/[\s"'`,;<>]+/).map((word) => {
    const bare = word.slice(0, 300).replace(/^[@(]+|(?::\d+){0,2}[.:!?)]{0,3}$/g, '');
    return bare.replaceAll('\\', '/');
  });
  const named = words.filter((word) => /\/|\w\.[a-z]\w{0,9}$/i.test(word) && !word.includes('://'));
  const paths = [...new Set(named)].slice(0, MAX_PATHS).flatMap((word) => {
    // People write a path relative to their current folder, or to the root.
    return [workspace.cwd, repo.cwd].flatMap((base) => pathInRepository(repo, base, word) || []);
  });
  return [...new Set(paths)];
}
