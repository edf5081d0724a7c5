import { stem } from 'porter2';
import { createMemoizer } from '../system/memoize.js';
import { isStopWord } from './stop-words.js';

/** A word, an identifier, or a run of a script that is written without spaces. */
export interface Word {
  text: string;
  /** A stem for each part: `listInvoices` has two, and a stop word has none. */
  parts: string[];
  /** The stem of the parts joined together, so that `node-fetch` matches `NodeFetch`. */
  whole: string;
  /** Every term that the word is indexed under. */
  terms: string[];
}

// These ranges are used in place of \p{L}, whose first use costs more than a whole query.
const UNSPACED = '\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc-\u9fff\uac00-\ud7a3';
const LETTER =
  'A-Za-z0-9\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02af\u0370-\u060b\u0620-\u0963\u0966-\u0dff\u10a0-\u167f\u1e00-\u1fff';
const WORD = `[${LETTER}]+(?:[-_.][${LETTER}]+){0,8}(?:\\+\\+|#(?!\\w))?|[${UNSPACED}]+`;
const MAX_TERM_LENGTH = 48;

const memoizeWord = createMemoizer<Word>(20_000);
let wordPattern: RegExp | undefined;

export function splitWords(text: string): Word[] {
  wordPattern ??= new RegExp(WORD, 'g');
  return (stripAccents(text).match(wordPattern) ?? []).map((word) => memoizeWord(word, readWord));
}

/** Returns the stems of a text in order, with identifiers split into their parts. */
export function extractStems(text: string): string[] {
  return splitWords(text).flatMap(({ parts }) => parts);
}

function stripAccents(text: string): string {
  if (!/[\u00a0-\u2000\u2070-\uffff]/.test(text)) return text;
  const bare = text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  return bare.normalize('NFC').replaceAll('ß', 'ss').replaceAll('œ', 'oe');
}

function readWord(text: string): Word {
  if (/^[A-Z]?[a-z]+$/.test(text)) return readPlainWord(text);
  const unspaced = text >= '\u0e00' && new RegExp(`^[${UNSPACED}]`).test(text);
  return unspaced ? readUnspacedWord(text) : readIdentifier(text);
}

function readPlainWord(text: string): Word {
  const lower = text.toLowerCase();
  const whole = stemPiece(lower);
  const parts = isStopWord(lower) ? [] : [whole];
  return { text, parts, whole, terms: parts };
}

// There is no dictionary to find where words end, so overlapping pairs of characters are used as
// words. Single characters are indexed too, for a query of one character.
function readUnspacedWord(text: string): Word {
  const characters = [...text];
  const pairs = characters.slice(1).map((second, index) => characters[index] + second);
  const parts = pairs.length > 0 ? pairs : characters;
  return { text, parts, whole: text, terms: [...pairs, ...characters] };
}

function readIdentifier(text: string): Word {
  const pieces = splitIdentifier(text);
  const whole = stemPiece(pieces.join(''));
  const parts = pieces.filter((piece) => !isStopWord(piece)).map(stemPiece);
  const unversioned = pieces.flatMap((piece) => /^[a-z]{3,}(?=\d+$)/.exec(piece) ?? []);
  const joined = pieces.length > 1 && !/^(eg|ie)$/.test(whole) ? [whole] : [];
  return { text, parts, whole, terms: [...new Set([...parts, ...joined, ...unversioned])] };
}

function splitIdentifier(text: string): string[] {
  if (/^\d+(\.\d+)+$/.test(text)) return [text];
  return text
    .replace(/([A-Z]{2})s(?![a-z])/g, '$1')
    .replace(/([a-z]{2}|[a-z]\d)(?=[A-Z])|([A-Z]{2})(?=[A-Z][a-z]{2})/g, '$1$2-')
    .toLowerCase()
    .split(/[-_.]/);
}

function stemPiece(piece: string): string {
  if (piece.length > MAX_TERM_LENGTH) return piece.slice(0, MAX_TERM_LENGTH);
  if (/^0+\d+$/.test(piece)) return String(Number(piece));
  return /^[a-z]+$/.test(piece) ? stem(americanise(piece)) : piece;
}

function americanise(word: string): string {
  if (!/is[eia]|our|licenc/.test(word)) return word;
  return word
    .replace(/(?<=..[^aeiourv]|or|er|ar)is(?=(e[dsr]?|ers|ing|ations?)$)/, 'iz')
    .replace(/(?<=...)our(?=(s|ed|ing|al)?$)/, 'or')
    .replace(/^licenc/, 'licens');
}

/** Returns the text in lower case, without accents. */
export function normalizeText(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower;
  return lower
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC');
}

/** Returns the words of a text in lower case, without accents. */
export function toNormalizedWords(text: string): string[] {
  return normalizeText(text).match(/[a-z0-9ß-\u1fff\u3040-\ud7ff]+/g) ?? [];
}
