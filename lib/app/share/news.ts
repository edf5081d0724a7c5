// Builds the line shown after a pull, which says who has waived or retired a decision since the
// last such line.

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

/**
 * Call this before a fetch is merged. The first call saves the log's tip, so that what the clone
 * already held is not reported as news.
 */
export function startListening(project: Project): void {
  if (readChecked(toldFile(project)) !== null) return;
  const tip = readRef(project.repo, LOG_REF);
  if (tip !== null) writeChecked(toldFile(project), tip);
}

/** Returns the news, or null if there is none. Nothing is reported twice. */
export async function takeNews(workspace: Workspace): Promise<string | null> {
  const project = await openProject(workspace);
  const baseline = readChecked<string>(toldFile(project));
  const tip = readRef(project.repo, LOG_REF);
  if (tip === null || baseline === tip) return null;
  writeChecked(toldFile(project), tip);
  const arrived = baseline === null ? [] : looseningSince(project, baseline, tip);
  if (arrived.length === 0) return null;
  const summaries = await project.read((catalog) =>
    arrived.flatMap(([event, id]) => deedOf(catalog.get(id), event) ?? []).sort(),
  );
  if (summaries.length === 0) return null;
  const more = summaries.length > MOST_NAMED ? `; and ${summaries.length - MOST_NAMED} more` : '';
  return `${summaries.slice(0, MOST_NAMED).join('; ')}${more}. \`git decide log\` says why.`;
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
    // After a purge the earlier tip is unreachable, and git may have deleted it since.
    if (!isUserError(error)) throw error;
  }
  return found;
}

/** Returns null unless the event counts, still stands, and has an author. */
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
