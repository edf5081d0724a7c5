import { isInForce } from '../../domain/decision.js';
import { pathInRepository } from '../../git/repository.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { isCommon } from '../../prose/common-words.js';
import { extractStems } from '../../prose/words.js';
import type { FoundDecision } from '../../search/found.js';
import { rulesOut } from '../../verdict/judge.js';
import { findAndJudge } from '../questions/find-and-judge.js';
import type { ContextMatch } from './applicable.js';
import { matchPaths } from './by-place.js';

const CANDIDATES = 24;
const MAX_PATHS = 20;
/** Only this much of a task is read. The rest of a longer one is mostly pasted output. */
const TASK_LENGTH = 4000;
/**
 * Words that people use to steer a session. Records use them too, so they would match a record by
 * chance.
 */
const STEERING = `again ahead anyway bit broken carry check clean correct delete explain fail finish go
  great last let move now please previous proceed quick read ready redo remove rename rest retry
  revert second show sound step stop summarise summarize thank undo update use wait want yes`;
/** Words that can be the subject of a decision, but also appear in routine requests. */
const CHORES = `branch bug build code comment commit diff doc error file format function issue line lint
  merge message method open output plan pr problem pull push readme rebase request review summary
  test typo warning`;

/**
 * Finds the decisions that govern the files a task names, that rule the task out, or that are about
 * it.
 */
export async function matchTask(
  project: Project,
  catalog: Catalog,
  text: string,
): Promise<ContextMatch[]> {
  const task = text.slice(0, TASK_LENGTH);
  const byPath = await matchPaths(catalog, findMentionedPaths(project, task));
  if (isChore(task)) return byPath;
  const { found, judgement } = findAndJudge(catalog, task, CANDIDATES);
  const objections = judgement.clashes.filter((clash) => rulesOut(clash) || clash.doubt === 'term');
  return [
    ...byPath,
    ...objections.map(
      ({ decision, option }): ContextMatch => ({ decision, by: 'task', matched: [option] }),
    ),
    ...found
      .filter((hit) => isAbout(catalog, hit))
      .map(({ decision, matched }): ContextMatch => ({ decision, by: 'task', matched })),
  ];
}

/**
 * One matching word is enough if it names the record or is a whole search term of it. One or two
 * matches in the record's running text may be chance.
 */
function isAbout(catalog: Catalog, { decision, weak, matched, fields }: FoundDecision): boolean {
  if (weak || !isInForce(decision)) return false;
  const subjects = extractSubjects(matched.join(' '));
  const isInHeadline = fields.some((field) => field !== 'rationale' && field !== 'body');
  if (subjects.length >= (isInHeadline ? 2 : 3)) return true;
  const options = decision.rejected.map(({ option }) => option);
  const names = extractStems(
    [decision.title, decision.chosen, ...decision.scope, ...options].join(' '),
  );
  const terms = catalog.getTerms(decision.id).subject.map((term) => extractStems(term).join(' '));
  return subjects.some((stem) => names.includes(stem) || terms.includes(stem));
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

/** The stems of `text` that could name a subject. */
function extractSubjects(text: string): string[] {
  const steering = new Set(extractStems(STEERING));
  const isFiller = (stem: string): boolean =>
    steering.has(stem) || isCommon(stem) || /^\d+$/.test(stem);
  return [...new Set(extractStems(text))].filter((stem) => !isFiller(stem));
}

/** True for a request such as "run the tests again". */
function isChore(request: string): boolean {
  const chores = new Set(extractStems(CHORES));
  return extractSubjects(request).every((stem) => chores.has(stem));
}
