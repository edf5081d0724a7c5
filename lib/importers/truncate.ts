import type { Content } from '../domain/decision.js';
import { exceedsBytes, LIMITS, sizeText } from '../domain/limits.js';

const TEXT_FIELDS = ['title', 'chosen', 'rationale', 'body'] as const;
const LIST_FIELDS = ['rejected', 'constraints', 'consequences', 'refs', 'scope'] as const;

/**
 * Truncates fields that are over their size limit rather than refusing them, because a long
 * document is still a decision and its file keeps the full text.
 */
export function truncateToLimits(whole: Content): { content: Content; warnings: string[] } {
  const content = { ...whole };
  for (const field of TEXT_FIELDS) content[field] = truncateText(whole[field], getByteLimit(field));
  for (const field of LIST_FIELDS)
    Object.assign(content, { [field]: truncateList<unknown>(whole[field]) });
  const cut = [...TEXT_FIELDS, ...LIST_FIELDS].filter(
    (field) => content[field].length < whole[field].length,
  );
  const warnings = cut.map(
    (field) =>
      `Its ${field} is over the limit of ${sizeText(getByteLimit(field))}, so only the start is kept.`,
  );
  return { content, warnings };
}

function getByteLimit(field: keyof Content): number {
  return field === 'title' ? LIMITS.titleBytes : LIMITS.fieldBytes;
}

function truncateText(text: string, limit: number): string {
  if (!exceedsBytes(text, limit)) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(limit)).read);
}

function truncateList<T>(items: T[]): T[] {
  let bytes = 1;
  return items.filter((item) => {
    bytes += Buffer.byteLength(JSON.stringify(item)) + 1;
    return bytes <= LIMITS.fieldBytes;
  });
}
