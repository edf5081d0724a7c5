/** Returns the edit distance between two words, ignoring case. */
export function editDistance(typed: string, known: string): number {
  const target = [...known.toUpperCase()];
  let row = target.map((_, index) => index + 1);
  for (const [line, letter] of [...typed.slice(0, 60).toUpperCase()].entries()) {
    let diagonal = line;
    let left = line + 1;
    row = row.map((above, index) => {
      left = Math.min(above + 1, left + 1, diagonal + Number(letter !== target[index]));
      diagonal = above;
      return left;
    });
  }
  return row.at(-1) ?? 0;
}

/** Returns the known word that `typed` is probably a typo for, if there is one. */
export function findNearestWord(typed: string, known: readonly string[]): string | undefined {
  const isNear = (word: string): boolean =>
    editDistance(typed, word) <= Math.min(2, typed.length - 1) ||
    (typed.length > 2 && word.startsWith(typed));
  return known.filter(isNear).sort((a, b) => editDistance(typed, a) - editDistance(typed, b))[0];
}
