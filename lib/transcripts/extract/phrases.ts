/** Alternatives, written one list to a line, as a group for a larger pattern. */
export function oneOf(...lists: string[]): string {
  return `(?:${lists.join('|')})`;
}

/** Matches where any of the phrases stands as whole words. */
export function anywhere(...lists: string[]): RegExp {
  return new RegExp(`(?:^|[^\\w-])${oneOf(...lists)}(?![\\w-])`, 'i');
}

/** Matches a text that opens with any of the phrases, and the spaces and commas after it. */
export function opening(...lists: string[]): RegExp {
  return new RegExp(`^${oneOf(...lists)}(?![\\w'-])[\\s,:;.!—–-]*`, 'i');
}

/** The text after the opening that `pattern` matches, or null. */
export function after(pattern: RegExp, text: string): string | null {
  const found = pattern.exec(text);
  return found && text.slice(found[0].length);
}
