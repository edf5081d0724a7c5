import { type Claim, claimOf } from '../finding.js';
import { optionsIn, splitReason, splitTopic } from './clause.js';
import { isLasting, isRoutine, isUnsettled } from './doubts.js';
import { after, opening } from './phrases.js';

const USING =
  '(?:be )?(?:us(?:e|ing)|adopt(?:ing)?|go(?:ing)? with|add(?:ing)?|introduc(?:e|ing)|mov(?:e|ing) to|switch(?:ing)? to)';
const DECIDED = opening(
  `(?:we|i|the team)(?:'ve| have| has)? (?:decided (?:against(?: using)?|not to ${USING})|ruled out|rejected)`,
  `(?:we(?: will|'re| are| should)|let'?s) (?:not|no longer)(?: going to)? ${USING}`,
  "we(?:'re| are) (?:dropping|ditching|abandoning|retiring|moving (?:away from|off))",
);
const FORBIDDEN = opening(
  `(?:(?:we|you) )?(?:do not(?: ever)?|never|must not|must never|cannot) (?:use|import|introduce|depend on|(?:add|install)(?= \\S+(?:$| to (?:this|the|our) (?:project|repo|codebase))))`,
  'stop using|avoid(?: using)?|stay away from',
);
const DISMISSED =
  /^(?:.{1,80} (?:and|but) )?((?:\S+ ){0,2}?\S+) (?:is|are) (?:out|ruled out|off the table|not an option|a no-go|banned|forbidden)(?=$| for| in)(.*)/i;
const WEIGHED =
  /^(?:we|i) (?:also )?(?:considered|evaluated|looked at|tried|rejected|ruled out) ([^,]{1,40}?)(?: too)?,? (?:but|because) (.+)/i;

/** A sentence that turns an option down and picks none. */
export function refusalIn(text: string): Claim | null {
  const { main, reason } = splitReason(text);
  const forbidden = after(FORBIDDEN, main);
  const object = forbidden ?? after(DECIDED, main) ?? DISMISSED.exec(main)?.slice(1).join('');
  if (!object || isUnsettled(main) || isRoutine(main)) return null;
  if (
    /^(?:it|that|this|they|we|i|he|she|them|those|these|my|your|support)\b| (?:here|for now)\b/i.test(
      object,
    )
  )
    return null;
  const { choice, topic } = splitTopic(
    object.replace(/ (?:anywhere|anymore|in|to|at all|ever)\b.*/, ''),
  );
  if (
    forbidden &&
    !isLasting(text) &&
    !/^we /i.test(main) &&
    (reason === '' || /^(?:the|an?) /.test(choice))
  )
    return null;
  const rejected = choice.split(' ').length > 4 ? [] : optionsIn(choice, reason);
  const more = { choice: '', topic, rationale: reason, rejected };
  return claimOf(
    forbidden ? 'constraint' : 'decision',
    `Do not use ${object.replace(' to th', ' in th')}`,
    more,
  );
}

/** "We tried Redis, but it lost jobs". It counts only beside a choice. */
export function alternativesIn(text: string): Claim['rejected'] {
  const [, names, why = ''] = WEIGHED.exec(text) ?? [];
  return names ? optionsIn(names, why) : [];
}
