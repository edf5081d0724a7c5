// Records what was said in a run. Only short, redacted excerpts are kept.
import { excerpt } from '../../prose/text.js';
import { redact } from '../../store/secrets.js';
import { withoutInjected } from '../../transcripts/injected.js';
import { type Run, type RunEntry, recordRunStep } from './run.js';

const EXCERPT_LENGTH = 400;
/** Reaches far enough past the excerpt that a secret which starts inside it is scanned in full. */
const SCANNED_LENGTH = 24_000;

export async function recordPrompt(run: Run, prompt: string): Promise<void> {
  const text = await toRedactedExcerpt(prompt);
  const last = findLastMessage(run);
  if (last?.type !== 'prompt' || last.text !== text) recordRunStep(run, { type: 'prompt', text });
}

/** The end of a session comes with no message, and does not replace the last turn's summary. */
export async function recordCheckpoint(run: Run, words: string): Promise<void> {
  if (words === '' && findLastMessage(run)?.type === 'checkpoint') return;
  recordRunStep(run, { type: 'checkpoint', summary: await toRedactedExcerpt(words) });
}

/**
 * Call this for a turn that a stop hook continued. A prompt that has arrived since that stop came
 * from the hook, and is marked as not the person's.
 */
export function markPromptAsFromHook(run: Run): void {
  const messages = run.entries.filter(({ type }) => type === 'prompt' || type === 'checkpoint');
  const [before, last] = messages.slice(-2);
  if (before?.type === 'checkpoint' && last?.type === 'prompt')
    recordRunStep(run, { type: 'disowned' });
}

/**
 * Returns the person's prompts, or their standing instructions. Injected text is removed here
 * because an earlier release saved prompts unchanged.
 */
export function listPersonTexts({ entries }: Run, type: 'prompt' | 'said'): string[] {
  const texts: string[] = [];
  let beforePrompt = 0;
  for (const entry of entries) {
    if (entry.type === 'prompt') beforePrompt = texts.length;
    if (entry.type === 'disowned') texts.length = beforePrompt;
    if (entry.type === type) texts.push(entry.text);
  }
  return texts.map(withoutInjected).filter(Boolean);
}

export function isInTurn(run: Run): boolean {
  return findLastMessage(run)?.type === 'prompt';
}

function findLastMessage({ entries }: Run): RunEntry | undefined {
  return entries.findLast(({ type }) => type === 'prompt' || type === 'checkpoint');
}

async function toRedactedExcerpt(text: string): Promise<string> {
  return excerpt(await redact(text.slice(0, SCANNED_LENGTH)), EXCERPT_LENGTH);
}
