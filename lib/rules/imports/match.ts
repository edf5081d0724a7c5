import { moduleOf } from '../mentions.js';
import { javaPackages, pythonModules } from '../packages/import-names.js';
import { holdsSegments, isUnder } from '../paths.js';
import type { Language } from '../syntax/language.js';
import type { Import } from './import.js';

/** The module of `found` that FORBID_IMPORT `value` forbids, if there is one. */
export function forbiddenModule(
  value: string,
  language: Language,
  found: Import,
): string | undefined {
  const module = slashedModule(value, language);
  const direct = [...found.paths, ...found.names].find((name) => isWithin(name, module));
  if (direct !== undefined) return direct;
  const [, parent, member = ''] = /^(.+)\/(\w+)$/.exec(module) ?? [];
  if (found.wildcard?.has(member) && found.names[0] === parent) return module;
  if (parent === undefined || value.includes('/')) return undefined;
  if (language === 'rust') return found.names.find((name) => isWithin(name, `crate/${module}`));
  // A module name does not say which folder its package is in: src/app/db is `app.db` too.
  if (found.names.length > 0) return undefined;
  const path = found.paths.find((one) => holdsSegments(one, module));
  return path?.slice(`/${path}`.indexOf(`/${module}`));
}

/** True if `path` is part of the module that FORBID_IMPORT `value` names. */
export function belongsTo(value: string, language: Language, path: string): boolean {
  const module = slashedModule(value, language).replace(/^crate\//, 'src/');
  const file = path.replace(/\.\w+$/, '');
  if (isUnder(file, module)) return true;
  return !value.includes('/') && module.includes('/') && holdsSegments(file, module);
}

/** The module of `found` that comes from the package `name`, if there is one. */
export function moduleOfPackage(
  name: string,
  language: Language,
  found: Import,
): string | undefined {
  // JUnit 5 lives under the package of JUnit 4, and is another dependency.
  const isJunit5 = /^org\/junit\/(?:jupiter|platform)/.test(found.names[0] ?? '');
  if (found.builtin || (isJunit5 && /^(?:junit:)?junit$/i.test(name))) return undefined;
  const modules = PROVIDED[language](name.toLowerCase());
  return found.names.find((one) => modules.some((module) => isWithin(one.toLowerCase(), module)));
}

const PROVIDED: Record<Language, (name: string) => string[]> = {
  javascript: (name) => [name],
  python: (name) => pythonModules(name).map(slashed),
  // A path with no host is the standard library's, which is no dependency.
  go: (name) => (/^[^/]+\.[^/]+\//.test(name) ? [name] : []),
  rust: (name) => [name.replaceAll('-', '_')],
  java: (name) => javaPackages(name).map(slashed),
};

/** A final `*` stands for the rest of a name. */
export function isWithin(name: string, module: string): boolean {
  return module.endsWith('*') ? name.startsWith(module.slice(0, -1)) : isUnder(name, module);
}

function slashedModule(value: string, language: Language): string {
  const module = moduleOf(value);
  if (language === 'javascript' || language === 'go' || module.includes('/')) return module;
  return slashed(language === 'rust' ? module.replaceAll('-', '_') : module);
}

function slashed(name: string): string {
  return name.replace(/\.|::/g, '/');
}
