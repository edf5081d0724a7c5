import type { Rule } from '../../domain/rule.js';
import { isProse } from '../syntax/language.js';
import type { Hit } from './introduced.js';
import type { Snapshot } from './snapshot.js';

/** Where a file breaks a FORBID_LITERAL or a FORBID_PATTERN. */
export async function textHits(rule: Rule, file: Snapshot): Promise<Hit[]> {
  if (rule.in === 'code' && isProse(file.path)) return [];
  const anywhere = await startsIn(rule, file.text);
  const needsParser = rule.in === 'code' && anywhere.length > 0;
  const starts = needsParser ? await startsIn(rule, await file.code()) : anywhere;
  return starts.map((start) => {
    const place = file.lineAt(start);
    return { ...place, key: '', context: place.text };
  });
}

async function startsIn({ kind, value }: Rule, text: string): Promise<number[]> {
  if (kind === 'FORBID_LITERAL') return findLiteral(value, text);
  const { findPattern } = await import('../pattern.js');
  return findPattern(value, text);
}

function findLiteral(literal: string, text: string): number[] {
  const starts: number[] = [];
  for (let start = text.indexOf(literal); start >= 0; ) {
    const end = start + literal.length;
    const isWhole = !joins(literal.at(0), text[start - 1]) && !joins(literal.at(-1), text[end]);
    if (isWhole) starts.push(start);
    start = text.indexOf(literal, isWhole ? end : start + 1);
  }
  return starts;
}

function joins(edge = '', neighbour = ''): boolean {
  return isWordCharacter(edge) && (neighbour === '-' || isWordCharacter(neighbour));
}

// A letter is what has two cases: scripts without case also write no spaces between words.
function isWordCharacter(character: string): boolean {
  return /\w/.test(character) || character.toLowerCase() !== character.toUpperCase();
}
