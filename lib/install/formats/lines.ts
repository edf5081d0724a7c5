export function detectLineEnding(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

/** Adds lines at the end, after a blank line, using the file's own line ending. */
export function withParagraph(text: string | null, lines: readonly string[]): string {
  const end = detectLineEnding(text ?? '');
  const paragraph = lines.join(end) + end;
  return text ? text + (text.endsWith('\n') ? '' : end) + end + paragraph : paragraph;
}

/**
 * Removes the lines between two offsets, undoing `withParagraph`. Returns null if no text is left.
 */
export function withoutParagraph(text: string, start: number, end: number): string | null {
  const head = text.slice(0, start);
  const tail = text.slice(end).replace(/^\r?\n/, '');
  const endsParagraph = /^(\r?\n|$)/.test(tail);
  return (endsParagraph ? head.replace(/(?<=\n)\r?\n$/, '') : head) + tail || null;
}

/**
 * Removes the paragraph that starts with `mark` and continues with a match of `rest`. `mark` must
 * be plain words, since it is not escaped.
 */
export function withoutMarkedParagraph(text: string, mark: string, rest: RegExp): string | null {
  const found = new RegExp(mark + rest.source).exec(text);
  return found ? withoutParagraph(text, found.index, found.index + found[0].length) : text;
}
