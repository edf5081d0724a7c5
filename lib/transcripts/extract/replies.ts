// How people agree to a choice, decline it, and take it back.
import { splitReason, withoutLeadIn } from './clause.js';
import { isUnsettled } from './doubts.js';
import { after, anywhere, opening } from './phrases.js';
import type { Sentence } from './sentences.js';

const ENDORSES = [
  "(?:i |we )?(?:fully |totally )?agreed?|approved?|confirmed|accepted|deal|sold|\\+1|(?:you've )?convinced",
  "go ahead|go for it|(?:please )?do (?:it|that|so)|please do|make it so|ship it|proceed|let'?s (?:do (?:it|that|this)|go(?! \\w))",
  "(?:let'?s |we'll )?(?:go with|use|adopt) (?:that|this|it|your (?:suggestion|recommendation|proposal|plan))|make (?:that|it) (?:a|the) rule",
  '(?:that |this |it )?(?:sounds (?:good|great|right|fine|reasonable|sensible|like a plan)|works for (?:me|us))|that works|fine (?:by|with) me',
  "good (?:call|idea|plan)|great (?:call|idea)|sgtm|lgtm|i'm (?:fine|happy|good|on board) with (?:that|it|this)|i like (?:that|it)|you're right",
];
const ENDORSEMENT = opening(...ENDORSES);
const YES = opening('yes|yep|yeah|yup|sure|absolutely|definitely|exactly|correct|👍|✅');
const NOD = opening(
  'ok(?:ay)?|alright|all right|fine|perfect|great|good|cool|right|fair(?: enough)?|(?:that )?makes sense|thanks|thank you|please',
);
const RESERVATION = anywhere(
  'but(?! (?:also|add|make sure|keep|please|remember))|however|though|although|except|wait|hold (?:on|off)|not (?:now|yet|sure|convinced|so)|later|instead',
  'let me (?:think|check|ask|talk)|(?:need|have|want) to (?:think|check|ask|discuss)|no,|do not (?:do|change|decide)|in theory',
  "in principle|whatever|i'll (?:think|check|ask|talk)|works now|(?:that|it) (?:worked|fixed)|^yeah,? no|yes or no",
);
const TAKES_BACK = anywhere(
  '(?:scratch|scrap|strike|cancel|undo|revert|forget|ignore|disregard|drop) (?:(?:that|it|this)(?! (?!idea|plan|decision|choice|rule|and|for now|then|please|we|let)\\w)|what i|my (?:last|earlier|previous))|never ?mind',
  'on second thoughts?|changed? (?:my|our) minds?|change of plans?|take (?:that|it) back|i was wrong|roll (?:that|it) back|back (?:that|it) out',
  "(?:actually|wait),? (?:no|do not|wait|let'?s not)|no,? wait|let'?s not$|hold off|not decided|(?:that|this|it) (?:will not work|was a mistake|is a bad idea)|leave it as",
  'then we cannot$|(?:that|it|this) on hold|(?:park|shelve|table) (?:that|it|this)|(?:actually|wait),? (?:hold on|stop)',
);
const DROPS = anywhere(
  'scratch|scrap|forget(?: about)?|drop(?:ping)?|ditch(?:ing)?|abandon(?:ing)?|revert|undo|remove|rip(?:ping)? out|back out(?: of)?|roll back|get rid of|cancel|no more',
  'never ?mind|hold off on|(?:not|no longer|stop) (?:be |going to )?(?:use|using|do|doing|go with|going with|want|need)|cannot use|wrong about|mind about|reconsider(?:ing)?|not sure about',
);
const FAILED = anywhere(
  '(?:is|are|was|does|did|will) not (?:going to )?(?:work(?:ing)? (?:out|for us)|cut it|fly|worth it|needed|an option|approved|the right)|will not work',
  '(?:is|are|was) (?:out|a no-go|off the table|overkill|a mistake|a bad (?:idea|call)|too (?:expensive|heavy|complex)|vetoed|cancelled)|no longer (?:applies|holds)',
);
const CHANGES_COURSE = anywhere(
  'actually|make that|instead(?! of)|after all|on second thoughts?|changed? (?:my|our) minds?|change of plans?|back to|wait',
);

/** True if a reply accepts what was put forward. A bare "OK" counts only in answer to a question. */
export function agrees(reply: Sentence[], wasAsked: boolean): boolean {
  const start = reply.slice(0, 2);
  if (start[0]?.isQuestion || start.some(({ text }) => RESERVATION.test(text) || takesBack(text)))
    return false;
  let rest = start.map(({ text }) => text).join('. ');
  if (isUnsettled(start[0]?.text ?? '')) return false;
  for (let next: string | null = rest; next !== null; next = after(NOD, rest)) {
    rest = next;
    if (endorsesAt(rest) || YES.test(rest)) return true;
  }
  return wasAsked && rest === '' && start.length > 0 && !/^thank/i.test(start[0]?.text ?? '');
}

/** True if the reply agrees with the idea, and does not merely say yes to the last question. */
export function endorses(reply: Sentence[]): boolean {
  return reply
    .slice(0, 2)
    .some(({ text }) =>
      /\b(?:agreed?|rule|your (?:recommendation|suggestion)|good (?:call|idea))\b/i.test(text),
    );
}

/** "Go ahead with that": it still means an offer made before a question came between. */
export function givesGoAhead([first]: Sentence[]): boolean {
  return /\b(?:go ahead(?! and)|go with (?:that|it)|let'?s do (?:it|that))\b/i.test(
    first?.text ?? '',
  );
}

function endorsesAt(text: string): boolean {
  const rest = after(ENDORSEMENT, text);
  // "Go ahead and fix the test" gives an order of its own.
  return (
    rest !== null &&
    !/^(?:go ahead and|proceed (?:with|to)) (?!(?:that|it|this|do|set|implement|use|switch|make (?:that|the))\b)/i.test(
      text,
    )
  );
}

/** "Scratch that": it takes back the last thing settled, whatever that was. */
export function takesBack(text: string): boolean {
  return TAKES_BACK.test(text) && !/\b(?:not|never) (?:forget|ignore|drop|undo)\b/i.test(text);
}

/** The words that name what a sentence gives up: "Redis" in "Forget Redis, it is too dear". */
export function givenUpIn(text: string): string {
  const { main } = splitReason(withoutLeadIn(text.replace(/^never ?mind (?=\w)/i, 'forget ')));
  const failed = FAILED.exec(main);
  if (failed)
    return (
      main
        .slice(0, failed.index)
        .split(/ (?:and|but|that) /)
        .at(-1) ?? ''
    );
  const drops = DROPS.exec(main);
  if (!drops || /\b(?:not|never)$/i.test(main.slice(0, drops.index))) return '';
  return main.slice(drops.index + drops[0].length).split(/,| (?:and|for|in|from|to) /, 1)[0] ?? '';
}

export function changesCourse(text: string): boolean {
  return CHANGES_COURSE.test(text);
}
