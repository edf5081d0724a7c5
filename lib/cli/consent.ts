import { UserError } from '../domain/errors.js';
import type { Terminal } from './terminal.js';

export const YES_OPTION = { type: 'boolean', alias: 'y', describe: 'Do not ask first' } as const;

/** Returns only if the user agrees, at a prompt or beforehand with --yes. */
export async function requireConsent(
  terminal: Terminal,
  yes: boolean | undefined,
  question: string,
): Promise<void> {
  if (yes) return;
  if (!terminal.isInteractive) {
    throw new UserError('usage', `${question} There is no terminal to ask on.`, {
      hint: 'Nothing was changed. Pass --yes to agree.',
    });
  }
  if (!(await terminal.confirm(question)))
    throw new UserError('usage', 'Cancelled.', { hint: 'Nothing was changed.' });
}
