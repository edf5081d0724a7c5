import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';

// The preset is used without the rule that lets a `secretlint-disable` comment in the text switch
// the other rules off.
const CONFIG = {
  rules: rules
    .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
    .map((rule) => ({ id: rule.meta.id, rule })),
} as Parameters<typeof lintSource>[0]['options']['config'];

// Some of secretlint's patterns are slow on long input, so the text is checked in overlapping
// pieces.
const PIECE_LENGTH = 16_000;
const OVERLAP = 1000;

export async function runSecretlint(
  text: string,
): Promise<{ start: number; end: number; kind: string }[]> {
  // The profiler keeps every mark and searches them all at each new mark, so a long text would take
  // minutes.
  secretLintProfiler.mark = () => {};
  const found = [];
  for (let offset = 0; offset < text.length; offset += PIECE_LENGTH) {
    const content = text.slice(offset, offset + PIECE_LENGTH + OVERLAP);
    const source = { content, filePath: 'text.txt', contentType: 'text' } as const;
    const { messages } = await lintSource({
      source,
      options: { config: CONFIG, noPhysicFilePath: true },
    });
    for (const { range, ruleId } of messages) {
      const kind = `${ruleId.replace(/.*rule-/, '')} credential`;
      found.push({ start: offset + range[0], end: offset + range[1], kind });
    }
  }
  return found;
}
