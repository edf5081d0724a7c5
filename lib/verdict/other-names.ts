// A reader may give a rejected option other names. Nobody ruled on those names, so a match with one
// is always doubtful.
import { type SearchTerms, termsForOption } from '../domain/cards.js';
import { type Decision, isInForce } from '../domain/decision.js';
import type { Judgement } from './judge.js';
import { aimOf, type Clash } from './match.js';
import { listedObjections } from './objections.js';
import { holds, isTelling, overlapOf, type Topic, termsOf } from './terms.js';
import { THRESHOLDS } from './thresholds.js';

/**
 * Returns a clash for the first rejected option of a record in force that the topic proposes under
 * another name.
 */
export function clashByOtherName(
  topic: Topic,
  decision: Decision,
  given: SearchTerms,
): Clash | null {
  if (given.options.length === 0 || !isInForce(decision)) return null;
  const { chosen } = aimOf(decision);
  for (const objection of listedObjections(decision)) {
    const own = termsOf(objection.option);
    for (const name of termsForOption(given, objection.option)) {
      const terms = termsOf(name);
      // The option's own words have been judged already, and the words of the choice are not an
      // objection.
      const isNew = [own, chosen].every((known) =>
        terms.some((term) => isTelling(term) && !holds(known, term)),
      );
      const { share, touched, contradicted } = overlapOf(terms, topic);
      if (isNew && !contradicted && share >= THRESHOLDS.same)
        return { ...objection, decision, share, touched, doubt: 'term' };
    }
  }
  return null;
}

/**
 * Adds the clashes in `named` to a judgement, and makes their records suspects. A record that
 * already has a sure clash is left as it is.
 */
export function withOtherNames(judgement: Judgement, named: Clash[]): Judgement {
  const sure = judgement.clashes.filter(({ doubt }) => doubt === null);
  const added = named.filter(({ decision }) => sure.every((clash) => clash.decision !== decision));
  const doubtful = judgement.clashes.filter(
    ({ decision, doubt }) => doubt !== null && added.every((clash) => clash.decision !== decision),
  );
  const suspects = new Set([...added.map(({ decision }) => decision), ...judgement.suspects]);
  return { ...judgement, clashes: [...sure, ...added, ...doubtful], suspects: [...suspects] };
}
