import { type Decision, type Force, forceOf } from '../../domain/decision.js';
import { plainText, sentencesOf } from '../sentences.js';
import type { Objection } from './objections.js';
import { type Mention, readStatement } from './statement.js';

const DECIDING =
  /^\W{0,4}(?:[\d.]+ )?(?:the |our |final )?(?:decisions?|decision outcome|outcome|resolution|constraints)\W{0,4}$/i;
const DENIAL =
  /\b(?:(?:will|must|shall|should|may|do|to) (?:not|never|no longer)|(?:won|don|mustn|shouldn)['’]t|never|not to)\b/i;
const REPLACEMENT =
  /\b(?:instead of|rather than|in place of|replace|away from|stop|remove|drop|avoid|ban|forbid|deprecate|retire|(?:migrate|move|switch) (?:from|off))\b/i;
const HEDGE =
  /\b(?:for now|for the time being|yet|until|at this (?:time|point|stage)|initially|if|unless|might|could|would)\b/i;
const MOST_SENTENCES = 40;
const LONGEST_PHRASE = 14;

/** What a record forbids or replaces in a plain sentence, whether or not it lists it. */
export function forbiddenInProse(decision: Decision): Objection[] {
  const { title, chosen, constraints, body } = decision;
  const decided = sentencesOf(body, DECIDING);
  // A document's constraints are what drove the choice, not what follows from it.
  const stated = [chosen, ...(body === '' ? constraints : [])].flatMap((text) => sentencesOf(text));
  const texts = new Set([plainText(title), ...[...stated, ...decided].map(({ text }) => text)]);
  return [...texts]
    .slice(0, MOST_SENTENCES)
    .flatMap((text) => objectionsIn(text, forceOf(decision)));
}

function objectionsIn(sentence: string, fullForce: Force): Objection[] {
  // A reason describes the options; only the ruling before it forbids one.
  const [ruling = ''] = sentence.split(/\b(?:because|since|so that|as it|as they|which)\b/i);
  const denial = DENIAL.exec(ruling);
  if (!denial && !REPLACEMENT.test(ruling)) return [];
  const force = HEDGE.test(ruling) ? 'advisory' : fullForce;
  const about = denial ? ruling.slice(0, denial.index).replace(/^.*(?:[,:]|\bwe\b.*)/i, '') : '';
  return turnedDown(readStatement(ruling)).map((option) => ({
    kind: 'prose',
    option,
    why: sentence,
    force,
    about,
  }));
}

function turnedDown(mentions: Mention[]): string[] {
  const runs: string[][] = [[]];
  for (const { text, stance } of mentions) {
    if (stance === 'against') runs.at(-1)?.push(text);
    else runs.push([]);
  }
  // "Will not be cached" and "will not need a lock" foretell; they forbid nothing.
  const forbids = ([first]: string[]): boolean =>
    first !== undefined && !/^(be|need|have)$/i.test(first);
  return runs.filter(forbids).map((run) => run.slice(0, LONGEST_PHRASE).join(' '));
}
