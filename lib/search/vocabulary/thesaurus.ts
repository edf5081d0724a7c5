import { extractStems } from '../../prose/words.js';
import { createMemoizer } from '../../system/memoize.js';
import { SHORT_FORMS } from './short-forms.js';
import { SYNONYMS } from './synonyms.js';

/** A phrase from the tables, with the other phrases on its line. Each phrase is a list of stems. */
export interface ThesaurusPhrase {
  phrase: string[];
  others: string[][];
  /** True for another spelling of the same thing, false for a mere synonym. */
  same: boolean;
}

const memoizeEntries = createMemoizer<ThesaurusPhrase[]>(10_000);

/** Returns the entries whose phrase occurs in `stems` at index `start`. */
export function findThesaurusEntries(stems: string[], start: number): ThesaurusPhrase[] {
  const starting = memoizeEntries(stems[start] ?? '', listEntriesForStem);
  return starting.filter(({ phrase }) => phrase.every((stem, n) => stems[start + n] === stem));
}

function listEntriesForStem(stem: string): ThesaurusPhrase[] {
  return [...searchTable(SHORT_FORMS, stem, true), ...searchTable(SYNONYMS, stem, false)];
}

function searchTable(table: string, stem: string, same: boolean): ThesaurusPhrase[] {
  return findCandidateLines(table, stem).flatMap((line) => {
    const phrases = line.split(', ').flatMap(stemPhrase);
    return phrases
      .filter(([first]) => first === stem)
      .map((phrase) => ({ phrase, others: phrases.filter((other) => other !== phrase), same }));
  });
}

// "sign in" must not match "sign" alone, so such a phrase is stemmed as one joined word.
function stemPhrase(text: string): string[][] {
  const stems = extractStems(text);
  return [stems.length === 1 ? extractStems(text.replaceAll(' ', '')) : stems];
}

// Stemming both tables would take longer than a query. A stem differs from its word in the last
// letter at most, so a plain search finds the few lines that are worth stemming.
function findCandidateLines(table: string, stem: string): string[] {
  const start = stem.length > 3 ? stem.slice(0, -1) : stem;
  const lines = new Set<string>();
  if (start.length < 2) return [];
  for (let offset = table.indexOf(start); offset >= 0; offset = table.indexOf(start, offset + 1)) {
    if (!' \n'.includes(table.charAt(offset - 1))) continue;
    lines.add(table.slice(table.lastIndexOf('\n', offset) + 1, table.indexOf('\n', offset)));
  }
  return [...lines];
}
