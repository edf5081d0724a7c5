import { oneLine } from '../domain/text.js';

export interface Sentence {
  text: string;
  /** The heading that it stands under. */
  heading: string;
}

const LONGEST_BODY = 64_000;
const LONGEST_LINE = 4000;
const ITEM = /^\s{0,12}(?:[-*+]|\d{1,3}[.)])\s+/;
const NOT_PROSE = /^\s{0,12}(?:\||<|!\[|\.\. |:\w|\[[^\]]{0,80}\]:|([-=~^*_])\1\1)/;
const UNDERLINE = /^([-=~^])\1{2,}\s*$/;

/**
 * The prose of a Markdown, reStructuredText or AsciiDoc text, without markup, code or tables.
 * `under` picks the headings whose text is wanted.
 */
export function sentencesOf(body: string, under = /^/): Sentence[] {
  const paragraphs = paragraphsOf(proseLines(body)).filter(({ heading }) => under.test(heading));
  return paragraphs.flatMap(({ text, heading }) =>
    plainText(text)
      .split(/(?<=[\w)"'`]{2}[.!?])\s+(?=[A-Z"`])|(?<=[。！？])/)
      .filter((sentence) => sentence !== '')
      .map((sentence) => ({ text: sentence, heading })),
  );
}

export function plainText(markup: string): string {
  return oneLine(markup.slice(0, LONGEST_LINE))
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\*\*|``/g, '');
}

function proseLines(body: string): string[] {
  const lines = body.slice(0, LONGEST_BODY).split(/\r?\n/);
  const start = lines[0] === '---' ? lines.indexOf('---', 1) + 1 : 0;
  let fenced = false;
  return lines.slice(start).map((line) => {
    const fence = /^\s{0,12}(```|~~~\w)/.test(line);
    if (fence) fenced = !fenced;
    return fenced || fence ? '' : line;
  });
}

function paragraphsOf(lines: string[]): Sentence[] {
  const paragraphs: Sentence[] = [];
  let heading = '';
  let open: Sentence | null = null;
  for (const [at, line] of lines.entries()) {
    const title = headingOf(line, lines[at + 1] ?? '');
    heading = title ?? heading;
    if (title !== null || line.trim() === '' || NOT_PROSE.test(line)) open = null;
    else if (open && !ITEM.test(line)) open.text += ` ${line}`;
    else {
      open = { text: line.replace(ITEM, '').replace(/^> ?/, ''), heading };
      paragraphs.push(open);
    }
  }
  return paragraphs;
}

function headingOf(line: string, next: string): string | null {
  const marked = /^[#=]{1,6}\s(.*)/.exec(line)?.[1];
  const title = marked ?? (line.trim() !== '' && UNDERLINE.test(next) ? line : null);
  return title === null ? null : plainText(title);
}
