import type { RejectedOption } from '../../domain/decision.js';
import { opening } from './phrases.js';

/** "Use Postgres instead of Redis for the queue, because it is there", taken apart. */
export interface Clause {
  /** "Use Postgres for the queue". */
  main: string;
  reason: string;
  rejected: RejectedOption[];
}

const LEAD_IN = opening(
  'ok(?:ay)?|alright|all right|right|so(?! you know)|perfect|and|but|also|then|now|well|oh|ah|hmm+|yes|yeah|yep|no(?=[,:;—–-]| [—–-])|nope|nah|fine|good(?=,)|great|cool|sure|thanks',
  'actually|wait|hold on|hang on|sorry|ouch|ugh|please|just|btw|by the way|anyway|honestly|overall|personally|finally|instead(?! of)|side note|agreed(?=,)|i (?:really )?think|i believe',
  'on second thoughts?|scratch that|change of plans?|never ?mind|to be clear|in that case|in general|as a general rule|generally|one more thing|important|correction',
  '(?:after|given|based on|having|before you|as i|as we|as discussed|like i)(?![^,:]* we (?:chose|picked|decided|will))[^,:]{0,60}[,:]',
  '(?:after|at|with|given) [\\w ]{1,40}?,?(?= (?:we|i)\\b)',
);
const REASON =
  /,? \(?(?:(?:mainly |mostly )?because(?: of)?|since(?! \d)|so that|given that|due to|bc|(?:mainly|mostly) for|as(?= (?:it|they|we|that|this|there)\b)) |, (?:so|as) |; | [—–-]{1,2} |—|: |, (?=(?:it|they|that|this|we|i|otherwise|which)\b)/i;
// A last clause with a subject of its own, as in "Use Vue, the team knows it".
const ASIDE =
  /, (?=(?:the|our|legal|ops|nobody|everyone) (?![^,]*\b(?:must|should|and|or)\b)[^,]*$)/;
const CONTRAST =
  /,? \(?(?:instead of|rather than|as opposed to|in place of|and not|but not|(?<=[,(] ?)(?:not|never)|over(?! (?:\d|time|the (?:wire|network|next))))(?: using| use| going(?: with)?| in| on| with)? (.+?)(?:\)|(?=,| (?:for|as|in|when|going forward|from now on|everywhere|here)\b|$))/i;
const CONTRAST_FIRST = /^(?:instead of|rather than)(?: using| use)? ([^,]{1,60}), (.+)/i;
const REFUSAL_FIRST =
  /^(?:do not|never|stop) us(?:e|ing) ([^,;:]{1,40}?)(?:[,;:]| [—–-]) (use .+)/i;
const BETWEEN = /^between (.{1,30}?) and (.{1,30}?), (.+)/i;
const TOPIC_FIRST =
  /^((?:for|in|on) (?!the record|context|reference)[^,:]{1,60}?)(?:[,:] | (?=(?:i|we)(?:'\w+)? |let's ))(.+)/i;

export function withoutLeadIn(text: string): string {
  const rest = text.replace(LEAD_IN, '');
  return rest === text ? text : withoutLeadIn(rest);
}

/** Puts the subject first, where a sentence opens with its topic or with what it turns down. */
export function inPlainOrder(text: string): string {
  const [, other, picked] = CONTRAST_FIRST.exec(text) ?? REFUSAL_FIRST.exec(text) ?? [];
  if (picked) return withEnding(picked.replace(/ instead\b(?! of)/, ''), `instead of ${other}`);
  const [, first = '', second, winner] = BETWEEN.exec(text) ?? [];
  if (winner) {
    const loser = splitReason(winner).main.includes(first) ? second : first;
    return withEnding(winner, `instead of ${loser}`);
  }
  const [, topic = '', rest] = TOPIC_FIRST.exec(text) ?? [];
  return rest ? withEnding(rest, topic.charAt(0).toLowerCase() + topic.slice(1)) : text;
}

function withEnding(clause: string, moved: string): string {
  const { main, reason } = splitReason(withoutLeadIn(clause));
  return `${main} ${moved}${reason && ` because ${reason}`}`;
}

export function splitReason(text: string): Omit<Clause, 'rejected'> {
  const found = REASON.exec(text) ?? ASIDE.exec(text);
  if (!found) return { main: text, reason: '' };
  const reason = text.slice(found.index + found[0].length).replace(/^because /, '');
  return {
    main: text.slice(0, found.index),
    reason: found[0].includes('(') ? reason.replace(')', '') : reason,
  };
}

export function clauseOf(text: string): Clause {
  const { main, reason } = splitReason(text);
  const [contrast, others] = CONTRAST.exec(main) ?? [];
  if (!contrast || !others) return { main, reason, rejected: [] };
  return { main: main.replace(contrast, ''), reason, rejected: optionsIn(others, reason) };
}

export function optionsIn(names: string, why: string): RejectedOption[] {
  // "Redis (needs another server)".
  const [, bare = names, aside = ''] = /^([^(]+) \(([^()]+ [^()]+)\)?$/.exec(names) ?? [];
  return bare
    .split(/ n?or /)
    .map((name) => ({ option: name.replace(/^(?:an?|the) /i, ''), why: why || aside }));
}

/** "Postgres for the queue" as its choice and its topic. */
export function splitTopic(text: string): { choice: string; topic: string } {
  const plain = text.replace(
    /,? (?:for now|going forward|from now on|instead|after all|then|here|please)\b/gi,
    '',
  );
  const [, choice = plain, topic = ''] = /^(.+?) (?:for|as|to(?= [a-z]+ ))(.+)$/.exec(plain) ?? [];
  return { choice: choice.trim(), topic: topic.trim() };
}
