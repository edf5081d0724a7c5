const MAX_SPELLINGS = 40;
const ATOM = /^(?:(?:\.|\\[wS]|\[[\w-]{3,}\])[*+]\??|\\[^\w]|\[\w+\]|\\b|[^\\[{*+?])/;

/**
 * Returns the texts in which a simple regex finds a match, with `*` for any run of characters:
 * `^a(b|c)` becomes `ab*` and `ac*`. Returns null if the regex is not simple. `dot` is the
 * character that an unescaped dot stands for.
 */
export function expandRegex(regex: string, dot = '.'): string[] | null {
  let position = 0;
  const parseAlternatives = (): string[] | null => {
    const all: string[] = [];
    let texts = [''];
    while (position < regex.length && regex[position] !== ')') {
      if (regex[position] === '|') {
        all.push(...texts);
        texts = [''];
        position++;
        continue;
      }
      const parts = parseAtom();
      if (!parts) return null;
      if (regex[position] === '?') {
        position++;
        parts.unshift('');
      }
      texts = texts.flatMap((text) => parts.map((part) => text + part));
      if (all.length + texts.length > MAX_SPELLINGS) return null;
    }
    return [...all, ...texts];
  };
  const parseAtom = (): string[] | null => {
    const [opening] = /^\((?:\?:|(?!\?))/.exec(regex.slice(position)) ?? [];
    const [atom] = opening ? [opening] : (ATOM.exec(regex.slice(position)) ?? []);
    if (!atom || (!opening && atom === '(')) return null;
    position += atom.length;
    if (opening) {
      const inner = parseAlternatives();
      return regex[position++] === ')' ? inner : null;
    }
    if (/^[^\\].*[*+]\??$|^\\\w[*+]/.test(atom)) return ['*'];
    if (atom.startsWith('[')) return [...atom.slice(1, -1)];
    return [{ '.': dot, '^': '\n', $: '\n', '\\b': '\n' }[atom] ?? atom.slice(-1)];
  };
  const found = parseAlternatives();
  if (!found || position < regex.length) return null;
  const padded = found.map((text) => `*${text}*`.replace(/^\*+\n+|\n+\*+$/g, ''));
  return [...new Set(padded.map((text) => text.replaceAll('\n', '').replace(/\*+/g, '*')))];
}
