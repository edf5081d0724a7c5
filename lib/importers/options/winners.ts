import { HEDGE } from '../../prose/lexicon.js';
import { splitSentences } from '../../prose/sentences.js';
import { readStatement } from '../../prose/stance.js';
import { definePhrase } from '../vocabulary/phrase.js';
import { findByExactWords, findCitedOptions, findNamedOptions, toWordString } from './naming.js';
import { isOnlyLabel, type Option, parseOption } from './option.js';
import { type Outcome, type Statement, splitReason } from './outcome.js';

const CHOOSES = definePhrase('<chooses> (?:the )?');
const WAS_CHOSEN = definePhrase('^(?:the )?(.{1,120}?) (?:is|was|has been) <chose>');
const STATE = definePhrase('^(?:<chose>|<accepted>|<proposed>): ');
const OPENING_SENTENCES = 4;

/**
 * Returns the options that the document explicitly says have won, or none if the winner is only
 * implied.
 */
export function findWinners(options: Option[], { statements, passages }: Outcome): Option[] {
  const open = options.filter(({ mark }) => mark === null || mark === 'chosen');
  const choices = statements.slice(0, 20).flatMap(listChoices);
  const opening = passages.slice(0, OPENING_SENTENCES).flatMap(splitSentences);
  const sentences = choices.length > 0 ? [] : opening.slice(0, OPENING_SENTENCES);
  const said = [
    choices.flatMap((choice) => matchStatedChoice(choice, open)),
    open.filter(({ mark }) => mark === 'chosen'),
    sentences.flatMap((sentence) => matchChoosingSentence(sentence, open)),
    choices.length > 0 ? [] : matchBareOpening(passages, open),
  ];
  const winners = said.find(({ length }) => length > 0) ?? [];
  return options.filter((option) => winners.includes(option));
}

/** A statement may quote several winners, each with a reason of its own. */
function listChoices({ choice, reason }: Statement): string[] {
  const quotes = [
    ...choice.matchAll(/["“]([^"“”]+)["”]/g),
    ...reason.matchAll(/\band ["“]([^"“”]+)["”],? (?:because|for)/g),
  ];
  const others = quotes.length > 1 ? quotes.slice(0, 20).map(([, quote = '']) => quote) : [];
  return [choice.replace(/^["“„']|["”“'][.,]?$/g, ''), ...others];
}

/**
 * Returns the options that a "Chosen option" line names. Tries an exact match, then an option that
 * the line starts with, then an option whose name starts with the line.
 */
function matchStatedChoice(choice: string, options: Option[]): Option[] {
  const { name } = parseOption(choice, 0);
  const shortened = options.filter((option) =>
    toWordString(option.name).startsWith(toWordString(name)),
  );
  const attempts = [
    findExactOptions(choice, options),
    findByExactWords(name, options),
    findLeadingOptions(choice, options),
    shortened.length === 1 ? shortened : [],
  ];
  return attempts.find(({ length }) => length > 0) ?? [];
}

/**
 * Returns the option that a decision opens with on its own, as in "Option 2: Postgres", unless the
 * decision goes on to list other options in the same way.
 */
function matchBareOpening([first = '', ...rest]: string[], options: Option[]): Option[] {
  const named = findExactOptions(splitSentences(first.replace(STATE(), ''))[0] ?? '', options);
  const others = options.filter((option) => !named.includes(option));
  return named.length > 0 && rest.some((text) => findExactOptions(text, others).length > 0)
    ? []
    : named;
}

/** Returns the options that `text` matches exactly, by label or word for word. */
export function findExactOptions(text: string, options: Option[]): Option[] {
  const entry = parseOption(text, 0);
  return isOnlyLabel(entry)
    ? findCitedOptions(text, options)
    : findByExactWords(entry.text, options);
}

/** Returns the options that are the object of "we chose", or the subject of "was chosen". */
function matchChoosingSentence(sentence: string, options: Option[]): Option[] {
  const { choice } = splitReason(sentence);
  const active = CHOOSES().exec(choice);
  const passive = WAS_CHOSEN().exec(choice);
  const verb = passive ?? active;
  if (!verb || /\?$|\bbut\b/.test(choice)) return [];
  const end = verb.index + verb[0].length;
  // The start of the word after the verb is included, to show whether an earlier denial extends
  // that far.
  const upToName = choice.slice(0, end + 1);
  if (HEDGE.test(upToName) || cutAtRefusal(upToName) !== upToName) return [];
  return findLeadingOptions(passive?.[1] ?? choice.slice(end), options);
}

/**
 * Returns the options that `text` starts with, by label or by name. Ignores the text from its first
 * refusal on.
 */
function findLeadingOptions(text: string, options: Option[]): Option[] {
  const affirmed = cutAtRefusal(text);
  const start = affirmed.split(' ', 3).join(' ');
  if (findCitedOptions(start, options).length > 0) return findCitedOptions(affirmed, options);
  const named = findNamedOptions(affirmed, options);
  const isOnly =
    named.length === 1 && toWordString(affirmed).startsWith(toWordString(named[0]?.name ?? ''));
  return isOnly ? named : [];
}

function cutAtRefusal(text: string): string {
  const against = readStatement(text).find(({ stance }) => stance === 'against');
  return against ? text.slice(0, text.indexOf(against.source.text)) : text;
}
