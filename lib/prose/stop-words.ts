const ENGLISH = `a about above across after again all along alongside also am among an and any anyone anything are aren as at be
because been before being below beside between both but by can cannot could couldn did didn do does doesn
doing don done during each eg either else etc ever every few for from further had has have having he
her here hers him his how however i ie if in into is isn it its itself just let ll may me might more
most much must my neither no nor not now of off on once only onto or other our ours out over per
please re s same shall she should shouldn so some something such t than that the their theirs them
then there these they this those though through thus to too under until up upon us use used uses
using ve very via want was wasn we were what when where whether which while who whom whose why will
with within without won would yet you your yours`;

// These lists have only words that mean nothing in English or in code, since one set serves every
// language.
const FRENCH =
  'au aux avec ce ces cette dans de du est et la le les nous pour que qui sont sur une';
const GERMAN =
  'auf aus bei das dem den der ein eine einen fur im ist nicht oder sind und von wir zu';
const SPANISH = 'como con el en las los para por se una';

let words: Set<string> | undefined;

/** `word` must be in lower case, without accents. */
export function isStopWord(word: string): boolean {
  words ??= new Set([ENGLISH, FRENCH, GERMAN, SPANISH].join(' ').split(/\s/));
  return words.has(word);
}
