import type { Rule } from '../domain/rule.js';
import { javaPackages, pythonModules } from './packages/import-names.js';
import { lastWord, rarest, wordsOf } from './words.js';

/** A FORBID_IMPORT value without what an import may leave out or spell otherwise. */
export function moduleOf(value: string): string {
  return value
    .replace(/^(?:\.?\/|node:)/, '')
    .replace(/(?:[./]|::)\*{1,2}$|\/$/, '')
    .replace(/(?<=\/[^/]{1,255})\.(?:[cm]?[jt]sx?|py|rs|java|vue|svelte)$/, '')
    .replace(/(?<=\/[^/]{1,255})\/(?:index|__init__|mod)$/, '');
}

/** Words of which a file must hold one to break `rule`, or null if there is no telling. */
export function telltales({ kind, value }: Rule): string[] | null {
  if (kind === 'FORBID_DEPENDENCY') return packageTelltales(value);
  if (kind === 'FORBID_IMPORT') return allKnown([lastWord(moduleOf(value))]);
  return kind === 'FORBID_LITERAL' ? allKnown([rarest(wordsOf(value))]) : null;
}

export function packageTelltales(name: string): string[] | null {
  if (name.endsWith('*')) return allKnown([lastWord(name)]);
  return allKnown([name, ...pythonModules(name), ...javaPackages(name)].map(lastWord));
}

function allKnown(words: (string | undefined)[]): string[] | null {
  return words.every((word) => word !== undefined) ? [...new Set(words)] : null;
}
