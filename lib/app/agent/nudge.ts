import { claim, type Run } from '../../agents/runs/run.js';
import type { FileChange } from '../../domain/change.js';
import { readChanges } from '../../git/changes/contents.js';
import type { Project } from '../../project/project.js';
import { choicesIn, keyOfChoice } from '../guard/nudge/choices.js';
import { uncovered } from '../guard/nudge/uncovered.js';
import { mayHoldChoices } from '../guard/nudge/watched.js';
import { nudgeLines, nudgesOf } from '../guard/nudge/wording.js';
import { baselineOf, editsOfTurn } from './baseline.js';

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
  const known = new Set(changes ? [] : baselineOf(run)?.known);
  const choices = await choicesIn(changes ?? changesOfTurn(project, run));
  const made = choices.filter((choice) => !known.has(keyOfChoice(choice)));
  const unmentioned = claim(run, await uncovered(project, made), keyOfChoice);
  const nudges = await nudgesOf(project.repo, unmentioned);
  if (nudges.length === 0) return undefined;
  return `git decide: ${nudgeLines(nudges).join('\n')}\n${REQUEST}`;
}

function changesOfTurn(project: Project, run: Run): FileChange[] {
  const edits = editsOfTurn(project, run).filter(({ path }) => mayHoldChoices(path));
  return readChanges(project.repo, edits);
}
