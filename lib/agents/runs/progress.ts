// Records what was said in a run. Only short, redacted excerpts are kept.
import { excerpt } from '../../prose/text.js';
import { redact } from '../../store/secrets.js';
import { withoutInjected } from '../../transcripts/injected.js';
import { type Run, type RunEntry, record } from './run.js';

const KEPT_LENGTH = 400;
/** Reaches far enough past the excerpt that a secret which starts inside it is scanned in full. */
const SCANNED_LENGTH = 24_000;

export async function recordPrompt(run: Run, prompt: string): Promise<void> {
  const text = await kept(prompt);
  const last = lastWords(run);
  if (last?.type !== 'prompt' || last.text !== text) record(run, { type: 'prompt', text });
}

/** The end of a session comes with no message, and does not replace the last turn's summary. */
export async function recordCheckpoint(run: Run, words: string): Promise<void> {
  if (words === '' && lastWords(run)?.type === 'checkpoint') return;
  record(run, { type: 'checkpoint', summary: await kept(words) });
}

/**
 * Call this for a turn that a stop hook continued. A prompt that has arrived since that stop came
 * from the hook, and is marked as not the person's.
 */
export function disownPrompt(run: Run): void {
  const messages = run.entries.filter(({ type }) => type === 'prompt' || type === 'checkpoint');
  const [before, last] = messages.slice(-2);
  if (before?.type === 'checkpoint' && last?.type === 'prompt') record(run, { type: 'disowned' });
}

/**
 * Returns the person's prompts, or their standing instructions. Injected text is removed here
 * because an earlier release saved prompts unchanged.
 */
export function personsWords({ entries }: Run, type: 'prompt' | 'said'): string[] {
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
  return lastWords(run)?.type === 'prompt';
}

function lastWords({ entries }: Run): RunEntry | undefined {
  return entries.findLast(({ type }) => type === 'prompt' || type === 'checkpoint');
}

async function kept(text: string): Promise<string> {
  return excerpt(await redact(text.slice(0, SCANNED_LENGTH)), KEPT_LENGTH);
}
