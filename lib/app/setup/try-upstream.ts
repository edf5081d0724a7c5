import { openRepositoryOrNull } from '../../project/repository-if-any.js';
import type { Workspace } from '../../project/workspace.js';
import { type FetchInput, fetchUpstream, type IndexedUpstream } from '../upstream/fetch.js';
import type { SetupChange } from './changes.js';
import { connect } from './connect.js';

export interface TryInput extends FetchInput {
  /** The agents to add the MCP server to. */
  hosts?: string[] | undefined;
  /** Edit the user's own settings. Outside a working tree, there are no others. */
  user?: boolean | undefined;
}

export interface TryResult extends IndexedUpstream {
  /** Null where no agent was named. */
  changes: SetupChange[] | null;
}

export async function tryProject(workspace: Workspace, input: TryInput): Promise<TryResult> {
  const { hosts } = input;
  if (!hosts) return { ...(await fetchUpstream(workspace, input)), changes: null };
  const user = input.user || !openRepositoryOrNull(workspace)?.root;
  const connection = { hosts, user, serverOnly: true };
  // The dry run finds a wrong host name or an unreadable file before the download starts.
  await connect(workspace, { ...connection, dryRun: true });
  const indexed = await fetchUpstream(workspace, input);
  return { ...indexed, changes: (await connect(workspace, connection)).changes };
}
