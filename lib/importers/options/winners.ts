import { plain, sentencesOf } from '../outline/inline.js';
import { phrase, placeIn } from '../vocabulary/words.js';
import { bestMatch, namedIn, spelling } from './likeness.js';
import { type Option, optionOf } from './option.js';
import { affirmed, type Outcome, splitReason } from './outcome.js';

const LABEL = "#?(?:\\d{1,2}(?:\\.\\d{1,2})?[a-z]?|[a-z])(?![\\w'’])";
const CITED = phrase(
  `(?:(?:<optionLabel>|options|solutions) ?|#|^(?:<chose> )?(?=\\d))(${LABEL}(?:(?:, | and | & | \\+ )(?=[#\\d]|[b-z]\\b)${LABEL})*)`,
  'g',
);
const ORDINAL = phrase('(?<![\\wÀ-ÿ])([\\wÀ-ÿ]{4,10}) <optionLabel>', 'g');
const LAST = phrase('^<last>$');
const NEGATION = phrase('<negation>');
const WAS_CHOSEN = phrase('(?<!\\bit) (?:was|is|were|has been) <chose>(?! (?:to|that))');
const PREFACE = phrase('^.{0,60}?(?:<chose> (?:to|on|for)|we will) ');
const AFTERTHOUGHT = phrase(
  '(?<=.{25}),? (?:and will|although|even though|so that|in order to) .*',
);
const CHOSE = phrase('<chose>');
const AGAINST = phrase('<negation>|<rejected>|<refusal>|<refused>|defer|postpon');
const SAYS_CHOSEN = phrase(
  '^(?:this|it) (?:\\w+ )?(?:is|was) (?:the |our )?<chose>|^<chose>\\W?$|(?:we|have) <chose> this\\b|^(?:<status>|<decision>): (?:<accepted>|<chose>)',
);
const LOOSE = 0.25;
const OPENING_SENTENCES = 4;

/** The options that won, by the surest sign that the document gives. None where it gives none. */
export function winnersOf(options: Option[], outcome: Outcome, title: string): Option[] {
  const open = options.filter(({ mark }) => mark !== 'rejected' && mark !== 'deferred');
  const signs = [
    () =>
      outcome.statements.flatMap((statement) => stated(statement.choice, statement.reason, open)),
    () => open.filter(saysItWon),
    () => inProse(outcome, open),
    () => (outcome.passages.length > 0 ? titled(title, open) : []),
  ];
  for (const sign of signs) {
    const winners = sign();
    if (winners.length > 0) return options.filter((option) => winners.includes(option));
  }
  return [];
}

