import {
  type Decision,
  type Fate,
  type Force,
  getForce,
  getOptionFate,
  isInForce,
  isLive,
  rejectsItsSubject,
} from '../domain/decision.js';
import { toPlainText } from '../prose/inline.js';
import { listDocumentSentences } from '../prose/passages.js';
import { findProhibitions } from '../prose/refusal.js';
import { isVendor } from '../search/vocabulary/vendors.js';

/** Something that a record is against. */
export interface Objection {
  /**
   * `option`: a listed option. `subject`: what a rejected or retired record proposed. `prose`: a
   * sentence such as "never do X".
   */
  kind: 'option' | 'subject' | 'prose' | 'rule';
  option: string;
  why: string;
  force: Force;
  /** `considered` means that the option is listed, and may not have lost. */
  fate: Fate;
  /** Who or what a sentence's prohibition applies to. */
  subject?: string;
}

const DECISION_HEADING =
  /^\W{0,4}(?:[\d.]+ )?(?:the |our |final )?(?:decisions?|decision outcome|outcome|resolution|constraints)\W{0,4}$/i;
const LABEL =
  /^\W*(?:rejected|(?:option|alternative|solution|proposal|approach|adr|rfc|kep)\W{0,3}(?:\d{1,6}|[a-z])?)\W*$/i;
const ALIAS =
  /\s\((?:e\.g\.,? |like |such as )?([A-Z][^\s()]{1,40}(?:(?:,| or| \/) [A-Z][^\s()]{1,40}){0,4})\)/g;
const MAX_SENTENCES = 40;
const MAX_NAME_LENGTH = 400;

/** Returns a record's listed options and, if it was rejected or retired, its own subject. */
export function findListedObjections(decision: Decision): Objection[] {
  const options = decision.rejected.map((rejected): Objection => {
    const { option, why } = rejected;
    return {
      kind: 'option',
      option,
      why,
      force: getForce(decision, rejected),
      fate: getOptionFate(rejected),
    };
  });
  if (isLive(decision)) return options;
  const turnedDown = rejectsItsSubject(decision);
  const force = turnedDown ? getForce({ ...decision, status: 'accepted' }) : 'historical';
  const why = decision.ruling?.reason || decision.rationale;
  // The "decision" of a rejected document often states the rejection, so only its title is used.
  const option = turnedDown ? decision.title : decision.chosen || decision.title;
  return [{ kind: 'subject', option, why, force, fate: 'rejected' }, ...options];
}

/**
 * Returns what a record in force forbids or replaces in a plain sentence, whether or not that is a
 * listed option.
 */
export function findStatedObjections(decision: Decision): Objection[] {
  if (!isInForce(decision)) return [];
  return [toPlainText(decision.title), ...listDecidingSentences(decision)].flatMap((why) =>
    findProhibitions(why).map(({ name, hedged, subject }): Objection => {
      const force = hedged ? 'advisory' : getForce(decision);
      return {
        kind: 'prose',
        option: name,
        why,
        force,
        fate: hedged ? 'deferred' : 'rejected',
        subject,
      };
    }),
  );
}

/** Returns the sentences of a record's choice, and of its document's Decision section. */
export function listDecidingSentences({ chosen, constraints, body, source }: Decision): string[] {
  const decided = listDocumentSentences(body, source?.path).filter(({ trail }) =>
    DECISION_HEADING.test(trail.at(-1) ?? ''),
  );
  // Constraints are used only if the record has no document. In a document they are what drove the
  // choice, not what follows from it.
  const stated = [chosen, ...(body === '' ? constraints : [])].flatMap((text) =>
    listDocumentSentences(text),
  );
  return [...new Set([...stated, ...decided].map(({ text }) => text))].slice(0, MAX_SENTENCES);
}

/** Returns the phrases that each name an option in full. "Handlebars (Mustache)" has two. */
export function listOptionNames(option: string): string[] {
  const text = option.slice(0, MAX_NAME_LENGTH).replace(/\]\([^()]*\)/g, '');
  const segments = text
    .replace(/\s\([^()]*\)/g, '')
    .replace(/,? (?:because|since|so that|rather than|instead of) .*/, '')
    .split(/:\s|\s[-–—]\s/)
    .filter((segment) => !LABEL.test(segment));
  const aliases = [...text.matchAll(ALIAS)].flatMap(([, alias = '']) => splitShortList(alias));
  return [...segments.slice(0, 2).flatMap(splitShortList).map(stripVendor), ...aliases];
}

function splitShortList(phrase: string): string[] {
  const items = phrase.split(/,? or |, | \/ /);
  return items.every((item) => item.trim().split(' ').length <= 2) ? items : [phrase];
}

function stripVendor(name: string): string {
  const [, vendor = '', product = ''] = /^(?:[Uu]se )?(\S+) ([A-Z]\S*)$/.exec(name) ?? [];
  return isVendor(vendor) ? product : name;
}
