import type { RE2JS } from 're2js';
import { getErrorMessage, UserError } from '../../domain/errors.js';
import { excerpt } from '../../prose/text.js';
import { findIntroducedText } from '../engine/introduced.js';
import type { Extent } from '../syntax/nodes.js';
import type { Directive } from './directive.js';

const MAX_LENGTH = 4096;
const TOKEN = /\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\{[\d,]+\}|./gs;

const compiled = new Map<string, RE2JS>();

export const forbidPattern: Directive = {
  fields: ['in: code'],
  async readValue(given) {
    await compilePattern(given);
    return given;
  },
  listTriggerWords: () => null,
  findUncheckedExtension: null,
  async buildWitnesses(rule, path) {
    const { buildPatternWitnesses } = await import('../proof/witnesses.js');
    return buildPatternWitnesses(rule, path, await compilePattern(rule.value));
  },
  findOffences: (applied) =>
    findIntroducedText(applied, (text) => findPattern(applied.rule.value, text)),
};

/**
 * Compiles with RE2, which runs in time linear in the text. By default, `^` and `$` match at the
 * ends of a line.
 */
export async function compilePattern(pattern: string, { isMultiline = true } = {}): Promise<RE2JS> {
  const { RE2JS } = await import('re2js');
  try {
    if (pattern.length > MAX_LENGTH) throw new Error(`it is over ${MAX_LENGTH} characters`);
    const key = `${isMultiline} ${pattern}`;
    const regex = compiled.get(key) ?? RE2JS.compile(pattern, isMultiline ? RE2JS.MULTILINE : 0);
    compiled.set(key, regex);
    return regex;
  } catch (error) {
    const cause = excerpt(getErrorMessage(error), 120);
    throw new UserError('bad-rule', `The pattern "${excerpt(pattern, 60)}" is refused: ${cause}.`, {
      hint: 'Patterns use RE2 syntax, which has no lookaround and no backreferences.',
    });
  }
}

/** Returns the extent of each match, up to `limit` matches. */
export async function findPattern(
  pattern: string,
  text: string,
  limit = Infinity,
): Promise<Extent[]> {
  if (!new RegExp(findRequiredWord(pattern), 'iu').test(text)) return [];
  const matcher = (await compilePattern(pattern)).matcher(text);
  const matches: Extent[] = [];
  while (matches.length < limit && matcher.find()) matches.push([matcher.start(), matcher.end()]);
  return matches;
}

/**
 * Returns a run of letters that every match contains, or ''. Most files lack the run, and so need
 * no regex engine.
 */
function findRequiredWord(pattern: string): string {
  if (/\\[QpPx\d]/.test(pattern)) return '';
  let depth = 0;
  let outline = '';
  for (const token of pattern.match(TOKEN) ?? []) {
    if (token === '(') depth++;
    if (depth === 0 && token === '|') return '';
    if (/^[*?{]/.test(token)) outline = outline.replace(/\w ?$/, ' ');
    if (depth === 0 && /^\w$/.test(token)) outline += token;
    else if (!outline.endsWith(' ')) outline += ' ';
    if (token === ')') depth--;
  }
  return outline.split(' ').reduce((a, b) => (b.length > a.length ? b : a));
}
