import type { Command } from './command.js';
import { amendCommand } from './commands/amend.js';
import { graphCommand } from './commands/graph.js';
import { listCommand } from './commands/list.js';
import { logCommand } from './commands/log.js';
import { proposeCommand } from './commands/propose.js';
import {
  acceptCommand,
  deprecateCommand,
  rejectCommand,
  supersedeCommand,
} from './commands/rulings.js';
import { showCommand } from './commands/show.js';

/** Within a group, help lists them in this order. */
export const COMMANDS: Command[] = [
  // Set up

  // Record
  proposeCommand,
  amendCommand,

  // Rule
  acceptCommand,
  rejectCommand,
  supersedeCommand,
  deprecateCommand,

  // Read
  listCommand,
  showCommand,
  logCommand,
  graphCommand,

  // Enforce

  // Share

  // Transcripts

  // Machines
];
