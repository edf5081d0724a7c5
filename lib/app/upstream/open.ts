// Where an upstream project's index is kept, and how it is opened. Reading never fetches.
import path from 'node:path';
import { findUserFolders } from '../../agents/user-folders.js';
import { UserError } from '../../domain/errors.js';
import type { Catalog } from '../../project/catalog.js';
import { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { openMirrorLog } from '../../rulings/choose.js';
import { type MirrorState, readMirrorState } from '../../store/mirror.js';
import { extractLinkedCommit } from '../../upstream/links.js';
import { findUpstream, type Upstream } from '../../upstream/projects.js';

export interface UpstreamState extends MirrorState {
  documents: number;
  /** The edition of the reader that indexed the documents. The first edition did not record it. */
  reader?: number;
}

/**
 * Increase this when documents are read differently, so that users are asked to rebuild an older
 * index.
 */
export const DESIGN_READER = 3;

/** What an answer rests on, and what it cannot know. */
export interface Coverage {
  documents: number;
  commit: string;
  fetched_at: string;
  note: string;
}

export interface OpenedUpstream {
  upstream: Upstream;
  /** The project's decisions, labelled like those of a followed repository: `rust:2394`. */
  catalog: Catalog;
  coverage: Coverage;
}

export function upstreamFolder({ env }: Workspace, { name }: Upstream): string {
  const given = env.XDG_CACHE_HOME ?? '';
  const cache = path.isAbsolute(given) ? given : path.join(findUserFolders(env).home, '.cache');
  return path.join(cache, 'git-decide/upstream', `${name}.git`);
}

export async function withUpstream<T>(
  workspace: Workspace,
  name: string,
  read: (opened: OpenedUpstream) => T,
): Promise<T> {
  const upstream = findUpstream(name);
  const folder = upstreamFolder(workspace, upstream);
  const state = readMirrorState<UpstreamState>(folder);
  if (!state) throw notFetchedError(upstream);
  const project = new Project({
    workspace,
    log: await openMirrorLog(folder, workspace.env, state),
  });
  return project.read(
    (own) => {
      const catalog = own.asFollowed(upstream.name);
      if (catalog.index.size === 0 || catalog.gaps.length > 0)
        throw damagedIndexError(upstream, folder);
      // A `try` that was killed while indexing has saved its records but not its state, so the
      // commit is taken from the records.
      const commit = extractLinkedCommit(catalog.last() ?? { refs: [] }) ?? state.commit;
      return read({
        upstream,
        catalog,
        coverage: describeCoverage(upstream, { ...state, commit }),
      });
    },
    { reportGaps: true },
  );
}

export function describeCoverage(
  { name, title, noun, mergeAccepts }: Upstream,
  state: UpstreamState,
): Coverage {
  const { documents, commit, fetchedAt, reader = 1 } = state;
  const note = [
    `This covers the ${noun}s that ${title} had merged at ${commit.slice(0, 10)}.`,
    'Proposals closed without merging are not in it.',
    ...(mergeAccepts ? [] : [`A ${noun} that does not state its outcome rules nothing out.`]),
    'Finding no ruling is not approval.',
    ...(reader < DESIGN_READER
      ? [
          `An earlier version made this index, and misread some documents: run \`git decide try ${name}\` again.`,
        ]
      : []),
  ].join(' ');
  return { documents, commit, fetched_at: fetchedAt, note };
}

function notFetchedError({ name, title }: Upstream): UserError {
  return new UserError('not-found', `${title}'s design documents have not been fetched.`, {
    hint: `Run \`git decide try ${name}\`.`,
  });
}

function damagedIndexError({ name, title }: Upstream, folder: string): UserError {
  return new UserError('incomplete', `The index of ${title} cannot be read in full.`, {
    hint: `Delete ${folder}, and run \`git decide try ${name}\`.`,
  });
}
