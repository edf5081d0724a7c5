import type { RejectedOption } from '../../domain/decision.js';
import { type Claim, claimOf } from '../finding.js';
import { optionsIn, splitReason, splitTopic, withoutLeadIn } from './clause.js';
import { isLasting, isRoutine, isUnsettled } from './doubts.js';
import { after, oneOf, opening } from './phrases.js';

const USING = `(?:be )?${oneOf(
  'us(?:e|ing)|adopt(?:ing)?|go(?:ing)? with|add(?:ing)?|introduc(?:e|ing)',
  '(?:mov|switch|migrat)(?:e|ing)? to',
)}`;
const DECIDED = opening(
  `(?:we|i|the team)(?:'ve| have| has)? (?:decided (?:against(?: using)?|not to ${USING})|ruled out|rejected)`,
  `(?:we(?: will|'re| are| should)|let'?s) (?:not|no longer)(?: going to)? ${USING}`,
  "we(?:'re| are) (?:dropping|ditching|abandoning|retiring|moving (?:away from|off))",
);
const FORBIDDEN = opening(
  `(?:(?:we|you) )?(?:do not(?: ever)?|never|must not|must never|cannot) ${oneOf(
    'use|import|introduce|depend on',
    '(?:add|install|bring in)(?= \\S+(?:$| (?:in)?to (?:this|the|our) (?:project|repo|codebase)))',
  )}`,
  'stop using|avoid(?: using)?|stay away from',
);
const NO_NAME = opening(
  'it|that|this|they|we|i|you|he|she|them|those|these|my|your|there|otherwise|nobody|none|everything|support',
  '.* (?:here|for now)',
);
const SUBJECT = '^(?:.{1,80} (?:and|but) )?((?:\\S+ ){0,2}?\\S+)';
const DISMISSED = new RegExp(
  `${SUBJECT} (?:is|are|was) (?:out|ruled out|rejected|off the table|not an option|a no-go)(?=$| for| in)(.*)`,
  'i',
);
const FAULTED = new RegExp(
  `^((?:an? |the )?[\\w.+#-]+(?: [\\w.+#-]+)??) ${oneOf(
    'would (?:mean|need|add|cost|require|force|be (?:too|overkill))|lacks',
    '(?:is|are|was|were) (?:too|overkill|tempting|considered|the alternative|deprecated|unmaintained|(?:\\S+ )?(?:slower|heavier|worse))',
    '(?:needs|adds|means) (?:another|a second|an extra)',
  )}\\b`,
  'i',
);
const WEIGHED =
  /^(?:we|i)(?: also)?(?: considered| evaluated| looked at| tried|'d avoid| do not want) ([^,]{1,40}?)(?: too)?(?:,? (?:but(?: \w+ed it(?: out)? because)?|because|since|which) (.+))?$/i;

const LISTED =
  /^(?:rejected|ruled out|alternatives?)(?: options?| alternatives?| considered| rejected)?: (.+)/i;

/** A sentence that turns an option down and picks none. */
export function refusalIn(text: string): Claim | null {
  const { main, reason } = splitReason(text);
  const forbidden = after(FORBIDDEN, main);
  const object = forbidden ?? after(DECIDED, main) ?? DISMISSED.exec(main)?.slice(1).join('');
  if (!object || NO_NAME.test(object) || isUnsettled(main) || isRoutine(main)) return null;
  const { choice, topic } = splitTopic(
    object.replace(/ (?:anywhere|anymore|in|(?:in)?to|at all|ever)\b.*/, ''),
  );
  // "Do not use the cache" is most often an order for one task.
  const isRule =
    isLasting(text) || /^we /i.test(main) || (reason !== '' && !/^(?:the|an?) /.test(choice));
  if (forbidden && !isRule) return null;
  const rejected = choice.split(' ').length > 4 ? [] : optionsIn(choice, reason);
  const statement = `Do not use ${object.replace(/ (?:in)?to th/, ' in th')}`;
  const more = { choice: '', topic, rationale: reason, rejected };
  return claimOf(forbidden ? 'constraint' : 'decision', statement, more);
}

/** "We tried Redis, but it lost jobs", or "Redis is too dear". It counts only beside a choice. */
export function alternativesIn(sentence: string): RejectedOption[] {
  const listed = LISTED.exec(sentence)?.[1];
  if (listed) return listedOptions(listed);
  const text = withoutLeadIn(sentence.replace(/^[^:]{1,40}: /, ''));
  const [, weighed, why = ''] = WEIGHED.exec(text) ?? [];
  if (weighed) return NO_NAME.test(weighed) ? [] : optionsIn(weighed, why);
  const faulted = FAULTED.exec(text)?.[1];
  return faulted && !NO_NAME.test(faulted) && !/^the /i.test(faulted)
    ? optionsIn(faulted, text)
    : [];
}

/** What follows "Rejected:". */
function listedOptions(text: string): RejectedOption[] {
  const { main, reason } = splitReason(text);
  const options = optionsIn(main, reason);
  return options.filter(({ option }) => !NO_NAME.test(option) && option.split(' ').length <= 4);
}
