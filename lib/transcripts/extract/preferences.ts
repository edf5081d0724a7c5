import { type Claim, claimOf } from '../finding.js';
import { clauseOf, optionsIn, splitReason, splitTopic } from './clause.js';
import { isLasting, isRoutine, isUnsettled } from './doubts.js';
import { after, opening } from './phrases.js';

const PREFERENCE = opening(
  "(?:i|we|the team|our team)(?:'d| would)?(?: (?:really|generally|usually|strongly|much|always|do))? prefers?|prefer",
  '(?:my|our) preference is(?: for| to)?',
);
const LIKING = opening(
  "(?:i|we)(?:'d| would)(?: much)? rather|(?:i|we)(?: (?:really|generally|always))? (?:like|want|favou?r)",
);
const DISLIKE = opening('(?:i|we) (?:do not (?:like|want)|dislike|hate)');
const CONVENTION = opening(
  '(?:our|the|my)(?: \\w+)? (?:convention|style|practice)(?: here)?(?: is(?: to| that)?|(?=:))|by convention',
);

export function preferenceIn(text: string): Claim | null {
  const disliked = after(DISLIKE, text);
  if (disliked) return dislikeOf(disliked);
  const convention = after(CONVENTION, text);
  const firm = convention ?? after(PREFERENCE, text);
  const liked = firm ?? after(LIKING, text);
  if (!liked) return null;
  const { main, reason, rejected } = clauseOf(
    liked.replace(/(?: better| more|(?<!rather|less)) than /, ' over '),
  );
  if (
    isUnsettled(main) ||
    isRoutine(main) ||
    /^(?:to (?:see|wait|look|do)|it|that|this|not to|your|the)\b| (?:here|for now)\b/i.test(main)
  )
    return null;
  if (!firm && rejected.length === 0 && !isLasting(text)) return null;
  const [, first, other] = /^(?!to )([\w -]{1,30}) to ([\w-]{1,30})$/.exec(main) ?? [];
  const picked = first ?? main;
  const statement = convention
    ? `By convention, ${picked}`
    : `Prefer ${/rather/i.test(text.slice(0, 20)) ? 'to ' : ''}${picked}`;
  const turnedDown = other ? optionsIn(other, reason) : rejected;
  return claimOf('preference', statement, {
    ...splitTopic(picked),
    rationale: reason,
    rejected: turnedDown,
  });
}

function dislikeOf(text: string): Claim | null {
  const { main, reason } = splitReason(text);
  if (!/^(?!the|this|that|it|how|what|your?)[\w -]{1,30} in (?!th)[\w -]{1,30}$/i.test(main))
    return null;
  return claimOf('preference', `Avoid ${main}`, { rationale: reason });
}
