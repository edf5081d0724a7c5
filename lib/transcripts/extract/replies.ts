// How people agree to what an agent puts forward, and how they hold back.
import { isUnsettled } from './doubts.js';
import { after, anywhere, opening } from './phrases.js';
import { takesBack } from './reversals.js';
import type { Sentence } from './sentences.js';

const CONCURS = anywhere('agreed?|rule|your (?:recommendation|suggestion)|good (?:call|idea)');
const GO_AHEAD = anywhere("go ahead(?! and)|go with (?:that|it)|let'?s do (?:it|that)");
const ENDORSEMENT = opening(
  "(?:i |we )?(?:fully |totally )?agreed?|approved?|confirmed|accepted|deal|sold|\\+1|(?:you've |i'm )?convinced",
  // "Go ahead and fix the test" gives an order of its own.
  'go ahead(?! and (?!do|set|implement|use|switch|make th))|proceed(?! (?:with|to) (?!that|it|this))',
  "go for it|do (?:it|that|so)|please do|make it so|ship it|let'?s (?:do (?:it|that|this)|go(?! \\w))",
  "(?:let'?s |we'll )?(?:go with|use|adopt|lock in) (?:that|this|it|your (?:suggestion|recommendation|proposal|plan))",
  '(?:that |this |it )?(?:sounds (?:good|great|right|fine|reasonable|sensible|like a plan)|works for (?:me|us))',
  "that works|that(?:'s| is) (?:fine|the (?:plan|way|right (?:call|approach|choice)))|fine (?:by|with) me|\\w+ is fine$",
  "(?:good|great) (?:call|idea|plan)|sgtm|lgtm|(?:i'm )?(?:fine|happy|good|ok|on board) with (?:that|it|this)",
  "(?:i like|(?:i )?love) (?:that|it)|you're right|make (?:that|it) (?:a|the) rule|lock (?:it|that) in|no objections?",
  '(?:record|log|note) (?:that|this|the) decision',
);
const YES = opening(
  '(?:yes|yep|yeah|yup|sure|absolutely|definitely|exactly|correct)(?! not?\\b| hope)|👍|✅',
);
const NOD = opening(
  'ok(?:ay)?|alright|all right|fine|perfect|great|good(?! call| idea| plan)|cool|right|nice|excellent|then|so',
  'fair(?: enough| point)?|good point|(?:that )?makes sense(?: to me)?|i see|got it|thanks|thank you|please(?! do)',
);
const RESERVATION = anywhere(
  'but(?! (?:also|add|make sure|keep|please|remember))|however|though|although|except|wait|hold (?:on|off)',
  'not (?:now|yet|sure|convinced|so)|later|instead|no(?=,)|do not (?:do|change|decide)|in (?:theory|principle)',
  "(?:let me|i'll|(?:need|have|want) to) (?:think|check with|ask|talk|discuss|run it by|sleep)|whatever",
  'works now|(?:that|it) (?:worked|fixed)|^yeah,? no|yes or no|i (?:know|saw|see that)',
);

/** True if a reply accepts what was put forward. A bare "OK" counts only in answer to a question. */
export function agrees(reply: Sentence[], wasAsked: boolean): boolean {
  const start = reply.slice(0, 3).map(({ text }) => text);
  const [first = ''] = start;
  if (reply[0]?.isQuestion !== false || isUnsettled(first)) return false;
  if (start.slice(0, 2).some((text) => RESERVATION.test(text) || takesBack(text))) return false;
  const rest = withoutNods(start.join('. '));
  if (rest === '') return wasAsked && !/^thank/i.test(first);
  return YES.test(rest) || [rest, ...start.map(withoutNods)].some((one) => ENDORSEMENT.test(one));
}

/** True if the reply agrees with the idea, and does not merely say yes to the last question. */
export function concurs(reply: Sentence[]): boolean {
  return reply.slice(0, 2).some(({ text }) => CONCURS.test(text));
}

/** "Go ahead with that": it still means an offer made before a question came between. */
export function givesGoAhead([first]: Sentence[]): boolean {
  return GO_AHEAD.test(first?.text ?? '');
}

function withoutNods(text: string): string {
  const rest = ENDORSEMENT.test(text) ? null : after(NOD, text);
  return rest === null ? text : withoutNods(rest);
}
