// Many packages are named by a plain word. Finding that word in a topic does not prove that the
// package is meant: "add debug logging" has nothing to do with the package `debug`.
import type { Decision } from '../domain/decision.js';
import type { Mention } from '../prose/stance.js';
import { measureFit } from './match.js';
import { isSignificant, type Topic } from './terms.js';
import { THRESHOLDS } from './thresholds.js';

const PACKAGE_WORD = /^(package|library|lib|module|dependency|crate|gem)$/;
const INSTALLING_WORD = /^(install|import|importing|require)$/;
const ADOPTING_WORD = /^(use|using|adopt|with|via)$/;
const ADDING_WORD = /^(add|adding|to)$/;

/** Names of packages that a task is as likely to use in their everyday sense. */
const EVERYDAY = `archive arrow async black bootstrap buffer bytes cache chalk click clone color colors
config context cookie copy cron crypto date debug diff email error errors events express fetch flag
form glob got history http image json link lint log logger logging marked mock moment next open path
pattern process progress prompt query queue random react redirect regex request requests resolve
retry rich router schedule send serve sharp signal sort stream string table tar template test testing
time timeout tracing type types underscore url util uuid validator watch yaml zip`;

export function hasEverydaySense(text: string): boolean {
  return EVERYDAY.split(/\s/).includes(text.toLowerCase());
}

/**
 * True if a word of the topic surely names a package. A plain word must stand alone, right after a
 * word that adopts it. An everyday word also needs the rest of the topic to be on the record's subject.
 */
export function isUsedAsName(word: Mention, { words, terms }: Topic, decision: Decision): boolean {
  const clause = words.filter((other) => other.clause === word.clause);
  const at = clause.indexOf(word);
  const [before = '', after = ''] = [at - 1, at + 1].map((n) => clause[n]?.text.toLowerCase());
  const isSpeltAsName = !/^[A-Z]?[a-z]+$/.test(word.text) || (at > 0 && /^[A-Z]/.test(word.text));
  if (isSpeltAsName || /^[`@]|\//.test(word.source.text) || words.length === 1) return true;
  if (PACKAGE_WORD.test(before) || PACKAGE_WORD.test(after)) return true;
  const others = terms.filter((term) => term.word !== word && isSignificant(term));
  if (others.some((term) => term.word === clause[at + 1])) return false;
  if (INSTALLING_WORD.test(before)) return true;
  // The words of a cue, such as "switch to", are not among the topic's words.
  const isAdopted = ADOPTING_WORD.test(before) || (at === 0 && word.cue !== null);
  if (others.length === 0 || !hasEverydaySense(word.text))
    return isAdopted || ADDING_WORD.test(before);
  return isAdopted && others.some((term) => measureFit(term, decision) >= THRESHOLDS.onSubject);
}
