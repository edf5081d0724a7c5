// Verdicts from another project's design documents, which are long and were not written as rulings.
import { type Decision, rejectsItsSubject } from '../../domain/decision.js';
import type { Found } from '../found.js';
import type { TermIndex } from '../rank.js';
import type { Finding } from './finding.js';
import { judge, rulesOut } from './judge.js';
import { weightOf } from './match.js';
import { objectionsOf } from './objections.js';
import { overlapOf } from './overlap.js';
import { readTopic, type Term, termsOf } from './terms.js';

const CLEAR_LEAD = 1.3;
const MOST_OF_IT = 0.75;
const LEAST_WORDS = 3;

/** Only a dead proposal and a listed alternative count. "Never type" as a title forbids nothing. */
export function judgeDesigns(text: string, found: Found[], index: TermIndex): Finding[] {
  const heard = found.filter((one) => !hasLostPart(one, found));
  const findings = judge(text, heard, index).filter(({ kind }) => kind !== 'prose');
  const described = findings.some(rulesOut) ? null : describedBy(text, heard, index);
  if (!described) return findings;
  return [described, ...findings.filter(({ decision }) => decision !== described.decision)];
}

/** A document still proposes the part of it that was withdrawn, and must not speak for that part. */
function hasLostPart({ decision, score }: Found, found: Found[]): boolean {
  return found.some(
    (other) =>
      other.decision !== decision &&
      other.decision.source?.path === decision.source?.path &&
      rejectsItsSubject(other.decision) &&
      other.score >= score / 2,
  );
}

/** A title is often a code name, so a topic may put a rejected proposal in its summary's words. */
function describedBy(text: string, [best, next]: Found[], index: TermIndex): Finding | null {
  if (!best || best.weak || !rejectsItsSubject(best.decision)) return null;
  if (best.score < (next?.score ?? 0) * CLEAR_LEAD) return null;
  const { decision } = best;
  const weigh = (term: Term): number => weightOf(term, index);
  const { share, words, contradicted } = overlapOf(
    termsOf(text),
    readTopic(aimOf(decision)),
    weigh,
  );
  const [subject] = objectionsOf(decision);
  if (!subject || contradicted || share < MOST_OF_IT || words < LEAST_WORDS) return null;
  return { ...subject, decision, share, doubt: null };
}

function aimOf({ title, chosen }: Decision): string {
  return `${title}.\n${chosen}`;
}
