const OPENING = /^(?:`{3,}(?!.*`)|~{3,})/;

/** Tracks fenced code blocks as the lines of a text are passed to it in order. */
export class Fences {
  private mark: string | null = null;

  get isOpen(): boolean {
    return this.mark !== null;
  }

  /** Consumes the next line. Returns true if the line is code or a fence. */
  take(line: string): boolean {
    const text = line.trim();
    if (this.mark === null) {
      this.mark = OPENING.exec(text)?.[0] ?? null;
      return this.isOpen;
    }
    if (text.startsWith(this.mark) && /^[`~]+$/.test(text)) this.mark = null;
    return true;
  }
}

/** Separates a text's prose from its fenced code. */
export function splitCode(text: string): { prose: string; code: string } {
  if (!/```|~~~/.test(text)) return { prose: text, code: '' };
  const fences = new Fences();
  const prose: string[] = [];
  const code: string[] = [];
  for (const line of text.split('\n')) {
    const wasOpen = fences.isOpen;
    if (!fences.take(line)) prose.push(line);
    else if (wasOpen) code.push(line);
  }
  return { prose: prose.join('\n'), code: code.join('\n') };
}

/**
 * Puts each fence on its own line. In a chat, a fence may have other words before or after it. One
 * that a diff adds or removes is only a line of that diff.
 */
export function putFencesOnOwnLines(text: string): string {
  return text.replace(/(?<!`|^[+-] {0,12})`{3,}(?:[\w+#.-]{1,20}(?= *$))?/gm, '\n$&\n');
}

/**
 * If `text` has fences at the margin, as a model's answer does, returns only what they hold. The
 * lines keep their numbers.
 */
export function unwrapFences(text: string): string {
  const parts = text.split(/^(?:`{3,}|~{3,})[\w ]*$/m);
  if (parts.length === 1) return text;
  return parts.map((part, index) => (index % 2 === 1 ? part : part.replace(/.+/g, ''))).join('');
}

/** Returns at least `minimum` backticks, and more than any run of backticks in `text`. */
export function chooseBackticks(text: string, minimum: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((max, run) => Math.max(max, run.length), 0);
  return '`'.repeat(Math.max(minimum, longest + 1));
}

/** Wraps `text` in a code fence that nothing in the text can close. */
export function fencedText(text: string): string {
  const ticks = chooseBackticks(text, 3);
  return `${ticks}text\n${text}\n${ticks}`;
}
