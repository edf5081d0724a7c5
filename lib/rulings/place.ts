// Under `rulings: merge`, a command's rulings go into tracked files, and not into the log.
import path from 'node:path';
import { isRuling, type Logged } from '../domain/event.js';
import { canonicalJson } from '../domain/json.js';
import { withoutIgnored } from '../git/ignored.js';
import { lostObjectError, readObjects } from '../git/objects.js';
import type { Catalog } from '../project/catalog.js';
import type { Project } from '../project/project.js';
import type { Placement } from '../project/ruling-store.js';
import { notify } from '../project/workspace.js';
import type { Additions } from '../store/append.js';
import { type Encoded, eventPath, toLogged } from '../store/codec.js';
import { LOG_REF } from '../store/log.js';
import { groupBy } from '../system/lists.js';
import { eventsForRulingFile, type RulingFileEvents } from './files/choose-events.js';
import { parseHeldEvent } from './files/file.js';
import { prepareRulingFiles } from './files/folder.js';
import type { HeldEvent } from './files/shown.js';

/** Takes the rulings, and the edges that come with them, out of the events for the log. */
export function splitOutRulings(
  project: Project,
  catalog: Catalog,
  additions: Additions,
  folder: string,
): Placement {
  const { shared, local } = additions;
  if (!shared.some(({ event }) => isRuling(event))) return { additions };
  const belongsInFile = ({ event }: Encoded): boolean =>
    isRuling(event) || event.type === 'connected';
  const made = new Set(shared.filter(belongsInFile).map(({ id }) => id));
  const groups = [...groupBy(shared, ({ event }) => event.decision)];
  const contents = groups
    .filter(([, events]) => events.some(belongsInFile))
    .flatMap(([id, events]) => {
      const fresh = events.map((encoded) =>
        toLogged(encoded.id, encoded.event, project.log.trust, false),
      );
      // A release that reads only format 2 ignores a whole file for one format 3 event in it. So the
      // waiver that is meant for that release has a file of its own.
      const waivers = fresh.filter(
        ({ event }) => 'before_format' in event && event.before_format === 3,
      );
      const rest = fresh.filter((logged) => !waivers.includes(logged));
      return [
        eventsForRulingFile([...catalog.getEvents(id), ...rest], made),
        ...waivers.map((waiver) => ({ rulings: [waiver], context: [] })),
      ];
    });
  // The revisions that an undo writes mean nothing without its ruling, so only its file has them.
  const forLog = shared.filter((encoded) => !belongsInFile(encoded) && !encoded.event.undoes);
  return {
    additions: { shared: forLog, local },
    writeFiles: prepareFileWriter(project, folder, contents),
  };
}

/** Returns a function that writes the ruling files and lists them in `workspace.writtenFiles`. */
export function prepareFileWriter(
  project: Project,
  folder: string,
  contents: RulingFileEvents<Logged>[],
): () => string[] {
  const { repo, workspace } = project;
  const toHeldEvents = (events: Logged[]): HeldEvent[] =>
    events.flatMap((logged) =>
      logged.event.type === 'unreadable' ? [] : toHeldEvent(project, logged),
    );
  const write = prepareRulingFiles(
    repo,
    folder,
    contents.map(({ rulings, context }) => ({
      rulings: toHeldEvents(rulings),
      context: toHeldEvents(context),
    })),
  );
  return () => {
    const files = write();
    workspace.writtenFiles.push(...files.map((file) => path.join(repo.cwd, file)));
    if (withoutIgnored(repo, files).length < files.length) {
      notify(workspace, {
        message: `Git ignores ${folder}, so a ruling there cannot be committed.`,
        hint: 'Take it out of .gitignore.',
      });
    }
    return files;
  };
}

/**
 * An event from another program may not be canonical JSON. Its bytes are then read from the log.
 */
function toHeldEvent({ repo }: Project, { id, event }: Logged): HeldEvent {
  const canonical = parseHeldEvent(`${canonicalJson(event)}\n`);
  if (canonical.id === id) return canonical;
  const [bytes] = readObjects(repo, [`${LOG_REF}:${eventPath(id)}`]);
  if (!bytes) throw lostObjectError(id);
  return parseHeldEvent(bytes.toString());
}
