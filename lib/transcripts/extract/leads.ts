// The ways in which a sentence that makes a choice opens.
import type { Message } from '../message.js';
import { opening } from './phrases.js';

export interface Lead {
  pattern: RegExp;
  /** The less firm the opening, the more signs of a choice the rest must show. */
  needs: 0 | 1 | 2 | 3;
  /** True if the choice may follow with no verb: "I recommend Postgres". */
  verbless?: boolean;
  /** True if it only describes, unless it gives a reason or an alternative: "We use Postgres". */
  describes?: boolean;
}

const WE =
  "(?:(?:we|i|the team|our team)(?:'ve| have| has)?(?: (?:all|already|finally|now|just))? |it (?:was|has been) )";
const WILL = "(?:we(?:'ll| will| would|'re going to|'re| are)?|let'?s)";

const SETTLED: Lead[] = [
  // What one person decided to do is mostly an errand.
  { pattern: opening("i(?:'ve| have)? decided to"), needs: 1 },
  {
    pattern: opening(
      `${WE}?(?:decided|agreed|opted|chosen?)(?: (?:in|at|during) [\\w' ]{1,30}?)? (?:to|(?:that )?${WILL}|that)`,
      `(?:the |our |my )?(?:final )?(?:decision|verdict)(?: made)?(?:(?=:)| is to| is that| is)(?::? ${WILL})?`,
      `(?:${WE}|it's |it is |that's )?(?:decided|settled)(?=:)(?:: ${WILL})?`,
    ),
    needs: 0,
  },
  {
    pattern: opening(
      `${WE}(?:decided|agreed|settled|landed|standardi[sz]ed) on`,
      `${WE}(?:opted for|chosen?|picked(?! up)|selected|adopted|went with|gone with)`,
    ),
    needs: 1,
    verbless: true,
  },
];
const DESCRIBED: Lead = {
  pattern: opening(
    "we(?:'re| are)(?= using| running)",
    'we(?= use | store | keep | deploy | follow )',
  ),
  needs: 2,
  describes: true,
};
const INTENDED: Lead = {
  pattern: opening(
    "we(?:'ll| will| shall|'re going to| are going to|'re gonna| should)(?: (?:just|definitely|now|be))?",
    "let'?s(?: just)?|let us|i(?: want|'d like| would like)(?: us| you)? to|the plan is to",
    "we(?:'re| are)(?= \\w+ing)",
  ),
  needs: 1,
};
const COMMANDED: Lead = { pattern: /^/, needs: 2 };

export const LEADS: Record<Message['role'], Lead[]> = {
  user: [
    ...SETTLED,
    DESCRIBED,
    INTENDED,
    { pattern: /^(?=go(?:ing)? with|stick|switch|adopt|standardi)/i, needs: 1 },
    { pattern: opening("i(?:'ll| will|'m| am)(?= go(?:ing)? with)"), needs: 2 },
    { pattern: /^i want (?=[\w.+#-]+ for )/i, needs: 3, verbless: true },
    COMMANDED,
  ],
  assistant: [
    ...SETTLED,
    {
      pattern: opening(
        "i(?:'d| would)?(?: strongly| still)? (?:recommend|suggest|propose)(?: that)?(?: we| you)?",
        '(?:my |the )?(?:recommendation|suggestion|proposal|pick|vote)(?: is| would be|(?=:))(?: to)?',
        '(?:how|what) about(?: we)?',
      ),
      needs: 1,
      verbless: true,
    },
    INTENDED,
    {
      pattern: opening(
        "i(?:'d| would)|you should|we could|(?:shall|should) (?:we|i)",
        '(?:do you )?want me to|would you like me to',
      ),
      needs: 1,
    },
    { pattern: opening("i(?:'ll| will|'m going to)"), needs: 3 },
    COMMANDED,
  ],
};

const NAME = '[A-Z][\\w.+#/-]*(?: [A-Z\\d][\\w.+#/-]*)?';
const WINS =
  'wins|(?:is|would be) (?:the way to go|our (?:choice|pick|standard)|(?:the|a) (?:best|better|right) (?:fit|choice|option|call))';
const BUILT_ON = 'use|run on|be (?:built|written|stored|hosted|deployed) (?:in|on|with)|live in';

// Sentences with no such opening, each with the same thing said the usual way.
const REWORDINGS: [RegExp, string][] = [
  [new RegExp(`^[Ii](?:'ll| will|'m| am) (?:take|go(?:ing)? with) (${NAME})`), "we'll use $1"],
  [/^(\S+) is what we(?:'ll| will) use/, "we'll use $1"],
  [
    new RegExp(`^((?:New|All|Our) [\\w -]{2,30}) uses? (${NAME})(, not ${NAME})`),
    "we'll use $2 for $1$3",
  ],
  [
    new RegExp(`^([\\w -]{2,30}s) will be (${NAME})(?: going forward| from now on)?(?=$|,)`),
    "we'll use $2 for $1",
  ],
  [/^([\w -]{1,30}) (?:should|will) be stored (.*, (?:not|never) .*)/, "we'll store $1 $2"],
  [/^([\w -]{1,30}) stays? ((?:in|on) [A-Z].*)/, "we'll keep $1 $2"],
  [/^(?!t?here|how|wh|as |that|this)((?:\S+ ){0,2}?[^\s,]+) it is\b(?= for|,|$)/i, "we'll use $1"],
  [/^([A-Z][\w.+#/-]*),? then$/, "we'll use $1"],
  [new RegExp(`^make (?:that|it) (${NAME})`), "we'll use $1"],
  [
    new RegExp(`^(${NAME}(?: for [\\w ]{1,30})?(?:, not| over) ${NAME})(?=$|,| for| because)`),
    "we'll use $1",
  ],
  [new RegExp(`^(?!it |that |this |which )([^,]{1,40}?) (?:${WINS})\\b`, 'i'), "we'll use $1"],
  [/^the (?:best|right) (?:fit|choice|option|approach)(?: here)? is(?: to use)? /i, "we'll use "],
  [
    new RegExp(
      `^(?!(?:i|we|you|it|they|he|she|that|this) )([^,:]{1,40}?) (?:will|is going to) (?:${BUILT_ON}) ([^,]{1,40}?)(?=$|,| because| instead| rather| since)`,
      'i',
    ),
    "we'll use $2 for $1",
  ],
];

export function reworded(text: string): string {
  const found = REWORDINGS.find(([pattern]) => pattern.test(text));
  return found
    ? text.replace(...found).replace(/ for (?:The|Our|All|New) /, (words) => words.toLowerCase())
    : text;
}