function stated(choice: string, reason: string, options: Option[]): Option[] {
  const bare = optionOf(choice.replace(/^["“']|["”'][.,]?$/g, ''), 0).text;
  const exact = options.filter(({ name, text }) =>
    [name, text].some((one) => spelling(one) === spelling(bare)),
  );
  const quotes = [
    ...choice.matchAll(/["“]([^"“”]+)["”]/g),
    ...reason.matchAll(/\band ["“]([^"“”]+)["”],? (?:because|for)/g),
  ];
  const quoted =
    quotes.length > 1
      ? quotes.slice(0, 20).flatMap(([, quote = '']) => stated(quote, '', options))
      : [];
  const found = [exact, cited(choice.replace(/^["“']/, ''), options)].find((one) => one.length > 0);
  return [...(found ?? described(affirmed(bare), options, LOOSE)), ...quoted];
}

/** A title such as "Use Vite" names the winner. One such as "Vite or webpack" does not. */
function titled(title: string, options: Option[]): Option[] {
  const named = AGAINST().test(affirmed(title)) ? [] : namedIn(affirmed(title), options);
  return named.length === 1 ? named : [];
}

/** "We will not add a cache" picks "Do not add a cache", not the "Add a cache" that it spells out. */
function abstaining(sentence: string, options: Option[]): Option[] {
  const negative = NEGATION().test(sentence)
    ? options.filter(({ name }) => NEGATION().exec(name)?.index === 0 || /^\w+ not /.test(name))
    : [];
  const closest = bestMatch(sentence, negative, LOOSE);
  return closest &&
    !namedIn(affirmed(sentence), options).some(
      (one) => one !== closest && !spelling(closest.name).includes(spelling(one.name)),
    )
    ? [closest]
    : [];
}

/** In "Option 1 was chosen over option 2" only what stands before the verb won. */
function claimOf(sentence: string): string {
  const claim = affirmed(splitReason(sentence).choice).replace(AFTERTHOUGHT(), '');
  const passive = WAS_CHOSEN().exec(claim);
  return passive ? claim.slice(0, passive.index + passive[0].length) : claim;
}

function described(text: string, options: Option[], floor?: number): Option[] {
  const named = namedIn(text, options);
  const closest = bestMatch(text.replace(PREFACE(), ''), options, floor);
  // In "SLF4J with Log4j" the name "Log4j" may be only a part of the option that is meant.
  if (
    closest &&
    named.length > 0 &&
    named.every(({ name }) => spelling(closest.name).includes(spelling(name)))
  )
    return [closest];
  return named.length > 0 ? named : closest ? [closest] : [];
}

/** The options that `text` cites, as "option 2", "options 1 and 3" or "the second option". */
export function cited(text: string, options: Option[]): Option[] {
  const lists = [...text.matchAll(CITED())].map(([, list = '']) => list.toLowerCase());
  const labels = lists.flatMap((list) => list.replaceAll('#', '').split(/, | and | & | \+ /));
  const places = [...text.matchAll(ORDINAL())].map(([, word = '']) =>
    LAST().test(word) ? options.length : placeIn('ordinals', word),
  );
  const wanted = [...labels, ...places.map(String)];
  const exact = options.filter(({ label }) => wanted.includes(label));
  return exact.length > 0
    ? exact
    : options.filter(({ label }) =>
        wanted.some((one) => one.replace(/(?<=\d)[a-z]$/, '') === label),
      );
}

export function saysItWon({ mark, blocks, sections, remark }: Option): boolean {
  const texts = [...blocks, ...sections.flatMap((section) => section.blocks)]
    .slice(0, 50)
    .map(({ text }) => plain(text.slice(0, 1000)));
  return (
    mark === 'chosen' ||
    [remark, ...texts].flatMap(sentencesOf).some((one) => SAYS_CHOSEN().test(one))
  );
}

function inProse({ passages }: Outcome, options: Option[]): Option[] {
  // Where the list stands under the decision's heading, an entry is no sign of its own winning.
  const others = passages.filter((passage) => !options.some(({ text }) => passage.endsWith(text)));
  const prose = passages.length - others.length > 1 ? others : passages;
  const sentences = prose.flatMap(sentencesOf).slice(0, 100);
  const claims = sentences.map(claimOf);
  const positive = claims.filter((claim) => !AGAINST().test(claim));
  const decisive = positive.filter((claim) => CHOSE().test(claim));
  // A decision that goes through the options one by one does not open with its winner.
  const isSurvey =
    new Set(claims.flatMap((claim) => [...cited(claim, options), ...namedIn(claim, options)]))
      .size > 1;
  const opening = claims
    .slice(0, isSurvey ? 1 : OPENING_SENTENCES)
    .filter((claim) => !AGAINST().test(claim.replace(/\bwithout\b/, '')));
  const readings = [
    () => decisive.flatMap((claim) => cited(claim, options)),
    ...sentences.slice(0, 2).map((sentence) => () => abstaining(sentence, options)),
    ...opening
      .slice(0, 1)
      .map(
        (claim) => () =>
          [cited(claim, options), described(claim, options)].find((one) => one.length > 0) ?? [],
      ),
    ...decisive.slice(0, OPENING_SENTENCES).map((claim) => () => described(claim, options)),
    ...opening
      .slice(1)
      .map((claim) => () => [...cited(claim, options), ...described(claim, options)]),
    () => described(opening.slice(0, 2).join(' '), options, LOOSE),
  ];
  for (const reading of readings) {
    const winners = reading();
    if (winners.length > 0) return winners;
  }
  return [];
}
