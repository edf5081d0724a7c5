import type { Evidence } from '../domain/decision.js';
import { FIRST_FORMAT_3_EVENT } from '../project/format-3.js';
import { toOneLine } from '../prose/text.js';
import { formatEvidenceLocation } from '../prose/wording.js';
import { requireConsent } from './consent.js';
import type { Terminal } from './terminal.js';

/**
 * The texts that were shown. A write that loses a race is planned again, and the user should not be
 * asked the same question twice.
 */
const shown = new Set<string>();

/**
 * Shows the quotes from the tracker that are about to leave this clone, and asks for consent if
 * there is a terminal.
 */
export async function confirmSharing(terminal: Terminal, quotes: Evidence[]): Promise<void> {
  const lines = quotes.map(
    (evidence) => `  “${toOneLine(evidence.quote)}”\n    ${formatEvidenceLocation(evidence)}`,
  );
  const heading = 'Accepting shares these words from the tracker with everyone who gets the log:';
  await confirmOnce(terminal, [heading, ...new Set(lines)].join('\n'), 'Share them?');
}

/** Says what the log's first event of format 3 costs, and asks for consent if there is a terminal. */
export function confirmFormat3(terminal: Terminal): Promise<void> {
  const { message, hint } = FIRST_FORMAT_3_EVENT;
  return confirmOnce(terminal, `${message}\n${hint}`, 'Go ahead?');
}

async function confirmOnce(terminal: Terminal, text: string, question: string): Promise<void> {
  if (shown.has(text)) return;
  shown.add(text);
  terminal.say(text);
  if (terminal.isInteractive) await requireConsent(terminal, false, question);
}
