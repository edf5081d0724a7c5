const KEYWORD = /^(?:import|from|require|export|return|const|function|class|public|install)$/;

/** Runs of ASCII letters and digits, in lower case: what the index and the text filters go by. */
export function wordsOf(text: string): string[] {
  return (text.match(/[A-Za-z0-9]+/g) ?? []).map((word) => word.toLowerCase());
}

/** A guess at the word that fewest files hold: the longest that is no common keyword. */
export function rarest(words: string[]): string | undefined {
  const rank = (word: string): number => (KEYWORD.test(word) ? 0 : word.length);
  return words.toSorted((a, b) => rank(a) - rank(b)).at(-1);
}

/** The last whole word of a package or module name, which every spelling of it holds. */
export function lastWord(name: string): string | undefined {
  const cut = name.endsWith('*') && /[a-z\d]\*+$/i.test(name.slice(-3));
  return wordsOf(name).at(cut ? -2 : -1);
}
