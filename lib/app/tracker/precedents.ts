import { remoteUrl } from '../../git/remotes.js';
import { findWebPages } from '../../git/web-pages.js';
import type { Project } from '../../project/project.js';
import { tryOrWarn } from '../../project/workspace.js';
import type { TrackerArchive } from '../../tracker/archive.js';
import { findPrecedents, type Precedent } from '../../tracker/precedents.js';
import { withArchive } from './with-archive.js';

export type { Precedent };

/** How much history was searched. Without this, an empty result says little. */
export interface SearchedPast {
  reverts: number;
  /** Null where this clone has no copy of the tracker that can be read. */
  tracker: { threads: number; complete: boolean; as_of: string } | null;
}

export interface PrecedentSearch {
  precedents: Precedent[];
  searched: SearchedPast;
}

/**
 * `names` holds a topic and its other names. A damaged copy of the tracker causes only a notice.
 */
export async function searchPrecedents(
  { workspace, repo, log }: Project,
  names: string[],
): Promise<PrecedentSearch> {
  const pages = findWebPages((log.remote && remoteUrl(repo, log.remote)) || '');
  const commitUrl = (id: string): string | null => pages?.commit(id) ?? null;
  let found: PrecedentSearch = { precedents: [], searched: { reverts: 0, tracker: null } };
  const search = (threads: boolean): Promise<void> =>
    withArchive(repo, { reverts: true, threads, mayIndex: true }, (archive) => {
      const precedents = findPrecedents(archive, { names, commitUrl });
      found = { precedents, searched: describeExtent(archive) };
    });
  if (!(await tryOrWarn(workspace, () => search(true)))) await search(false);
  return found;
}

function describeExtent({ copy, reverts }: TrackerArchive): SearchedPast {
  if (!copy) return { reverts, tracker: null };
  const { threads, complete, asOf } = copy.state;
  return { reverts, tracker: { threads, complete, as_of: asOf } };
}
