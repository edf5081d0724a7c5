import { claimUntold, type Run } from '../../agents/runs/run.js';
import type { FileChange } from '../../domain/change.js';
import { readChanges } from '../../git/changes/contents.js';
import type { Project } from '../../project/project.js';
import { choiceKey, findStackChoices } from '../guard/nudge/choices.js';
import { keepUncovered } from '../guard/nudge/uncovered.js';
import { mayHoldChoices } from '../guard/nudge/watched.js';
import { buildNudges, nudgeLines } from '../guard/nudge/wording.js';
import { findBaseline, listTurnEdits } from './baseline.js';

const REQUEST =
  'No recorded decision covers this. If it was a choice between options, record it with the `propose` tool or `git decide propose`: what was chosen, what was rejected, and why.';

/**
 * Returns a nudge about the choices in `changes`, mentioning each only once in a run. If `changes`
 * is null, looks at everything that the turn changed.
 */
export async function nudgeAgent(
  project: Project,
  run: Run,
  changes: FileChange[] | null,
): Promise<string | undefined> {
  const known = new Set(changes ? [] : findBaseline(run)?.known);
  const choices = await findStackChoices(changes ?? readTurnChanges(project, run));
  const made = choices.filter((choice) => !known.has(choiceKey(choice)));
  const unmentioned = claimUntold(run, await keepUncovered(project, made), choiceKey);
  const nudges = await buildNudges(project.repo, unmentioned);
  if (nudges.length === 0) return undefined;
  return `git decide: ${nudgeLines(nudges).join('\n')}\n${REQUEST}`;
}

function readTurnChanges(project: Project, run: Run): FileChange[] {
  const edits = listTurnEdits(project, run).filter(({ path }) => mayHoldChoices(path));
  return readChanges(project.repo, edits);
}
