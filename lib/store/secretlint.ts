import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';

// Without the rule that lets a `secretlint-disable` comment in the text switch the rest off.
const CONFIG = {
  rules: rules
    .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
    .map((rule) => ({ id: rule.meta.id, rule })),
} as Parameters<typeof lintSource>[0]['options']['config'];

// Some of its patterns are slow on long input, so it gets the text in overlapping pieces.
const PIECE = 16_000;
const OVERLAP = 1000;

export async function lint(text: string): Promise<{ start: number; end: number; kind: string }[]> {
  // It keeps every mark and searches them all at each new one, so long text would take minutes.
  secretLintProfiler.mark = () => {};
  const found = [];
  for (let at = 0; at < text.length; at += PIECE) {
    const content = text.slice(at, at + PIECE + OVERLAP);
    const source = { content, filePath: 'text.txt', contentType: 'text' } as const;
    const { messages } = await lintSource({
      source,
      options: { config: CONFIG, noPhysicFilePath: true },
    });
    for (const { range, ruleId } of messages) {
      const kind = `${ruleId.replace(/.*rule-/, '')} credential`;
      found.push({ start: at + range[0], end: at + range[1], kind });
    }
  }
  return found;
}
