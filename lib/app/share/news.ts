// One line after a pull, on who has waived or retired something since the last such line.

import { type Decision, labelOf } from '../../domain/decision.js';
import { isUserError } from '../../domain/errors.js';
import { waiverId } from '../../domain/event.js';
import { readRef } from '../../git/refs.js';
import { madeHere } from '../../project/made.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { excerpt, listed } from '../../prose/text.js';
import { examineBlobs, namesGained } from '../../store/event-files.js';
import { LOG_REF } from '../../store/log.js';
import { readChecked, writeChecked } from '../../system/checked-file.js';
import { statePath } from '../../system/state-files.js';
import { openProject } from '../open/project.js';

const MOST_NAMED = 3;
const LOOSENING: unknown[] = ['waived', 'deprecated', 'superseded'];

/** For before a fetch is merged. What a clone held when it first gets here is no news. */
export function startListening(project: Project): void {
  if (readChecked(toldFile(project)) !== null) return;
  const tip = readRef(project.repo, LOG_REF);
  if (tip !== null) writeChecked(toldFile(project), tip);
}

/** Null where there is none. Nothing is told twice. */
export async function takeNews(workspace: Workspace): Promise<string | null> {
  const project = await openProject(workspace);
  const [told, tip] = [readChecked<string>(toldFile(project)), readRef(project.repo, LOG_REF)];
  if (tip === null || told === tip) return null;
  writeChecked(toldFile(project), tip);
  const arrived = told === null ? [] : looseningSince(project, told, tip);
  if (arrived.length === 0) return null;
  const deeds = await project.read((catalog) =>
    arrived.flatMap(([event, id]) => deedOf(catalog.get(id), event) ?? []).sort(),
  );
  if (deeds.length === 0) return null;
  const more = deeds.length > MOST_NAMED ? `; and ${deeds.length - MOST_NAMED} more` : '';
  return `${deeds.slice(0, MOST_NAMED).join('; ')}${more}. \`git decide log\` says why.`;
}

function looseningSince(
  project: Project,
  from: string,
  to: string,
): [event: string, decision: string][] {
  const own = new Set(madeHere(project).map(({ event }) => event));
  const found: [string, string][] = [];
  try {
    const gained = namesGained(project.repo, from, to).filter(([id]) => !own.has(id));
    const oids = gained.flatMap(([, blobs]) => blobs);
    examineBlobs(project.repo, oids, {
      visit: (id, { type, decision }) =>
        LOOSENING.includes(type) && found.push([id, String(decision)]),
    });
  } catch (error) {
    // A purge leaves the earlier tip behind, and git may have dropped it since.
    if (!isUserError(error)) throw error;
  }
  return found;
}

/** Null unless the event counts, still stands, and has an author. */
function deedOf(decision: Decision | null, event: string): string | null {
  if (!decision) return null;
  const name = `${labelOf(decision)} "${excerpt(decision.title, 40)}"`;
  const waiver = decision.waivers.find(({ id, revoked }) => id === waiverId(event) && !revoked);
  if (waiver?.by)
    return `${excerpt(waiver.by.name, 40)} waived ${name} for ${excerpt(listed(waiver.paths, 2), 60)}`;
  const { ruling } = decision;
  return ruling?.event === event && ruling.by
    ? `${excerpt(ruling.by.name, 40)} ${ruling.type} ${name}`
    : null;
}

function toldFile({ repo }: Project): string {
  return statePath(repo, 'told');
}
