// Finds the listed options that a piece of text refers to. Only a name, a label or a position
// counts as a reference.
import { isCommon } from '../../prose/common-words.js';
import { extractStems, toNormalizedWords } from '../../prose/words.js';
import { definePhrase, findPosition } from '../vocabulary/phrase.js';
import type { Option } from './option.js';

const LABEL = "#?(?:\\d{1,2}(?:\\.\\d{1,2})?[a-z]?|[a-z])(?![\\w'’])";
const AND = ', | and | & | \\+ ';
const LABELS = `${LABEL}(?:(?:${AND})(?=[#\\d]|[b-z]\\b)${LABEL})*`;
const CITED = definePhrase(`(?:<optionLabel> ?|#|^\\(?(?=\\d{1,2}(?:[.):]|$)))(${LABELS})`, 'g');
const SEPARATOR = definePhrase(AND);
const ORDINAL = definePhrase('(?<![\\wÀ-ÿ])([\\wÀ-ÿ]{4,10}) <optionLabel>', 'g');

/**
 * Returns a text's words with a space around each, so that one text can be searched for in another
 * as whole words.
 */
export function toWordString(text: string): string {
  // C, C++ and C# must stay three different names.
  const spelt = text.replace(/(?<=\w)\+\+/g, 'pp').replace(/(?<=\w)#/g, 'sharp');
  return ` ${toNormalizedWords(spelt).join(' ')} `;
}

/** Returns the options whose name or whole entry is `text`, word for word. */
export function findByExactWords(text: string, options: Option[]): Option[] {
  const words = toWordString(text);
  return options.filter(
    (option) => toWordString(option.name) === words || toWordString(option.text) === words,
  );
}

/**
 * Returns the options whose names appear in `text`, except those that appear only as part of a
 * longer name.
 */
export function findNamedOptions(text: string, options: Option[]): Option[] {
  let rest = toWordString(text);
  const longestFirst = options.toSorted((a, b) => b.name.length - a.name.length);
  const named = longestFirst.filter(({ name }) => {
    const words = toWordString(name);
    const found = words.trim() !== '' && rest.includes(words);
    if (found) rest = rest.replaceAll(words, ' | ');
    return found;
  });
  return options.filter((option) => named.includes(option));
}

/**
 * Returns the options that `text` cites, as in "option 2", "options 1 and 3" or "the second
 * option".
 */
export function findCitedOptions(text: string, options: Option[]): Option[] {
  const lists = [...text.matchAll(CITED())].map(([, list = '']) => list.toLowerCase());
  const labels = lists.flatMap((list) => list.replaceAll('#', '').split(SEPARATOR()));
  const places = [...text.matchAll(ORDINAL())].map(([, word = '']) =>
    findPosition('ordinals', word),
  );
  const wanted = [...labels, ...places.map(String)];
  return options.filter(({ label }) => wanted.includes(label));
}

/**
 * Returns, for each option, the share of significant words that its name and `text` have in common.
 * This can show that two texts are about different things, but never that an option won.
 */
export function measureOverlaps(text: string, options: Option[]): number[] {
  const said = new Set(extractStems(text).filter((stem) => !isCommon(stem)));
  const names = options.map(({ name }) => new Set(extractStems(name)));
  const isSignificant = (stem: string): boolean =>
    !isCommon(stem) && (names.length === 1 || !names.every((name) => name.has(stem)));
  return names.map((name) => {
    const significant = [...name].filter(isSignificant);
    const shared = significant.filter((stem) => said.has(stem)).length;
    return shared / (Math.min(significant.length, said.size) || 1);
  });
}

/**
 * Returns the option that shares at least half of its significant words with `text`, if it shares
 * more than any other option.
 */
export function findClosestOption(text: string, options: Option[]): Option | undefined {
  const shares = measureOverlaps(text, options);
  const highest = Math.max(...shares);
  const index = shares.indexOf(highest);
  return highest >= 0.5 && index === shares.lastIndexOf(highest) ? options[index] : undefined;
}
