// The few phrasings that nearly always settle something. Each counts only at the start of a
// sentence.
import type { Kind } from '../../domain/decision.js';
import { HEDGE } from '../../prose/lexicon.js';
import { findRefusals } from '../../prose/refusal.js';
import { isStopWord } from '../../prose/stop-words.js';
import { buildSettledPoint, type SettledPoint } from '../finding.js';

interface ChoiceForm {
  opening: RegExp;
  kind: Kind;
  /**
   * What the sentence needs, besides a name, to count as more than an order for one task. The
   * "loser" is the option that was rejected.
   */
  needs: 'nothing' | 'purpose or loser' | 'loser';
}

const PICK = '(?:use|go with|switch to|stick with|adopt|standardi[sz]e on)';
const PICKING = '(?:going with|switching to|sticking with|adopting|standardi[sz]ing on)';
const WE_WILL = `(?:we(?:'ll| will|(?:'re| are) going to) ${PICK}|we(?:'re| are) ${PICKING})`;

const STATED_FORMS: ChoiceForm[] = [
  defineForm(`(?:we|i)(?:'ve| have)? (?:decided (?:to ${PICK}|on)|chosen?|settled on)`, 'nothing'),
  defineForm(`decision: (?:${WE_WILL}|${PICK})`, 'nothing'),
  defineForm(`${WE_WILL}|let'?s (?:just )?${PICK}`, 'purpose or loser'),
  defineForm('use|we use', 'loser'),
  defineForm("(?:i|we)(?:'?d)? prefer(?: to use| using)?", 'loser', 'preference'),
];
const OFFERED_FORMS = [
  defineForm(`${WE_WILL}|i(?:'d| would)? (?:recommend|suggest)(?: using| we use)?`, 'loser'),
];

const LEAD_IN = /^(?:(?:ok(?:ay)?|yes|yeah|so|and|also|please|actually|remember)[,:.]? |no, )+/i;
const REASON = /,? (?:because|since) |; | [—–-] |, (?=(?:it|they|we)\b)/i;
const CONTRAST = /,? (?:instead of|rather than|over) |, not /i;
const PURPOSE = / (?:for|as) (?=[a-z])/i;
// A sentence with such a word makes sense only in its context.
const NEEDS_CONTEXT =
  /\b(?:it|th(?:is|at|ese|ose)(?! (?:repo|repository|project|codebase)\b)|them|they|here|there|now|today|again|above|below|same|option|me)\b|“…”/i;
const LOOKS_LIKE_CODE = /^\d|^[a-z]+[A-Z]\w+[a-z]$|[_=()<>"']/;
const DECIDED_AGAINST =
  /^we(?:'ve| have)? (?:decided|ruled out|(?:do not|don't|never|no longer|will not|won't) (?:be )?us(?:e|ing)) /i;
const FROM_NOW_ON = /^(?:from now on|going forward|as a rule),? (?:please )?/i;
// These verbs are about how work is done. Others are left out: "Always show the total" asks for a
// feature.
const RULE = new RegExp(
  `^(?:(?:we|you) (?:must|should) )?(?:always|never) (?:${`use import call log store commit push
    force-push merge rebase run write edit modify hard-?code expose validate keep test deploy
    ignore install delete`
    .split(/\s+/)
    .join('|')}) `,
  'i',
);

function defineForm(
  opening: string,
  needs: ChoiceForm['needs'],
  kind: Kind = 'decision',
): ChoiceForm {
  return { opening: new RegExp(`^(?:${opening}) `, 'i'), kind, needs };
}

/** Returns what a person's sentence settles, or null. */
export function parseStatedPoint(sentence: string): SettledPoint | null {
  const { said, why } = splitOffReason(sentence);
  return (
    parseChoice(said, why, STATED_FORMS) ?? parseRefusal(said, why) ?? parseStandingRule(said, why)
  );
}

/** Returns the choice that an agent's sentence offers, or null. */
export function parseOfferedPoint(sentence: string): SettledPoint | null {
  const { said, why } = splitOffReason(sentence);
  return parseChoice(said, why, OFFERED_FORMS);
}

function splitOffReason(sentence: string): { said: string; why: string } {
  const text = sentence
    .replace(/’|(?<=\bdon)(?=t )/g, "'")
    .replace(LEAD_IN, '')
    .replace(/[.!]$/, '');
  const [said, why] = splitOnce(text, REASON);
  return { said: text.includes('?') ? '' : said, why };
}

function parseChoice(said: string, why: string, forms: ChoiceForm[]): SettledPoint | null {
  const found = forms.find(({ opening }) => opening.test(said));
  const rest = found && said.replace(found.opening, '');
  if (!rest || !isSelfContained(rest)) return null;
  const [winner, loser] = splitOnce(rest, CONTRAST);
  const [choice, purpose] = splitOnce(winner, PURPOSE);
  const topic = purpose || splitOnce(loser, PURPOSE)[1];
  const losers = loser === '' ? [] : findRefusals(`instead of ${loser}`).map(({ name }) => name);
  if (![choice, ...losers].every(isName) || !isPurpose(topic)) return null;
  // A lower-case word may be a package or anything else, and only a rejected option shows which.
  const isNameWithPurpose =
    found.needs === 'purpose or loser' && topic !== '' && /^[A-Z]/.test(choice);
  const isFirm = loser === '' && (found.needs === 'nothing' || isNameWithPurpose);
  if (losers.length === 0 && !isFirm) return null;
  const verb = found.kind === 'preference' ? 'Prefer' : 'Use';
  const statement = `${verb} ${choice}${topic && ` for ${topic}`}`;
  const rejected = losers.map((option) => ({ option, why }));
  return buildSettledPoint(found.kind, statement, { choice, topic, rationale: why, rejected });
}

function parseRefusal(said: string, why: string): SettledPoint | null {
  if (!DECIDED_AGAINST.test(said) || !isSelfContained(said) || CONTRAST.test(said)) return null;
  const names = findRefusals(said).map(({ name }) => name);
  const [refusal, topic] = splitOnce(said, PURPOSE);
  if (!names.every(isName) || !refusal.endsWith(` ${names.at(-1)}`)) return null;
  const statement = `Do not use ${names.join(' or ')}${topic && ` for ${topic}`}`;
  const rejected = names.map((option) => ({ option, why }));
  return buildSettledPoint('decision', statement, { choice: '', topic, rationale: why, rejected });
}

/** A standing rule is kept in the person's words. */
function parseStandingRule(said: string, why: string): SettledPoint | null {
  const rule = said.replace(FROM_NOW_ON, '');
  if ((rule === said && !RULE.test(rule)) || !isSelfContained(rule)) return null;
  return buildSettledPoint('constraint', rule, { rationale: why });
}

function isSelfContained(text: string): boolean {
  return !HEDGE.test(text) && !NEEDS_CONTEXT.test(text);
}

/**
 * Whether the text names a product or a technique, rather than being a phrase or a piece of code.
 */
function isName(text: string): boolean {
  const words = text.split(' ');
  if (words.length > 3 || text.includes(',') || LOOKS_LIKE_CODE.test(text)) return false;
  return words.every((word) => !isStopWord(word.toLowerCase()));
}

function isPurpose(text: string): boolean {
  return text.split(' ').length <= 5 && !/[,:]| and /.test(text);
}

/** Returns the text before the first match, and the text after it. */
function splitOnce(text: string, separator: RegExp): [string, string] {
  const found = separator.exec(text);
  if (!found) return [text, ''];
  return [text.slice(0, found.index), text.slice(found.index + found[0].length)];
}
