// The few phrasings that nearly always settle something. Each counts only at the start of a
// sentence.
import type { Kind } from '../../domain/decision.js';
import { HEDGE } from '../../prose/lexicon.js';
import { refusalsIn } from '../../prose/refusal.js';
import { isStopWord } from '../../prose/stop-words.js';
import { pointOf, type SettledPoint } from '../finding.js';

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

const STATED: ChoiceForm[] = [
  form(`(?:we|i)(?:'ve| have)? (?:decided (?:to ${PICK}|on)|chosen?|settled on)`, 'nothing'),
  form(`decision: (?:${WE_WILL}|${PICK})`, 'nothing'),
  form(`${WE_WILL}|let'?s (?:just )?${PICK}`, 'purpose or loser'),
  form('use|we use', 'loser'),
  form("(?:i|we)(?:'?d)? prefer(?: to use| using)?", 'loser', 'preference'),
];
const OFFERED = [
  form(`${WE_WILL}|i(?:'d| would)? (?:recommend|suggest)(?: using| we use)?`, 'loser'),
];

const LEAD_IN = /^(?:(?:ok(?:ay)?|yes|yeah|so|and|also|please|actually|remember)[,:.]? |no, )+/i;
const REASON = /,? (?:because|since) |; | [—–-] |, (?=(?:it|they|we)\b)/i;
const CONTRAST = /,? (?:instead of|rather than|over) |, not /i;
const PURPOSE = / (?:for|as) (?=[a-z])/i;
// A sentence with such a word makes sense only in its context.
const POINTS_ELSEWHERE =
  /\b(?:it|th(?:is|at|ese|ose)(?! (?:repo|repository|project|codebase)\b)|them|they|here|there|now|today|again|above|below|same|option|me)\b|“…”/i;
const IN_CODE = /^\d|^[a-z]+[A-Z]\w+[a-z]$|[_=()<>"']/;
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

function form(opening: string, needs: ChoiceForm['needs'], kind: Kind = 'decision'): ChoiceForm {
  return { opening: new RegExp(`^(?:${opening}) `, 'i'), kind, needs };
}

/** Returns what a person's sentence settles, or null. */
export function statedIn(sentence: string): SettledPoint | null {
  const { said, why } = partsOf(sentence);
  return choiceIn(said, why, STATED) ?? refusalIn(said, why) ?? ruleIn(said, why);
}

/** Returns the choice that an agent's sentence offers, or null. */
export function offeredIn(sentence: string): SettledPoint | null {
  const { said, why } = partsOf(sentence);
  return choiceIn(said, why, OFFERED);
}

function partsOf(sentence: string): { said: string; why: string } {
  const text = sentence
    .replace(/’|(?<=\bdon)(?=t )/g, "'")
    .replace(LEAD_IN, '')
    .replace(/[.!]$/, '');
  const [said, why] = cut(text, REASON);
  return { said: text.includes('?') ? '' : said, why };
}

function choiceIn(said: string, why: string, forms: ChoiceForm[]): SettledPoint | null {
  const found = forms.find(({ opening }) => opening.test(said));
  const rest = found && said.replace(found.opening, '');
  if (!rest || !standsAlone(rest)) return null;
  const [winner, loser] = cut(rest, CONTRAST);
  const [choice, purpose] = cut(winner, PURPOSE);
  const topic = purpose || cut(loser, PURPOSE)[1];
  const losers = loser === '' ? [] : refusalsIn(`instead of ${loser}`).map(({ name }) => name);
  if (![choice, ...losers].every(isName) || !isPurpose(topic)) return null;
  // A lower-case word may be a package or anything else, and only a rejected option shows which.
  const isNameWithPurpose =
    found.needs === 'purpose or loser' && topic !== '' && /^[A-Z]/.test(choice);
  const isFirm = loser === '' && (found.needs === 'nothing' || isNameWithPurpose);
  if (losers.length === 0 && !isFirm) return null;
  const verb = found.kind === 'preference' ? 'Prefer' : 'Use';
  const statement = `${verb} ${choice}${topic && ` for ${topic}`}`;
  const rejected = losers.map((option) => ({ option, why }));
  return pointOf(found.kind, statement, { choice, topic, rationale: why, rejected });
}

function refusalIn(said: string, why: string): SettledPoint | null {
  if (!DECIDED_AGAINST.test(said) || !standsAlone(said) || CONTRAST.test(said)) return null;
  const names = refusalsIn(said).map(({ name }) => name);
  const [refusal, topic] = cut(said, PURPOSE);
  if (!names.every(isName) || !refusal.endsWith(` ${names.at(-1)}`)) return null;
  const statement = `Do not use ${names.join(' or ')}${topic && ` for ${topic}`}`;
  const rejected = names.map((option) => ({ option, why }));
  return pointOf('decision', statement, { choice: '', topic, rationale: why, rejected });
}

/** A standing rule is kept in the person's words. */
function ruleIn(said: string, why: string): SettledPoint | null {
  const rule = said.replace(FROM_NOW_ON, '');
  if ((rule === said && !RULE.test(rule)) || !standsAlone(rule)) return null;
  return pointOf('constraint', rule, { rationale: why });
}

function standsAlone(text: string): boolean {
  return !HEDGE.test(text) && !POINTS_ELSEWHERE.test(text);
}

/**
 * Whether the text names a product or a technique, rather than being a phrase or a piece of code.
 */
function isName(text: string): boolean {
  const words = text.split(' ');
  if (words.length > 3 || text.includes(',') || IN_CODE.test(text)) return false;
  return words.every((word) => !isStopWord(word.toLowerCase()));
}

function isPurpose(text: string): boolean {
  return text.split(' ').length <= 5 && !/[,:]| and /.test(text);
}

/** Returns the text before the first match, and the text after it. */
function cut(text: string, separator: RegExp): [string, string] {
  const found = separator.exec(text);
  if (!found) return [text, ''];
  return [text.slice(0, found.index), text.slice(found.index + found[0].length)];
}
