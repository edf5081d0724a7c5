import type { Claim, Finding } from '../finding.js';
import type { Message } from '../message.js';
import { shareIn, termsOf } from '../terms.js';
import { inPlainOrder, withoutLeadIn } from './clause.js';
import { constraintIn } from './constraints.js';
import { maySettle } from './cues.js';
import { decisionIn } from './decisions.js';
import { isRoutine, isUnsettled } from './doubts.js';
import { factIn, withoutNotice } from './facts.js';
import { opening } from './phrases.js';
import { preferenceIn } from './preferences.js';
import { alternativesIn, refusalIn } from './refusals.js';
import type { Sentence } from './sentences.js';

const OFFER_AS_QUESTION =
  /^(?:shall|should|how about|what about|(?:do you )?want me|would you like me)\b(?!.* or )/i;
const LATER_CLAUSE =
  /^(.{2,200}?)(,? so |,? but |, and |[;:,] | [—–-] |—)(?=(?:we|let'?s|i|please|use|go with|never|always|from now on|all|every)\b)(.+)/i;
const FAULTED =
  /^((?!(?:It|That|This|They|We|I|You|The|There|Otherwise|Nobody|Everything)\b)[\w.+#-]+) (?:would (?:mean|need|add|cost|require)|(?:is|was) (?:too|overkill|(?:\S+ )?(?:slower|heavier|worse))|(?:needs|adds|means) (?:another|a second|an extra)|lacks)\b/i;
const EXPLAINS = opening(
  "it(?:'s)?|they(?:'re)?|that(?:'s| way)?|this (?:way|keeps|avoids|gives|means)|(?:the |main )?reasons?|because|otherwise|we (?:already|need|do not|cannot|have)",
);

/** What each sentence of a message settles, or for an agent, offers. Null for most. */
export function claimsIn(sentences: Sentence[], { role, line }: Message): (Finding | null)[] {
  const found = sentences.map((sentence) => {
    const claim = claimIn(sentence, role);
    return claim && { ...claim, quote: sentence.quote, line };
  });
  for (const [at, finding] of found.entries()) {
    if (finding?.kind !== 'decision' || finding.choice === '') continue;
    for (const near of [at - 1, at + 1]) {
      if (absorb(finding, found[near], sentences[near])) found[near] = null;
    }
  }
  for (const [at, finding] of found.entries()) {
    if (finding && !found[at + 1]) explain(finding, sentences[at + 1]);
  }
  return found;
}

function claimIn({ text, isQuestion }: Sentence, role: Message['role']): Claim | null {
  if (!maySettle(text)) return null;
  const said = withoutLeadIn(text);
  if (isQuestion && (role === 'user' || !OFFER_AS_QUESTION.test(said))) return null;
  return claimInClause(said, role) ?? claimInLaterClause(said, role);
}

/** "Redis loses jobs, so let's use Postgres", or "It works, but I prefer tabs". */
function claimInLaterClause(text: string, role: Message['role']): Claim | null {
  const [, first = '', joint, rest] = LATER_CLAUSE.exec(text) ?? [];
  if (!rest || isUnsettled(first) || (isRoutine(first) && joint?.includes('so'))) return null;
  const claim = claimInClause(withoutLeadIn(rest), role);
  if (claim?.rationale !== '' || !joint?.includes('so')) return claim;
  return {
    ...claim,
    rationale: first,
    rejected: claim.rejected.map(({ option }) => ({ option, why: first })),
  };
}

function claimInClause(said: string, role: Message['role']): Claim | null {
  const plain = inPlainOrder(withoutLeadIn(withoutNotice(said)));
  const choice =
    refusalIn(plain) ??
    decisionIn(plain.replace(/^(?:from now on|going forward),? (.*)/i, '$1'), role);
  if (role === 'assistant') return choice ?? constraintIn(plain);
  return choice ?? preferenceIn(plain) ?? constraintIn(plain) ?? factIn(said);
}

/** An option turned down beside a choice belongs to that choice. */
function absorb(choice: Finding, neighbour?: Finding | null, sentence?: Sentence): boolean {
  const refuses =
    neighbour?.choice === '' &&
    (neighbour.topic === '' || neighbour.topic === choice.topic || choice.topic === '');
  const options = refuses ? neighbour.rejected : alternativesIn(sentence?.text ?? '');
  const others = choice.rejected.filter(
    (one) => !options.some(({ option }) => option === one.option),
  );
  choice.rejected = [...others, ...options];
  return options.length > 0;
}

/** A reason often has the next sentence to itself. */
export function explain(finding: Finding, next: Sentence | undefined): void {
  if (!next || next.isQuestion || finding.kind === 'fact') return;
  const opens = termsOf(next.text.split(' ', 4).join(' '));
  const faulted = FAULTED.exec(next.text)?.[1];
  if (faulted && finding.rejected.length === 0 && !finding.statement.includes(faulted)) {
    finding.rejected = [{ option: faulted, why: '' }];
  }
  const blamed = finding.rejected.filter(({ option }) => shareIn(termsOf(option), opens) === 1);
  for (const option of blamed) option.why ||= next.text;
  const praised =
    shareIn(termsOf(finding.choice), termsOf(next.text.split(' ', 2).join(' '))) === 1;
  if (blamed.length === 0 && !praised && !EXPLAINS.test(next.text)) return;
  finding.rationale ||= next.text;
  for (const option of finding.rejected) option.why ||= next.text;
}
