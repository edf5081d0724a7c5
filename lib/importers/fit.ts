import type { Content } from '../domain/decision.js';
import { exceedsBytes, LIMITS, sizeText } from '../domain/limits.js';

const TEXTS = ['title', 'chosen', 'rationale', 'body'] as const;
const LISTS = ['rejected', 'constraints', 'consequences', 'refs', 'scope'] as const;

/**
 * Truncates fields that are over their size limit rather than refusing them, because a long
 * document is still a decision and its file keeps the full text.
 */
export function withinLimits(whole: Content): { content: Content; warnings: string[] } {
  const content = { ...whole };
  for (const field of TEXTS) content[field] = startOf(whole[field], limitOf(field));
  for (const field of LISTS) Object.assign(content, { [field]: firstOf<unknown>(whole[field]) });
  const cut = [...TEXTS, ...LISTS].filter((field) => content[field].length < whole[field].length);
  const warnings = cut.map(
    (field) =>
      `Its ${field} is over the limit of ${sizeText(limitOf(field))}, so only the start is kept.`,
  );
  return { content, warnings };
}

function limitOf(field: keyof Content): number {
  return field === 'title' ? LIMITS.titleBytes : LIMITS.fieldBytes;
}

function startOf(text: string, limit: number): string {
  if (!exceedsBytes(text, limit)) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(limit)).read);
}

function firstOf<T>(items: T[]): T[] {
  let bytes = 1;
  return items.filter((item) => {
    bytes += Buffer.byteLength(JSON.stringify(item)) + 1;
    return bytes <= LIMITS.fieldBytes;
  });
}
