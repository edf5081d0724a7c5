import { CORRECTION, HEDGE, STANDING_INSTRUCTION } from '../../prose/lexicon.js';
import { parseStatedPoint } from './forms.js';
import { listTypedSentencesWithLeadIn } from './own-words.js';

// The colon after these phrases introduces the person's own words, not a paste.
const LABEL = /\b(from now on|going forward|in (?:the )?future|new rule):\s+/gi;

/**
 * Returns a person's own sentences, if any of them looks like a standing instruction or a
 * correction.
 */
export function findStandingInstruction(message: string): string[] {
  const sentences = listTypedSentencesWithLeadIn(
    message.replaceAll('’', "'").replace(LABEL, '$1, '),
  );
  // One word before a colon, as in "Important: …", is a label.
  const unlabelled = sentences.map((sentence) => sentence.replace(/^\w+: /, ''));
  return [...sentences, ...unlabelled].some(mayBeStanding) ? sentences : [];
}

function mayBeStanding(sentence: string): boolean {
  if (CORRECTION.test(sentence)) return true;
  if (sentence.endsWith('?') || HEDGE.test(sentence)) return false;
  // "Use a map instead of the loop" is an order for one task.
  return (
    STANDING_INSTRUCTION.test(sentence) ||
    (/^(?:we|i)\b/i.test(sentence) && parseStatedPoint(sentence) !== null)
  );
}
