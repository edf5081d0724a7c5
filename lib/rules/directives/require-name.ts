import { posix } from 'node:path';
import { excerpt } from '../../prose/text.js';
import { createEarlierVersionFinder } from '../engine/lineage.js';
import { badRuleError } from '../grammar/directive.js';
import { type AppliedRule, type Directive, type Offence, toNewFileChange } from './directive.js';
import { findPattern, forbidPattern } from './forbid-pattern.js';

const STYLES = new Map([
  ['PascalCase', /^\p{Lu}[\p{L}\d]*$/u],
  ['camelCase', /^\p{Ll}[\p{L}\d]*$/u],
  ['kebab-case', /^[\p{Ll}\d]+(?:-[\p{Ll}\d]+)*$/u],
  ['snake_case', /^[\p{Ll}\d_]+$/u],
]);
const HINT = `Write ${[...STYLES.keys()].join(', ')}, or an RE2 expression for the name up to its first dot. Pick the files with include_paths.`;

export const requireName: Directive = {
  fields: ['except'],
  readValue: readStyle,
  listTriggerWords: () => null,
  findUncheckedExtension: null,
  buildWitnesses: (_, path) =>
    ['$&', '$&-Z_ é', '-Z_ é$&'].map((odd) =>
      toNewFileChange(path.replace(/[^/.]*(?=[^/]*$)/, odd)),
    ),
  findOffences: findMisnamedFiles,
};

/** An expression that no name can match would block every new file, so it is refused. */
async function readStyle(given: string): Promise<string> {
  const value = given.trim().replace(/^["'](.*)["']$/, '$1');
  const toLetters = (text: string): string => text.toLowerCase().replace(/[ _-]|\.$/g, '');
  const style = [...STYLES.keys()].find((name) => toLetters(name) === toLetters(value));
  if (style) return style;
  if (/^[\w -]*case(?:$|,? )/i.test(value))
    throw badRuleError(`"${excerpt(value, 60)}" is not a known style of name.`, HINT);
  if (/^\*|\\\.|\/|\w\.\w+$/.test(value.replace(/\[[^\]]*\]/g, '_')))
    throw badRuleError(`"${excerpt(value, 60)}" has a folder or an extension in it.`, HINT);
  return forbidPattern.readValue(value);
}

async function findMisnamedFiles(applied: AppliedRule): Promise<Offence[]> {
  const { value, except = [] } = applied.rule;
  const findEarlier = createEarlierVersionFinder(applied);
  const offences: Offence[] = [];
  for (const file of applied.files) {
    const { path, after } = file.change;
    const name = getStem(path);
    if (after === null || name === '' || file.isDocument || !(await applied.covers(path))) continue;
    if ((await findEarlier(file)).some((old) => getStem(old.path) === name)) continue;
    const fits = await Promise.all([value, ...except].map((style) => fitsStyle(name, style)));
    if (!fits.includes(true))
      offences.push({ path, line: 1, text: `(the name "${name}" is not in that style)` });
  }
  return offences;
}

function getStem(path: string): string {
  return posix.basename(path).replace(/\..*/s, '');
}

async function fitsStyle(name: string, style: string): Promise<boolean> {
  const isAnchored = /(?<![[\\])\^|(?<!\\)\$/.test(style);
  const pattern = isAnchored ? style : `^(?:${style})$`;
  // macOS may store an accent apart from its letter.
  const composed = name.normalize();
  return STYLES.get(style)?.test(composed) ?? (await findPattern(pattern, composed, 1)).length > 0;
}
