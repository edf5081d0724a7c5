import {
  type Decision,
  type Force,
  forceOf,
  isInForce,
  rejectsItsSubject,
} from '../../domain/decision.js';
import { forbiddenInProse } from './prose.js';

/** Something that a record stands against. */
export interface Objection {
  /** `option`: a rejected one. `subject`: what a dead record was for. `prose`: "never do X". */
  kind: 'option' | 'subject' | 'prose' | 'rule';
  option: string;
  why: string;
  force: Force;
  /** Whom a sentence forbids it to, as "handlers" in "handlers never open a socket". */
  about?: string;
}

export function objectionsOf(decision: Decision): Objection[] {
  const options = decision.rejected.map((rejected): Objection => {
    const { option, why } = rejected;
    return { kind: 'option', option, why, force: forceOf(decision, rejected) };
  });
  if (isInForce(decision)) return [...options, ...forbiddenInProse(decision)];
  return decision.status === 'proposed' ? options : [...subjectsOf(decision), ...options];
}

function subjectsOf(decision: Decision): Objection[] {
  const force = rejectsItsSubject(decision) ? 'binding' : 'historical';
  const why = decision.ruling?.reason || decision.rationale;
  // The "decision" of a rejected document is often the rejection, so its title alone is trusted.
  const subjects = force === 'binding' ? [decision.title] : [decision.chosen || decision.title];
  return subjects.map((option) => ({ kind: 'subject', option, why, force }));
}

/** The phrases that each name an option in full: "Handlebars (Mustache)" has two. */
export function namesOf(option: string): string[] {
  const text = option.slice(0, 400).replace(/\]\([^)]*\)/g, '');
  const aliases = [...text.matchAll(/\s\((?:e\.g\.,? |like |such as )?([A-Z][^()]{1,40})\)/g)];
  const segments = text
    .replace(/\s\([^()]*\)/g, '')
    .split(/:\s|\s[-–—]\s|,? because /)
    .filter(
      (segment) =>
        !/^\W*(option|alternative|solution|proposal|approach)\W*\w{0,2}\W*$/i.test(segment),
    );
  const named = aliases
    .map(([, alias = '']) => alias)
    .filter((alias) => /^\S+((,| or|, or) \S+)*$/.test(alias));
  return [...segments.slice(0, 2), ...named].flatMap(alternatives);
}

function alternatives(phrase: string): string[] {
  const items = phrase.split(/,? or |, | \/ /);
  const short = items.every((item) => item.trim().split(' ').length <= 2);
  return short ? items : [phrase];
}
