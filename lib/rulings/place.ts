// Under `rulings: merge`, what a command rules goes into tracked files, and not into the log.
import path from 'node:path';
import { isRuling, type Logged } from '../domain/event.js';
import { canonicalJson } from '../domain/json.js';
import { withoutIgnored } from '../git/ignored.js';
import { lostObject, readObjects } from '../git/objects.js';
import type { Catalog } from '../project/catalog.js';
import type { Project } from '../project/project.js';
import type { Placement } from '../project/ruling-store.js';
import { notify } from '../project/workspace.js';
import type { Additions } from '../store/append.js';
import { type Encoded, eventPath, loggedOf } from '../store/codec.js';
import { LOG_REF } from '../store/log.js';
import { groupBy } from '../system/lists.js';
import { type Cargo, cargoOf } from './files/cargo.js';
import { carriedOf } from './files/file.js';
import { prepareRulingFiles } from './files/folder.js';
import type { Carried } from './files/shown.js';

/** Takes the rulings out of what goes to the log, with the edges that they give. */
export function splitOutRulings(
  project: Project,
  catalog: Catalog,
  additions: Additions,
  folder: string,
): Placement {
  const { shared, local } = additions;
  if (!shared.some(({ event }) => isRuling(event))) return { additions };
  const isFiled = ({ event }: Encoded): boolean => isRuling(event) || event.type === 'connected';
  const made = new Set(shared.filter(isFiled).map(({ id }) => id));
  const groups = [...groupBy(shared, ({ event }) => event.decision)];
  const cargoes = groups
    .filter(([, events]) => events.some(isFiled))
    .map(([id, events]) => {
      const fresh = events.map((one) => loggedOf(one.id, one.event, project.log.trust, false));
      return cargoOf([...catalog.eventsOf(id), ...fresh], made);
    });
  return {
    additions: { shared: shared.filter((one) => !isFiled(one)), local },
    writeFiles: filingOf(project, folder, cargoes),
  };
}

/** What it gives writes a file for each, and leaves word with the front end. */
export function filingOf(
  project: Project,
  folder: string,
  cargoes: Cargo<Logged>[],
): () => string[] {
  const { repo, workspace } = project;
  const carry = (events: Logged[]): Carried[] =>
    events.flatMap((one) => (one.event.type === 'unreadable' ? [] : bytesOf(project, one)));
  const write = prepareRulingFiles(
    repo,
    folder,
    cargoes.map(({ rulings, context }) => ({ rulings: carry(rulings), context: carry(context) })),
  );
  return () => {
    const files = write();
    workspace.filed.push(...files.map((file) => path.join(repo.cwd, file)));
    if (withoutIgnored(repo, files).length < files.length) {
      notify(workspace, {
        message: `Git ignores ${folder}, so a ruling there cannot be committed.`,
        hint: 'Take it out of .gitignore.',
      });
    }
    return files;
  };
}

/** Another program's event may be spelt otherwise than ours, and is then read again. */
function bytesOf({ repo }: Project, { id, event }: Logged): Carried {
  const canonical = carriedOf(`${canonicalJson(event)}\n`);
  if (canonical.id === id) return canonical;
  const [bytes] = readObjects(repo, [`${LOG_REF}:${eventPath(id)}`]);
  if (!bytes) throw lostObject(id);
  return carriedOf(bytes.toString());
}
