// Builds the line shown after a pull, which says who has waived or retired a decision since the
// last such line.

import { type Decision, formatLabel } from '../../domain/decision.js';
import { isUserError } from '../../domain/errors.js';
import { waiverId } from '../../domain/event.js';
import { readRef } from '../../git/refs.js';
import { readMadeEvents } from '../../project/made.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import { formatWaiverScope } from '../../prose/wording.js';
import { examineBlobs, listGainedEventBlobs } from '../../store/event-files.js';
import { LOG_REF } from '../../store/log.js';
import { readChecked, writeChecked } from '../../system/checked-file.js';
import { statePath } from '../../system/state-files.js';
import { openProject } from '../open/project.js';

const MAX_NAMED = 3;
const LOOSENING_TYPES: unknown[] = ['waived', 'deprecated', 'superseded'];

/**
 * Call this before a fetch is merged. The first call saves the log's tip, so that what the clone
 * already held is not reported as news.
 */
export function setNewsBaseline(project: Project): void {
  if (readChecked(newsBaselineFile(project)) !== null) return;
  const tip = readRef(project.repo, LOG_REF);
  if (tip !== null) writeChecked(newsBaselineFile(project), tip);
}

/** Returns the news, or null if there is none. Nothing is reported twice. */
export async function takeNews(workspace: Workspace): Promise<string | null> {
  const project = await openProject(workspace);
  const baseline = readChecked<string>(newsBaselineFile(project));
  const tip = readRef(project.repo, LOG_REF);
  if (tip === null || baseline === tip) return null;
  writeChecked(newsBaselineFile(project), tip);
  const arrived = baseline === null ? [] : listLooseningEvents(project, baseline, tip);
  if (arrived.length === 0) return null;
  const summaries = await project.read((catalog) =>
    arrived.flatMap(([event, id]) => describeLoosening(catalog.get(id), event) ?? []).sort(),
  );
  if (summaries.length === 0) return null;
  const more = summaries.length > MAX_NAMED ? `; and ${summaries.length - MAX_NAMED} more` : '';
  return `${summaries.slice(0, MAX_NAMED).join('; ')}${more}. \`git decide log\` says why.`;
}

function listLooseningEvents(
  project: Project,
  from: string,
  to: string,
): [event: string, decision: string][] {
  const own = new Set(readMadeEvents(project).map(({ event }) => event));
  const found: [string, string][] = [];
  try {
    const gained = listGainedEventBlobs(project.repo, from, to).filter(([id]) => !own.has(id));
    const oids = gained.flatMap(([, blobs]) => blobs);
    examineBlobs(project.repo, oids, {
      visit: (id, { type, decision }) =>
        LOOSENING_TYPES.includes(type) && found.push([id, String(decision)]),
    });
  } catch (error) {
    // After a purge the earlier tip is unreachable, and git may have deleted it since.
    if (!isUserError(error)) throw error;
  }
  return found;
}

/** Returns null unless the event counts, still stands, and has an author. */
function describeLoosening(decision: Decision | null, event: string): string | null {
  if (!decision) return null;
  const name = `${formatLabel(decision)} "${excerpt(decision.title, 40)}"`;
  const waiver = decision.waivers.find(({ id, revoked }) => id === waiverId(event) && !revoked);
  if (waiver?.by)
    return `${excerpt(waiver.by.name, 40)} waived ${name} for ${excerpt(formatWaiverScope(waiver), 60)}`;
  const { ruling } = decision;
  return ruling?.event === event && ruling.by
    ? `${excerpt(ruling.by.name, 40)} ${ruling.type} ${name}`
    : null;
}

function newsBaselineFile({ repo }: Project): string {
  return statePath(repo, 'told');
}
