import type { AgentCommand } from '../../domain/change.js';
import type { LoadCommands } from '../../system/command-line.js';
import type { FileEdit } from '../protocol/edit.js';
import { listAgentCommands } from './commands.js';
import { changeFolder } from './folders.js';
import { type Invocation, parseInvocations, type Shell } from './invocations.js';
import { findOverreach, type Overreach } from './overreach.js';
import { findRulingCommand } from './rulings.js';
import { listCommandEdits, listFilesChangedByCommand } from './writes.js';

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
export async function listShellEffects(
  line: string,
  folder: string,
  loadCommands: LoadCommands,
  shell: Shell = {},
): Promise<ShellEffect[]> {
  const calls = parseInvocations(line, folder, shell);
  const isOurs = ({ program }: Invocation): boolean => program === 'git-decide';
  const table = calls.some(isOurs) ? await loadCommands() : [];
  return calls.flatMap((call) => {
    const ruling = isOurs(call) ? findRulingCommand(call.args, table) : null;
    // A setting on the line takes priority: it is always an overreach, and a first run may not be.
    const overreach = findOverreach(call) ?? ruling?.overreach ?? null;
    const effect = {
      folder: call.folder,
      edits: listCommandEdits(call),
      files: listFilesChangedByCommand(call),
      overreach,
      commands: listAgentCommands(call),
    };
    if (!ruling?.folders.length) return [effect];
    // The session may be outside the repository that `-C` leads to.
    return [
      effect,
      { folder: changeFolder(call, ruling.folders), edits: [], files: [], overreach },
    ];
  });
}
