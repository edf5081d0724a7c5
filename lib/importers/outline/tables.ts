/** The lines of a Markdown table, whose first row is as wide as any will be read. */
export function markdownTable(rows: string[][]): string[] {
  const lines = rows.map((cells) => `|${cells.join('|').replace(/\s+/g, ' ')}|`);
  const rule = `|${'---|'.repeat(rows[0]?.length ?? 1)}`;
  return ['', ...lines.slice(0, 1), rule, ...lines.slice(1), ''];
}
