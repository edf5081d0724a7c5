/** From strict to loose, as the hosts' own patch tools compare lines. */
const FORMS: ((line: string) => string)[] = [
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

/** Where `wanted` first stands in `lines`, at `start` or later, or -1. */
export function locate(lines: string[], wanted: string[], start: number): number {
  for (const form of FORMS) {
    const forms = wanted.map(form);
    for (let at = start; at + forms.length <= lines.length; at++) {
      if (forms.every((line, offset) => form(lines[at + offset] as string) === line)) return at;
    }
  }
  return -1;
}
