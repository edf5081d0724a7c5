const FILLER = new Set(
  `a about all also always an and any anywhere are as at be by do does each ever every everywhere for
   from going has have i idea in instead is it its just must need needs new of on one only option
   our please prefer should that the their them these they this to us use used using we will with`.split(
    /\s+/,
  ),
);

/** The words that say what a phrase is about, cut short so that Postgres is PostgreSQL. */
export function termsOf(text: string): Set<string> {
  const words = text
    .toLowerCase()
    .replace(/'(?:s|ll|re|ve|d|m)\b/g, '')
    .match(/[^\s!"$%&'()*,./:;<=>?@[\]^`{|}~—–-]+/g);
  return new Set(words?.filter((word) => !FILLER.has(word)).map(stem));
}

/** The share of `part` that `whole` has: 0 for an empty part. */
export function shareIn(part: ReadonlySet<string>, whole: ReadonlySet<string>): number {
  let found = 0;
  for (const term of part) if (whole.has(term)) found++;
  return found / Math.max(part.size, 1);
}

/** True if one phrase is the other, or a longer name for it. */
export function sameThing(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  return shareIn(a, b) === 1 || shareIn(b, a) === 1;
}

function stem(word: string): string {
  if (/^(?:no|never|don|cannot)$/.test(word)) return 'not';
  return /\d/.test(word) ? word : word.replace(/(?<=.{3})(?:ing|ed|es|e|s)$/, '').slice(0, 6);
}
