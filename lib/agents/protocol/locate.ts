/** The ways in which the hosts' own patch tools compare lines, from strict to loose. */
const NORMALISERS: ((line: string) => string)[] = [
  (line) => line,
  (line) => line.trimEnd(),
  (line) => line.trim(),
  (line) =>
    line
      .replace(/[\u2010-\u2015\u2212]/g, '-')
      .replace(/[\u2018-\u201b]/g, "'")
      .replace(/[\u201c-\u201f]/g, '"')
      .replace(/[\u00a0\u2002-\u200a\u202f\u205f\u3000]/g, ' ')
      .trim(),
];

/**
 * A file's normalised lines, as one text with a line break before each line, and the offsets of
 * those breaks.
 */
interface JoinedLines {
  text: string;
  breaks: number[];
}

/** Returns the first line, from `start` on, at which `wanted` occurs, or -1. */
export type Locate = (wanted: string[], start: number) => number;

/**
 * Each normalised copy of the file is made once and searched as one text, which stays fast on
 * repetitive files.
 */
export function createLocator(lines: string[]): Locate {
  const copies: JoinedLines[] = [];
  return (wanted, start) => {
    for (const [index, normalise] of NORMALISERS.entries()) {
      copies[index] ??= joinLines(lines.map(normalise));
      const { text, breaks } = copies[index];
      const offset = text.indexOf(
        `\n${wanted.map(normalise).join('\n')}\n`,
        breaks[start] ?? text.length,
      );
      if (offset >= 0) return breaks.indexOf(offset, start);
    }
    return -1;
  };
}

function joinLines(lines: string[]): JoinedLines {
  const breaks = [0];
  for (const line of lines) breaks.push((breaks.at(-1) as number) + line.length + 1);
  return { text: `\n${lines.join('\n')}\n`, breaks };
}
