import { findIntroducedText } from '../engine/introduced.js';
import type { Extent } from '../syntax/nodes.js';
import { pickRarestWord, splitKeyWords } from '../words.js';
import type { Directive } from './directive.js';

export const forbidLiteral: Directive = {
  fields: ['in: code'],
  readValue: (given) => given,
  listTriggerWords: (value) => pickRarestWord(splitKeyWords(value)),
  findUncheckedExtension: null,
  async buildWitnesses(rule, path) {
    const { buildLiteralWitnesses } = await import('../proof/witnesses.js');
    return buildLiteralWitnesses(rule, path);
  },
  findOffences: (applied) =>
    findIntroducedText(applied, (text) => findLiteral(applied.rule.value, text)),
};

function findLiteral(literal: string, text: string): Extent[] {
  const matches: Extent[] = [];
  for (let start = text.indexOf(literal); start >= 0; ) {
    const end = start + literal.length;
    const isWhole =
      !isJoinedToWord(literal.at(0), text[start - 1]) && !isJoinedToWord(literal.at(-1), text[end]);
    if (isWhole) matches.push([start, end]);
    start = text.indexOf(literal, isWhole ? end : start + 1);
  }
  return matches;
}

function isJoinedToWord(edge = '', neighbour = ''): boolean {
  return isWordCharacter(edge) && (neighbour === '-' || isWordCharacter(neighbour));
}

// Only characters that have two cases count as letters, because scripts without case also put no
// spaces between words.
function isWordCharacter(character: string): boolean {
  return /\w/.test(character) || character.toLowerCase() !== character.toUpperCase();
}
