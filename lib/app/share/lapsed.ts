// Tells a person which of their own rulings do not count, as after the team turns `rulings: merge`
// on or unlists their key.
import { buildCountsTest } from '../../domain/admission.js';
import { type Author, type Decision, formatLabel, type Ruling } from '../../domain/decision.js';
import { isRuling, isRulingOnRevision, type Logged } from '../../domain/event.js';
import { History } from '../../domain/history.js';
import { getGitIdentity } from '../../git/identity.js';
import { readMadeEvents } from '../../project/made.js';
import type { Project } from '../../project/project.js';
import { notify } from '../../project/workspace.js';
import { excerpt, formatNameList } from '../../prose/text.js';
import { readChecked, writeChecked } from '../../system/checked-file.js';
import { statePath } from '../../system/state-files.js';

const CAUSES = {
  file: {
    reason: 'your team merges rulings as files (`rulings: merge`), and this one has no file',
    hint: 'Run `git decide publish ID`, and merge the file that it writes. If one is merged already, pull.',
  },
  signature: {
    reason: 'no listed reviewer has signed it',
    hint: 'Ask a reviewer to run `git decide reviewers sign`.',
  },
  race: {
    reason: 'someone made a conflicting ruling at the same time, and theirs counts',
    hint: 'Settle it in `git decide review`.',
  },
};

interface Lapse {
  decision: Decision;
  ruling: Ruling;
  cause: keyof typeof CAUSES;
}

/**
 * A hook names each lapse once, and a command names it for as long as it lasts. `hasPulled` says
 * that the default branch was just fetched.
 */
export async function warnOfLapsedRulings(project: Project, hasPulled = false): Promise<void> {
  const { repo, workspace } = project;
  const email = getGitIdentity(repo)?.email.toLowerCase();
  if (email === undefined) return;
  let lapses = await project.read(
    (catalog) =>
      catalog
        .where('flag', 'lapsed')
        .flatMap((decision) => listOwnLapses(decision, catalog.getEvents(decision.id), email)),
    { terms: false },
  );
  if (!hasPulled && lapses.length > 0) {
    // The log's copy of a merged ruling can arrive before the commit that has the ruling's file.
    const written = readMadeEvents(project).flatMap(({ event, isFiled }) => (isFiled ? event : []));
    lapses = lapses.filter(
      ({ cause, ruling }) => cause !== 'file' || !written.includes(ruling.event),
    );
  }
  if (workspace.via === 'hook') lapses = takeUntold(project, lapses);
  for (const [cause, { reason, hint }] of Object.entries(CAUSES)) {
    const group = lapses.filter((lapse) => lapse.cause === cause);
    if (group.length === 0) continue;
    const names = group.map(
      ({ decision, ruling }) =>
        `${ruling.type} ${formatLabel(decision)} "${excerpt(decision.title, 40)}"`,
    );
    const message = `You ${formatNameList([...new Set(names)], 3)}, and that does not count: ${reason}.`;
    notify(workspace, { message, hint });
  }
}

/** A ruling is a person's own if they made it, or signed it later. */
function listOwnLapses(decision: Decision, events: Logged[], email: string): Lapse[] {
  const isOwn = (by?: Author | null): boolean => by?.email.toLowerCase() === email;
  const endorsed = events.flatMap(({ event }) =>
    event.type === 'endorsed' && isOwn(event.by) ? event.events : [],
  );
  const uncounted = decision.uncounted
    .filter(
      ({ by, event }) => (isOwn(by) || endorsed.includes(event)) && !isReplaced(event, events),
    )
    .map(
      (ruling): Lapse => ({
        decision,
        ruling,
        cause: ruling.file === 'missing' ? 'file' : 'signature',
      }),
    );
  const beaten = decision.raced
    .filter(({ by, event }) => isOwn(by) && event !== decision.ruling?.event)
    .map((ruling): Lapse => ({ decision, ruling, cause: 'race' }));
  return [...uncounted, ...beaten];
}

/** Tests whether a later ruling that counts has settled the same question. */
function isReplaced(id: string, events: Logged[]): boolean {
  const history = new History(events);
  const counts = buildCountsTest(events);
  const ruling = history.get(id);
  const later = events.filter(
    (other) =>
      ruling &&
      isRuling(other.event) &&
      counts(other) &&
      questionKey(other) === questionKey(ruling),
  );
  return history.collectPast(later.map((other) => other.id)).has(id);
}

function questionKey({ event }: Logged): string {
  if (event.type === 'waived')
    return `waived ${event.change?.map(({ path }) => path) ?? event.paths}`;
  if (event.type === 'revoked') return `revoked ${event.waiver}`;
  return isRulingOnRevision(event) || event.type === 'imported' ? 'status' : event.type;
}

function takeUntold({ repo }: Project, lapses: Lapse[]): Lapse[] {
  const file = statePath(repo, 'told-lapses');
  const told = readChecked<string[]>(file) ?? [];
  const toKey = ({ cause, ruling }: Lapse): string => `${cause} ${ruling.event}`;
  const untold = lapses.filter((lapse) => !told.includes(toKey(lapse)));
  if (untold.length > 0) writeChecked(file, [...told, ...untold.map(toKey)]);
  return untold;
}
