import { introducedText } from '../engine/introduced.js';
import { keyWords, rarestWord } from '../words.js';
import type { Directive } from './directive.js';

export const forbidLiteral: Directive = {
  fields: ['in: code'],
  readValue: (given) => given,
  telltales: (value) => rarestWord(keyWords(value)),
  blindTo: null,
  async witnesses(rule, path) {
    const { literalWitnesses } = await import('../proof/witnesses.js');
    return literalWitnesses(rule, path);
  },
  offences: (applied) => introducedText(applied, (text) => findLiteral(applied.rule.value, text)),
};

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

// Only characters that have two cases count as letters, because scripts without case also put no
// spaces between words.
function isWordCharacter(character: string): boolean {
  return /\w/.test(character) || character.toLowerCase() !== character.toUpperCase();
}
