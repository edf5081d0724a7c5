// Matches a change by what it says, and then by where it is.
import type { FileChange } from '../../domain/change.js';
import { type Decision, isWaiverActive } from '../../domain/decision.js';
import { byNumber } from '../../domain/order.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { today } from '../../project/workspace.js';
import { isDecisionDocument, isProse } from '../../rules/documents.js';
import { findMatchingGlob } from '../../rules/glob.js';
import { listNameKeys, toSingularWords } from '../../rules/keys.js';
import {
  type AddedText,
  isSpelledOut,
  listIdentifiers,
  listNames,
  type Name,
} from '../../rules/names.js';
import { isWhollyEnforced } from '../../rules/options.js';
import { isCoveredByRule } from '../../rules/scope.js';
import { groupBy } from '../../system/lists.js';
import type { ContextMatch } from './applicable.js';
import { matchPaths, measureNarrowness } from './by-place.js';

export interface ChangeMatch extends ContextMatch {
  /** The changed files that the decision bears on. */
  files: string[];
  /** The decision's names that the change spells out. */
  spelled: Name[];
}

const COMMENT = /^(?:\/\/|\/\*|<!--|(?:\*|#+|--)\s).*|\s(?:\/\/|#)\s.*/gm;
const LOCK_FILE = /[.-]lock(?:\.\w+)?$|(?:^|\/)go\.sum$/;

/**
 * Finds the decisions in force that the changes touch. First come those with a rejected option that
 * the added lines spell out, then those with another name that they do, and then those that govern
 * the paths, narrowest first. Shared words only settle a tie.
 */
export async function matchChanges(
  project: Project,
  catalog: Catalog,
  changes: FileChange[],
): Promise<ChangeMatch[]> {
  const documents = [...project.settings.adr, ...project.rulingFolders];
  const found: ChangeMatch[] = [];
  const texts: string[] = [];
  for (const change of changes) {
    const { path } = change;
    const isRead = !isDecisionDocument(path, documents) && !LOCK_FILE.test(path);
    const added = isRead ? readAddedText(change) : { all: '', code: '' };
    const byPath = (await matchPaths(catalog, [path])).map((match) => ({ ...match, spelled: [] }));
    for (const match of [...byPath, ...(await matchText(catalog, path, added))]) {
      if (!(await isWaived(project, match.decision, path))) found.push({ ...match, files: [path] });
    }
    texts.push(added.all);
  }
  const byDecision = groupBy(found, ({ decision }) => decision.id);
  return rankMatches([...byDecision.values()].map(joinMatches), texts.join('\n'));
}

/** True if nothing is left for an agent to judge, since rules block all that the decision rejects. */
export function isLeftToRules(decision: Decision): boolean {
  return isWhollyEnforced(decision) && decision.rules.every(({ level }) => level !== 'warn');
}

export function spellsRejectedOption({ spelled }: Pick<ChangeMatch, 'spelled'>): boolean {
  return spelled.some(({ option }) => option);
}

/** A line that only moves within its file, or is indented anew, is not added. */
function readAddedText({ path, before, after, merged = [] }: FileChange): AddedText {
  const splitLines = (text: string | null): string[] =>
    (text ?? '').split('\n').map((line) => line.trim());
  const oldLines = groupBy([before, ...merged].flatMap(splitLines), (line) => line);
  const all = splitLines(after)
    .filter((line) => line !== '' && oldLines.get(line)?.pop() === undefined)
    .join('\n');
  return { all, code: isProse(path) ? '' : all.replace(COMMENT, '') };
}

async function matchText(
  catalog: Catalog,
  path: string,
  added: AddedText,
): Promise<Omit<ChangeMatch, 'files'>[]> {
  const matches: Omit<ChangeMatch, 'files'>[] = [];
  for (const decision of catalog.findByGuardKeys(listNameKeys(listIdentifiers(added.all)))) {
    if (!(await holdsForFile(decision, path))) continue;
    const names = listNames(decision, catalog.getTerms(decision.id));
    const spelled = names.filter((name) => isSpelledOut(name, added));
    if (spelled.length > 0) matches.push({ decision, by: 'text', matched: [], spelled });
  }
  return matches;
}

/** Where rules say all that a decision rejects, it does not hold for a file that they leave out. */
async function holdsForFile(decision: Decision, path: string): Promise<boolean> {
  const { paths, rules } = decision;
  if (paths.length > 0 && !(await findMatchingGlob(paths, path))) return false;
  if (!isWhollyEnforced(decision)) return true;
  const covered = await Promise.all(rules.map((rule) => isCoveredByRule(rule, decision, path)));
  return covered.includes(true);
}

async function isWaived(project: Project, { waivers }: Decision, path: string): Promise<boolean> {
  const active = waivers.filter((waiver) => isWaiverActive(waiver, today(project.workspace)));
  const globs = active.flatMap(({ paths }) => paths);
  return (await findMatchingGlob(globs, path)) !== undefined;
}

/** Joins one decision's matches. The result is the narrowest of them, with all their files and names. */
function joinMatches(matches: [ChangeMatch, ...ChangeMatch[]]): ChangeMatch {
  const [narrowest] = matches.sort((a, b) => measureNarrowness(b) - measureNarrowness(a));
  return {
    ...narrowest,
    files: [...new Set(matches.flatMap(({ files }) => files))],
    spelled: matches.flatMap(({ spelled }) => spelled),
  };
}

function rankMatches(matches: ChangeMatch[], added: string): ChangeMatch[] {
  if (matches.length < 2) return matches;
  const addedWords = new Set(toSingularWords([...new Set(added.match(/\w+/g))].join(' ')));
  const countSharedWords = ({ title, chosen, rejected }: Decision): number => {
    const words = toSingularWords([title, chosen, ...rejected.map(({ option }) => option)].join());
    return new Set(words.filter((word) => word.length > 3 && addedWords.has(word))).size;
  };
  const measured = matches.map((match) => ({
    match,
    byText: Number(spellsRejectedOption(match)) + Number(match.spelled.length > 0),
    narrowness: measureNarrowness(match),
    sharedWords: countSharedWords(match.decision),
  }));
  return measured
    .sort(
      (a, b) =>
        b.byText - a.byText ||
        b.narrowness - a.narrowness ||
        b.sharedWords - a.sharedWords ||
        byNumber(a.match.decision, b.match.decision),
    )
    .map(({ match }) => match);
}
