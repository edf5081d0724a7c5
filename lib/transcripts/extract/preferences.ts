import { type Claim, claimOf } from '../finding.js';
import { clauseOf, splitReason, splitTopic } from './clause.js';
import { isLasting, isRoutine, isUnsettled } from './doubts.js';
import { after, opening } from './phrases.js';

const PREFERENCE = opening(
  "(?:i|we|the team|our team)(?:'d| would)?(?: (?:really|generally|usually|strongly|much|always|do|personally))? prefers?",
  'prefer|preference(?=:)|favou?r|(?:my|our)(?: \\w+)? preference(?: is(?: for| to)?|(?=:))',
);
const LIKING = opening(
  "(?:i|we)(?:'d| would)(?: much)? rather",
  '(?:i|we)(?: (?:really|generally|always|usually))? (?:like|want|favou?r)',
);
const DISLIKE = opening("(?:i|we) (?:do not (?:like|want)|dislike|hate)|i(?:'m| am) not a fan of");
const CONVENTION = opening(
  '(?:our|the|my|team|house)(?: \\w+)? (?:convention|style|practice)(?: here)?(?: is(?: to| that)?|(?=:))',
  'by convention',
);
const OF_THE_MOMENT = opening(
  'to (?:see|wait|look|do)|it|that|this|not to|your|the|.* (?:here|for now)',
);
const IN_SOME_PLACE = /^(?!the|this|that|it|how|what|your?)[\w -]{1,30} in (?!th)[\w -]{1,30}$/i;

export function preferenceIn(text: string): Claim | null {
  const disliked = after(DISLIKE, text);
  if (disliked) return dislikeOf(disliked);
  const convention = after(CONVENTION, text);
  const firm = convention ?? after(PREFERENCE, text);
  const liked = firm ?? after(LIKING, text);
  if (!liked) return null;
  const { main, reason, rejected } = clauseOf(withOver(liked));
  if (isUnsettled(main) || isRoutine(main) || OF_THE_MOMENT.test(main)) return null;
  if (!firm && rejected.length === 0 && !isLasting(text)) return null;
  const verb = /^\S+(?: \w+){0,2} rather/i.test(text) ? 'Prefer to' : 'Prefer';
  const statement = `${convention ? 'By convention,' : verb} ${main}`;
  return claimOf('preference', statement, { ...splitTopic(main), rationale: reason, rejected });
}

/** "Tabs to spaces" and "tabs better than spaces" are "tabs over spaces". */
function withOver(text: string): string {
  return text
    .replace(/(?: better| more|(?<!rather|less)) than (?!\d)/, ' over ')
    .replace(
      /^(?!to )([\w -]{1,30}) to (?!be |have |use |the )(?=[\w-]+(?: [\w-]+)?(?:$|,| because))/,
      '$1 over ',
    );
}

function dislikeOf(text: string): Claim | null {
  const { main, reason } = splitReason(text);
  if (!IN_SOME_PLACE.test(main) || isRoutine(main)) return null;
  return claimOf('preference', `Avoid ${main}`, { rationale: reason });
}
