import type { Claim } from '../finding.js';
import type { Message } from '../message.js';
import { inPlainOrder, withoutLeadIn } from './clause.js';
import { constraintIn } from './constraints.js';
import { maySettle } from './cues.js';
import { decisionIn } from './decisions.js';
import { isRoutine, isUnsettled } from './doubts.js';
import { factIn, withoutNotice } from './facts.js';
import { anywhere, opening } from './phrases.js';
import { preferenceIn } from './preferences.js';
import { alternativesIn, refusalIn } from './refusals.js';
import { announcesPaste, type Sentence } from './sentences.js';

const OFFER_AS_QUESTION = opening(
  '(?:shall|should|how about|what about|(?:do you )?want me|would you like me)(?!.* or )',
);
// An agent says what it does next at every turn. Only an argued one can be a choice.
const NEXT_STEP =
  /^(?:now )?(?:i'll|i will|let me) (?!.*\b(?:instead|rather|over|not|because|since|go with)\b)/i;
const NEXT_CLAUSE =
  /(?:[:;] | [—–-]{1,2} |—)|(?:,? (?:so|but|and|then) |, )(?=(?:we|let'?s|i|please|use|go with|always|from now on|all|every)\b)|,? (?:so|and) (?=never |do not )/i;
const CONDITIONAL = opening('when(?:ever)?|unless|until|before|while|otherwise|last|previously');
// What a few words before a colon make of the rest, each with its plainest form.
const LABELS: [RegExp, string][] = [
  [
    anywhere(
      'decision|decided|official|final (?:answer|call|word)|settled|verdict|conclusion|my call',
    ),
    'decision',
  ],
  [anywhere('constraints?|rules?|requirements?|policy|invariant|non-negotiable|guideline'), 'rule'],
  [
    anywhere(
      'should know|to know|fyi|gotcha|context|background|in mind|to remember|for the record',
    ),
    'fyi',
  ],
];

// Sentences that settled nothing. A long conversation says the same ones again and again.
const barren = new Set<string>();
const BARREN_KEPT = 2000;

/** What one sentence settles, or from an agent, offers. */
export function claimIn({ text, isQuestion }: Sentence, role: Message['role']): Claim | null {
  if (!maySettle(text) || (role === 'assistant' && NEXT_STEP.test(text))) return null;
  const said = withoutLeadIn(text);
  if (isQuestion && (role === 'user' || !OFFER_AS_QUESTION.test(said))) return null;
  const key = `${role} ${said}`;
  const claim = barren.has(key) ? null : claimFrom(said, role);
  if (!claim && barren.add(key).size > BARREN_KEPT) barren.clear();
  return claim;
}

function claimFrom(text: string, role: Message['role']): Claim | null {
  return claimInClause(text, role) ?? claimInLaterClause(text, role);
}

function claimInClause(text: string, role: Message['role']): Claim | null {
  const plain = inPlainOrder(withoutLeadIn(withoutNotice(text)));
  const choice = refusalIn(plain) ?? decisionIn(plain, role);
  if (role === 'assistant') return choice ?? constraintIn(plain);
  return choice ?? preferenceIn(plain) ?? constraintIn(plain) ?? factIn(text);
}

/** "Redis loses jobs, so let's use Postgres", or "One more rule: no raw SQL". */
function claimInLaterClause(text: string, role: Message['role']): Claim | null {
  const joint = NEXT_CLAUSE.exec(text);
  if (!joint) return null;
  const first = text.slice(0, joint.index);
  const rest = withoutLeadIn(text.slice(joint.index + joint[0].length));
  const isCause = / so /.test(joint[0]);
  if (isUnsettled(first) || CONDITIONAL.test(first) || (isCause && isRoutine(first))) return null;
  const label = joint[0] === ': ' && LABELS.find(([pattern]) => pattern.test(first))?.[1];
  if (label !== 'decision' && announcesPaste(first + joint[0])) return null;
  const claim = (label && claimInClause(`${label}: ${rest}`, role)) || claimFrom(rest, role);
  if (claim && / but /.test(joint[0])) return withLoser(claim, first);
  return claim && isCause ? withReason(claim, first) : claim;
}

function withLoser(claim: Claim, text: string): Claim {
  if (claim.kind !== 'decision' || claim.rejected.length > 0) return claim;
  const rejected = alternativesIn(text).map(({ option }) => ({ option, why: claim.rationale }));
  return { ...claim, rejected };
}

function withReason(claim: Claim, reason: string): Claim {
  const turnedDown = claim.rejected.length > 0 ? claim.rejected : alternativesIn(reason);
  const rejected = turnedDown.map(({ option, why }) => ({ option, why: why || reason }));
  return { ...claim, rationale: claim.rationale || reason, rejected };
}
