// A reader may give a rejected option other names. Nobody ruled on those names, so a match with one
// is always doubtful.
import { findOptionTerms, type SearchTerms } from '../domain/cards.js';
import { type Decision, isInForce } from '../domain/decision.js';
import type { Judgement } from './judge.js';
import { type Clash, readAim } from './match.js';
import { findListedObjections } from './objections.js';
import {
  includesTerm,
  isSignificant,
  measureOverlap,
  readPhraseTerms,
  type Topic,
} from './terms.js';
import { THRESHOLDS } from './thresholds.js';

/**
 * Returns a clash for the first rejected option of a record in force that the topic proposes under
 * another name.
 */
export function findClashByOtherName(
  topic: Topic,
  decision: Decision,
  given: SearchTerms,
): Clash | null {
  if (given.options.length === 0 || !isInForce(decision)) return null;
  const { chosen } = readAim(decision);
  for (const objection of findListedObjections(decision)) {
    const own = readPhraseTerms(objection.option);
    for (const name of findOptionTerms(given, objection.option)) {
      const terms = readPhraseTerms(name);
      // The option's own words have been judged already, and the words of the choice are not an
      // objection.
      const isNew = [own, chosen].every((known) =>
        terms.some((term) => isSignificant(term) && !includesTerm(known, term)),
      );
      const { share, touched, contradicted } = measureOverlap(terms, topic);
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
export function addOtherNameClashes(judgement: Judgement, named: Clash[]): Judgement {
  const sure = judgement.clashes.filter(({ doubt }) => doubt === null);
  const added = named.filter(({ decision }) => sure.every((clash) => clash.decision !== decision));
  const doubtful = judgement.clashes.filter(
    ({ decision, doubt }) => doubt !== null && added.every((clash) => clash.decision !== decision),
  );
  const suspects = new Set([...added.map(({ decision }) => decision), ...judgement.suspects]);
  return { ...judgement, clashes: [...sure, ...added, ...doubtful], suspects: [...suspects] };
}
