import { extractStems } from './words.js';

// A log is too small to show by frequency that these words are common: only one record may say
// "add".
const COMMON = `able actually add adopt allow already always another apply approach around ask
available away back base based best better big bring case change choice choose come consider continue
create current currently decide decision define different directly done easy enable ensure even
everything everywhere exist existing fine first fix follow get give good handle happen help
implement implementation include inside instead introduce keep kind know later leave like little
look lot made make many multiple need never new next ok okay one option part pick place plain prefer
project provide put rather really reason reduce rely right run say see set several simple simply
solution someone start still support sure switch take tell thing think time today together try turn
two usage way well whenever work write wrong`;

let stems: Set<string> | undefined;

/** True for a word that says little about what a text is about. */
export function isCommon(stem: string): boolean {
  stems ??= new Set(extractStems(COMMON));
  return stems.has(stem);
}
