/** True if the line opens or closes a code block. In a chat, one may open after other words. */
export function togglesFence(line: string): boolean {
  if (!line.includes('```')) return line.startsWith('~~~');
  return (line.match(/`{3,}/g)?.length ?? 0) % 2 === 1;
}
