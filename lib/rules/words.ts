// The guard's own tokeniser. The stemmer is too slow for a hook, and a key's meaning must not
// change.

const KEYWORD = /^(?:import|from|require|export|return|const|function|class|public|install)$/;

/** After this many searches of a text, splitting it into words would have been quicker. */
export const MAX_SEARCHES = 40;

/**
 * Returns the runs of ASCII letters and digits, in lower case. The index and the text filters use
 * these words.
 */
export function splitKeyWords(text: string): string[] {
  return (text.match(/[A-Za-z0-9]+/g) ?? []).map((word) => word.toLowerCase());
}

/** Returns a function that says whether a word is among `splitKeyWords(text)`. */
export function createWordTest(text: string): (word: string) => boolean {
  const answers = new Map<string, boolean>();
  let all: Set<string> | undefined;
  return (word) => {
    // Compiling a pattern costs as much as splitting a few thousand characters.
    if (text.length < 2000 || answers.size >= MAX_SEARCHES) all ??= new Set(splitKeyWords(text));
    if (all) return all.has(word);
    // A pattern that starts with plain letters is searched for much faster.
    const pattern = `${word}(?![a-z\\d])(?<![a-z\\d]${word})`;
    const answer = answers.get(word) ?? new RegExp(pattern, 'i').test(text);
    answers.set(word, answer);
    return answer;
  };
}

/** Returns true if the words of `name` appear in `text`, whole and consecutively. */
export function hasWordSequence(text: string, name: string): boolean {
  return ` ${splitKeyWords(text).join(' ')} `.includes(` ${splitKeyWords(name).join(' ')} `);
}

/**
 * Returns the last whole word of each name, which every spelling of the name contains. Returns null
 * if a name has no such word.
 */
export function listLastWords(names: string[]): string[] | null {
  const words = names.map((name) => {
    const endsMidWord = name.endsWith('*') && /[a-z\d]\*+$/i.test(name.slice(-3));
    return splitKeyWords(name).at(endsMidWord ? -2 : -1);
  });
  return words.every((word) => word !== undefined) ? [...new Set(words)] : null;
}

/** Guesses which word the fewest files contain: the longest word that is not a common keyword. */
export function pickRarestWord(words: string[]): string[] | null {
  const rank = (word: string): number => (KEYWORD.test(word) ? 0 : word.length);
  return words.length > 0 ? words.toSorted((a, b) => rank(a) - rank(b)).slice(-1) : null;
}
