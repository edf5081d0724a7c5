import { csharp } from './languages/csharp.js';
import { go } from './languages/go.js';
import { java } from './languages/java.js';
import { javascript } from './languages/javascript.js';
import { kotlin } from './languages/kotlin.js';
import type { SourceLanguage } from './languages/language.js';
import { notebook } from './languages/notebook.js';
import { php } from './languages/php.js';
import { python } from './languages/python.js';
import { ruby } from './languages/ruby.js';
import { rust } from './languages/rust.js';
import { swift } from './languages/swift.js';

export const LANGUAGES: SourceLanguage[] = [
  javascript,
  python,
  notebook,
  go,
  rust,
  java,
  kotlin,
  csharp,
  php,
  ruby,
  swift,
];

// Source files that may hold imports. If no language above reads such a file, it is reported as not
// checked.
const SOURCE =
  /\.(?:c|cc|cpp|cxx|h|hpp|fs|vb|m|mm|scala|groovy|clj|pl|lua|r|jl|dart|ex|exs|erl|hs|ml|zig|fsx|sc|cljs|cljc|pm|nim|cr|elm|sol|pyx|coffee|hh|cu|gleam)$/i;

// Pages and style sheets, in which only a line that looks like an import is reported.
const EMBEDDING = /\.(?:html?|erb|ejs|hbs|jsp|twig|css|s[ac]ss|less|styl)$/i;

/**
 * Returns the language of a file whose imports can be read. A script with no extension names its
 * language in its `#!` line.
 */
export function detectLanguage(path: string, text = ''): SourceLanguage | undefined {
  const named = LANGUAGES.find(({ files }) => files.test(path));
  if (named || !text.startsWith('#!')) return named;
  const programs = LANGUAGES.flatMap(({ interpreters }) => interpreters).join('|');
  const [, program = ''] = new RegExp(`^#!.*\\b(${programs})`).exec(text.slice(0, 200)) ?? [];
  return LANGUAGES.find(({ interpreters }) => interpreters.includes(program));
}

/** Returns the extension of a source file, or of a glob, whose language has no parser here. */
export function findUnparsedExtension(path: string): string | undefined {
  return detectLanguage(path) ? undefined : SOURCE.exec(path)?.[0];
}

export function findEmbeddingExtension(path: string): string | undefined {
  return EMBEDDING.exec(path)?.[0];
}

/**
 * Returns the module that a rule's value names, without the parts that an import may omit or spell
 * differently, and whether the value names a file.
 */
export function parseModuleName(value: string): { module: string; isFile: boolean } {
  const module = value.replace(/^(?:\.?\/|node:|\\)/, '').replace(/(?:[./\\]|::)\*{1,2}$|\/$/, '');
  // In chart.js and @scope/chart.js the ending is part of a package's name.
  const mayBeFile = value.includes('/') && !/^@[^/]+\/[^/]+$/.test(module);
  const all = LANGUAGES.map((language) => language.omittedInImports);
  const own = mayBeFile ? all.find(({ extension }) => extension?.test(module)) : undefined;
  const file = own?.extension ? module.replace(own.extension, '') : module;
  const [, folder = '', name] = /^(.+)\/(\w+)$/s.exec(file) ?? [];
  const mayBeIndex = own !== undefined || folder.includes('/');
  const isIndex = mayBeIndex && (own ? [own] : all).some(({ index }) => index === name);
  return { module: isIndex ? folder : file, isFile: isIndex || own !== undefined };
}
