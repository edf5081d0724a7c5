import type { AgentCommand } from '../../domain/change.js';
import { quoteForShell } from '../../system/shell.js';
import type { Offence } from '../directives/directive.js';

/**
 * Builds the offence for a command. It has no line, and its path is the folder that the command
 * runs in, which a waiver can name.
 */
export function toCommandOffence({ program, args, folder }: AgentCommand): Offence {
  // The slash lets `apps/*/**` match the folder apps/web itself.
  const path = folder === '.' ? folder : `${folder}/`;
  return { path, line: 0, text: [program, ...args].map(quoteForShell).join(' ') };
}
