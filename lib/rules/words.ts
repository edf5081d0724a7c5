/** Runs of ASCII letters and digits, in lower case: what the index and the text filters go by. */
export function wordsOf(text: string): string[] {
  return (text.match(/[A-Za-z0-9]+/g) ?? []).map((word) => word.toLowerCase());
}

export function longest(words: string[]): string | undefined {
  return words.toSorted((a, b) => a.length - b.length).at(-1);
}

/** The last whole word of a package or module name, which every spelling of it holds. */
export function lastWord(name: string): string | undefined {
  const cut = name.endsWith('*') && /[a-z\d]\*+$/i.test(name.slice(-3));
  return wordsOf(name).at(cut ? -2 : -1);
}
