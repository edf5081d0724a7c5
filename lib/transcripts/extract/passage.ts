// A choice, what it turns down and why are often spread over neighbouring sentences.
import type { RejectedOption } from '../../domain/decision.js';
import type { Claim, Finding } from '../finding.js';
import type { Message } from '../message.js';
import { shareIn, termsOf } from '../terms.js';
import { claimIn } from './claim.js';
import { opening } from './phrases.js';
import { alternativesIn } from './refusals.js';
import type { Sentence } from './sentences.js';

const EXPLAINS = opening(
  "it(?:'s)?|they(?:'re)?|that(?:'s| way)?|this (?:way|keeps|avoids|gives|means)|because|otherwise",
  '(?:the |main )?reasons?|we (?:already|need|do not|cannot|have)|our|nobody',
);
const SEAL =
  /^(?:that|this|it)(?:'s| is) (?:final|decided|settled|(?:the|my|our) (?:final )?(?:decision|call))$/i;
const NEARBY = [1, -1, 2];

/** The finding of each sentence of a message, and null for most. */
export function findingsIn(sentences: Sentence[], { role, line }: Message): (Finding | null)[] {
  const found = sentences.map((sentence, at) => {
    const claim = claimIn(sentence, role) ?? sealed(sentence, sentences[at + 1], role);
    return claim && { ...claim, quote: sentence.quote, line };
  });
  for (const at of found.keys()) gather(at, found, sentences);
  return found;
}

/** Whatever comes before "That is final" is a decision. */
function sealed(
  sentence: Sentence,
  next: Sentence | undefined,
  role: Message['role'],
): Claim | null {
  if (!next || !SEAL.test(next.text)) return null;
  return claimIn({ ...sentence, text: `Decision: ${sentence.text}` }, role);
}

/** Gives the finding at `at` the reasons and the options turned down around it. */
export function gather(at: number, found: (Finding | null)[], sentences: Sentence[]): void {
  const finding = found[at];
  if (!finding || finding.kind === 'fact') return;
  const chooses = finding.kind === 'decision' && finding.choice !== '';
  if (chooses && finding.rejected.length === 0)
    reject(finding, othersIn(finding.rationale, finding));
  for (const near of chooses ? NEARBY.map((step) => at + step) : []) {
    const options = turnedDown(finding, found[near], sentences[near]);
    if (options.length === 0) continue;
    reject(finding, options);
    found[near] = null;
  }
  if (!found[at + 1]) explain(finding, sentences[at + 1]);
}

function turnedDown(
  choice: Finding,
  other?: Finding | null,
  sentence?: Sentence,
): RejectedOption[] {
  if (!other) return sentence?.isQuestion === false ? othersIn(sentence.text, choice) : [];
  const sharesTopic = other.topic === '' || choice.topic === '' || other.topic === choice.topic;
  const isOwnRule = other.kind === 'constraint' && choice.rejected.length > 0;
  return other.choice === '' && sharesTopic && !isOwnRule ? other.rejected : [];
}

function othersIn(text: string, choice: Finding): RejectedOption[] {
  return alternativesIn(text).filter(({ option }) => !names(choice.statement, option));
}

function reject(finding: Finding, options: RejectedOption[]): void {
  for (const { option, why } of options) {
    const known = finding.rejected.find((one) => names(option, one.option));
    if (known) known.why ||= why;
    else finding.rejected.push({ option, why });
    finding.rationale ||= why;
  }
}

function explain(finding: Finding, next: Sentence | undefined): void {
  if (!next || next.isQuestion) return;
  const subject = next.text.split(' ', 3).join(' ');
  const blamed = finding.rejected.filter(({ option }) => names(subject, option));
  for (const option of blamed) option.why ||= next.text;
  if (blamed.length === 0 && !names(subject, finding.choice) && !EXPLAINS.test(next.text)) return;
  if (SEAL.test(next.text)) return;
  finding.rationale ||= next.text;
  for (const option of finding.rejected) option.why ||= next.text;
}

function names(text: string, thing: string): boolean {
  return shareIn(termsOf(thing), termsOf(text)) === 1;
}
