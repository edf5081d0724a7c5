import type { Evidence } from '../domain/decision.js';
import { oneLine } from '../prose/text.js';
import { evidencePlace } from '../prose/wording.js';
import { requireConsent } from './consent.js';
import type { Terminal } from './terminal.js';

/** A write that lost a race is planned again. What was agreed to is not asked twice. */
const lastShown = new WeakMap<Terminal, string>();

/** Shows the words from the tracker that are about to leave this clone. At a terminal, it asks. */
export async function confirmSharing(terminal: Terminal, quotes: Evidence[]): Promise<void> {
  const lines = quotes.map((one) => `  “${oneLine(one.quote)}”\n    ${evidencePlace(one)}`);
  const heading = 'Accepting shares these words from the tracker with everyone who gets the log:';
  const text = [heading, ...new Set(lines)].join('\n');
  if (lastShown.get(terminal) === text) return;
  lastShown.set(terminal, text);
  terminal.say(text);
  if (terminal.isInteractive) await requireConsent(terminal, false, 'Share them?');
}
