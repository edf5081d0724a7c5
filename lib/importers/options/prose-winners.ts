import { sentencesOf } from '../outline/inline.js';
import { phrase } from '../vocabulary/words.js';
import { bestMatch, LOOSE, namedIn } from './likeness.js';
import { cited, described, firstFound, isPartOf } from './mentions.js';
import type { Option } from './option.js';
import { affirmed, splitReason } from './outcome.js';

const CHOSE = phrase('<chose>');
const AGAINST = phrase(
  '(?!without)<negation>|<rejected>|<refusal>|<refused>|defer|postpon|\\btoo |\\blacks? ',
);
const NEGATION = phrase('<negation>');
const NEGATIVE_NAME = phrase('^(?:\\w+ (?=not ))?<negation>');
const PREAMBLE = phrase('^(?:after|having|of|among|between|given|considering) .{1,300}?, (?=we )');
const AFTERTHOUGHT = phrase(
  '(?<=.{25}),? (?:and will|although|even though|so that|in order to) .*',
);
const WAS_CHOSEN = phrase('(?<!\\bit) (?:was|is|were|has been) <chose>(?! (?:to|that))');
const OPENING = 4;

/** The winners of a decision that has no "Chosen option" line, by its clearest sentence. */
export function winnersInProse(passages: string[], options: Option[]): Option[] {
  const sentences = withoutEntries(passages, options).flatMap(sentencesOf).slice(0, 100);
  const claims = sentences.map(claimOf);
  const isPositive = (claim: string): boolean => !AGAINST().test(claim);
  const isDecisive = (claim: string): boolean => isPositive(claim) && CHOSE().test(claim);
  const decisive = claims.filter(isDecisive);
  // A decision that goes through the options one by one may say good things of a loser.
  const mentioned = claims.flatMap((claim) => [
    ...cited(claim, options),
    ...namedIn(claim, options),
  ]);
  const opening = claims.slice(0, new Set(mentioned).size > 1 ? 1 : OPENING).filter(isPositive);
  const meant = (claim: string): Option[] =>
    firstFound(
      () => cited(claim, options),
      () => described(claim, options),
    );
  const inFirst = (texts: string[], read: (text: string) => Option[]): Option[] =>
    firstFound(...texts.map((text) => () => fewerThanAll(read(text), options)));
  return firstFound(
    () => decisive.flatMap((claim) => cited(claim, options)),
    () => inFirst(sentences.slice(0, 2), (sentence) => abstaining(sentence, options)),
    () =>
      inFirst(claims.slice(0, 2 * OPENING).filter(isDecisive), (claim) =>
        namedIn(claim, options).length > 0 ? meant(claim) : [],
      ),
    () =>
      inFirst([...opening.slice(0, 1), ...decisive.slice(0, OPENING), ...opening.slice(1)], meant),
    () => fewerThanAll(described(opening.slice(0, 2).join(' '), options, LOOSE), options),
  );
}

/** A title such as "Use Vite" names the winner. One such as "Vite or webpack" does not. */
export function winnerInTitle(title: string, options: Option[]): Option[] {
  const named = AGAINST().test(affirmed(title)) ? [] : namedIn(affirmed(title), options);
  return named.length === 1 ? named : [];
}

/** Where the list stands under the decision's heading, an entry is no sign of its own winning. */
function withoutEntries(passages: string[], options: Option[]): string[] {
  const others = passages.filter(
    (passage) =>
      !options.some(({ text }) => passage.length < text.length + 15 && passage.endsWith(text)),
  );
  return passages.length - others.length > 1 ? others : passages;
}

/** The part of a sentence that can name a winner: not its reasons, and not what it compares with. */
function claimOf(sentence: string): string {
  const { choice } = splitReason(sentence.replace(PREAMBLE(), ''));
  const claim = affirmed(choice).replace(AFTERTHOUGHT(), '');
  const passive = WAS_CHOSEN().exec(claim);
  return passive ? claim.slice(0, passive.index + passive[0].length) : claim;
}

/** "We will not add a cache" picks "Do not add a cache", not the "Add a cache" that it spells out. */
function abstaining(sentence: string, options: Option[]): Option[] {
  if (!NEGATION().test(sentence)) return [];
  const closest = bestMatch(
    sentence,
    options.filter(({ name }) => NEGATIVE_NAME().test(name)),
    LOOSE,
  );
  const named = namedIn(affirmed(sentence), options);
  return closest && named.every((option) => isPartOf(option, closest)) ? [closest] : [];
}

function fewerThanAll(found: Option[], options: Option[]): Option[] {
  return options.length > 1 && found.length === options.length ? [] : found;
}
