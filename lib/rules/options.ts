import {
  type Content,
  type Decision,
  getForce,
  getOptionFate,
  type RejectedOption,
} from '../domain/decision.js';
import { getBanType } from '../domain/rule.js';
import { hasWordSequence, splitKeyWords } from './words.js';

const LEADING_WORDS =
  /^(?:(?:option \w+|use|using|adopt|adopting|add|adding|keep|keeping|continue|switch|switching|move|migrate|stay|stick|to|with|on|the|a|an|plain|raw|apache|google|square)[ :]+)+/;
const TRAILING_WORDS =
  / (?:for|as|to|in|on|with|via|from|instead|everywhere|directly|library|package|framework|crate|gem|module|client|driver|orm|v?\d[\d.x]*)(?: .*)?$/;
const NAME = /^@?[a-z][\w./:-]*[a-z\d]$/;
const NOT_A_NAME =
  /^(?:do-nothing|nothing|none|no|yes|other|others|both|neither|custom|status-quo)$/;

// Everyday words that are also standard modules, whose import says nothing about the option.
const EVERYDAY_WORDS = new Set(
  `array base64 buffer calendar code collections config console context copy csv email enum errors
  events file html http io json list locale log logging math module net numbers object os path
  process queue random select signal stream string strings sync test testing text time token types
  url util utils uuid warnings xml`.split(/\s+/),
);

export function isEverydayWord(word: string): boolean {
  return EVERYDAY_WORDS.has(word.toLowerCase());
}

export interface NamedOption {
  option: RejectedOption;
  /** The package names that the option may stand for, the likeliest first. */
  names: string[];
}

/**
 * Returns the rejected options that could be packages, without any name that the chosen option also
 * has.
 */
function listNamedOptions({
  rejected,
  chosen,
}: Pick<Content, 'rejected' | 'chosen'>): NamedOption[] {
  const chosenNames = guessPackageNames(chosen);
  return rejected.flatMap((option) => {
    const names = guessPackageNames(option.option).filter((name) => !chosenNames.includes(name));
    return getOptionFate(option) !== 'rejected' || names.length === 0 ? [] : [{ option, names }];
  });
}

/**
 * Returns the rejected options that could be packages and that no rule of the decision names yet.
 */
export function listOptionsWithoutRule(
  content: Pick<Content, 'rejected' | 'chosen' | 'rules'>,
): NamedOption[] {
  if (content.rejected.length === 0) return [];
  const forbidden = content.rules
    .filter(({ kind }) => getBanType(kind) === 'module')
    .map(({ value }) => `-${splitKeyWords(value).join('-')}`);
  const hasRule = (name: string): boolean =>
    forbidden.some((value) => value.endsWith(`-${splitKeyWords(name).join('-')}`));
  return listNamedOptions(content).filter(({ names }) => !names.some(hasRule));
}

/** Returns true if the guard enforces a decision's rules, and they name all that it rejects. */
export function isWhollyEnforced(decision: Decision): boolean {
  const bans = decision.rules.filter(({ kind }) => getBanType(kind) !== 'nothing');
  const isBanned = (option: string): boolean =>
    bans.some(({ value }) => hasWordSequence(option, value) || hasWordSequence(value, option));
  return (
    getForce(decision) === 'binding' &&
    decision.rules.length > 0 &&
    decision.rejected.every(({ option }) => option.split(' or ').every(isBanned))
  );
}

/**
 * Returns the package names that an option may stand for: `moment` for "Use Moment.js for dates". A
 * sentence that merely contains such a word yields no name.
 */
function guessPackageNames(option: string): string[] {
  const text = option.slice(0, 200).toLowerCase().replace(/\s+/g, ' ');
  const plain = text.replace(/\]\([^)]*\)|[[\]*"“”]/g, '').replace(/[.!]$/, '');
  const quoted = [...plain.matchAll(/`([^` ]+)`/g)].map((match) => match[1] ?? '');
  const [subject = ''] = plain.replaceAll('`', '').split(/ ?\(|: | [-–—] /);
  const phrases = subject.replace(LEADING_WORDS, '').replace(TRAILING_WORDS, '');
  const listed = phrases
    .split(/,? (?:or|and|\+|\/|&) |, /)
    .map((phrase) => phrase.replace(LEADING_WORDS, ''));
  const names = [...quoted, ...listed].flatMap(listSpellings);
  return [
    ...new Set(
      names.filter(
        (name) => NAME.test(name) && !NOT_A_NAME.test(name) && !EVERYDAY_WORDS.has(name),
      ),
    ),
  ];
}

function listSpellings(phrase: string): string[] {
  const words = phrase.trim().split(' ');
  if (words.length > 3) return [];
  const name = words.join('-');
  const scoped = words.length === 2 ? [`@${words.join('/')}`, `@${words.join('js/')}`] : [];
  const stem = /^(.+)[.-]js$/.exec(name)?.[1];
  return stem ? [stem, name, `${stem}js`] : [name, ...scoped];
}
