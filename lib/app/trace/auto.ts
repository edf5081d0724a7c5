import path from 'node:path';
import { configFlag } from '../../git/checkout.js';
import { openRepository } from '../../git/repository.js';
import type { Workspace } from '../../project/workspace.js';
import { startDetached } from '../../system/child.js';

export interface AutoTraceInput {
  /** The transcript's path. Some hosts give none. */
  transcript: string | null | undefined;
  session?: string | null | undefined;
  host: string;
}

/** Where `decide.autoTrace` is on, starts a submission that outlives this process. */
export async function startAutoTrace(
  { cwd, env, program }: Workspace,
  { transcript, session, host }: AutoTraceInput,
): Promise<boolean> {
  if (!transcript || !configFlag(openRepository(cwd, env), 'decide.autotrace')) return false;
  // A host runs the stop hook after every turn, and each submission contains all of the previous
  // one.
  const flags = ['--replace', `--source=${host}`, ...(session ? [`--session=${session}`] : [])];
  const args = [program.bin, 'trace', 'submit', path.resolve(cwd, transcript), ...flags];
  const child = startDetached(program.node, args, { cwd, env });
  // The turn must end normally even if the child cannot start.
  child.on('error', () => {}).unref();
  return child.pid !== undefined;
}
