import type { AgentCommand } from '../../domain/change.js';
import type { LoadCommands } from '../../system/command-line.js';
import type { FileEdit } from '../protocol/edit.js';
import { commandsOf } from './commands.js';
import { type Invocation, invocationsOf, moved } from './invocations.js';
import { type Overreach, overreachOf } from './overreach.js';
import { rulingIn } from './rulings.js';
import { editsBy, filesChangedBy } from './writes.js';

/** What one program of a command line would do. */
export interface ShellEffect {
  folder: string;
  /** The paths of these edits are relative to `folder`. */
  edits: FileEdit[];
  files: string[];
  overreach: Overreach | null;
  /** The folders of these commands are absolute. */
  commands?: AgentCommand[];
}

/**
 * `loadCommands` loads the CLI's command table, and is called only for a line that runs git-decide.
 */
export async function effectsOf(
  line: string,
  folder: string,
  loadCommands: LoadCommands,
): Promise<ShellEffect[]> {
  const calls = invocationsOf(line, folder);
  const isOurs = ({ program }: Invocation): boolean => program === 'git-decide';
  const table = calls.some(isOurs) ? await loadCommands() : [];
  return calls.flatMap((call) => {
    const ruling = isOurs(call) ? rulingIn(call.args, table) : null;
    // A setting on the line takes priority: it is always an overreach, and a first run may not be.
    const overreach = overreachOf(call) ?? ruling?.overreach ?? null;
    const effect = {
      folder: call.folder,
      edits: editsBy(call),
      files: filesChangedBy(call),
      overreach,
      commands: commandsOf(call),
    };
    if (!ruling?.folders.length) return [effect];
    // The session may be outside the repository that `-C` leads to.
    return [
      effect,
      { folder: moved(call.folder, ruling.folders), edits: [], files: [], overreach },
    ];
  });
}
