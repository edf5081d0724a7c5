import type { Evidence } from '../domain/decision.js';
import { toOneLine } from '../prose/text.js';
import { formatEvidenceLocation } from '../prose/wording.js';
import { requireConsent } from './consent.js';
import type { Terminal } from './terminal.js';

/**
 * The text that was last shown. A write that loses a race is planned again, and the user should not
 * be asked the same question twice.
 */
const lastShown = new WeakMap<Terminal, string>();

/**
 * Shows the quotes from the tracker that are about to leave this clone, and asks for consent if
 * there is a terminal.
 */
export async function confirmSharing(terminal: Terminal, quotes: Evidence[]): Promise<void> {
  const lines = quotes.map(
    (evidence) => `  “${toOneLine(evidence.quote)}”\n    ${formatEvidenceLocation(evidence)}`,
  );
  const heading = 'Accepting shares these words from the tracker with everyone who gets the log:';
  const text = [heading, ...new Set(lines)].join('\n');
  if (lastShown.get(terminal) === text) return;
  lastShown.set(terminal, text);
  terminal.say(text);
  if (terminal.isInteractive) await requireConsent(terminal, false, 'Share them?');
}
