import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, relative, resolve } from 'node:path';
import type { Plugin } from 'esbuild';
import { SYNTAX } from './lib/cli/syntax.js';

export const TUI_BUNDLE = '../tui/main.mjs';

/** ink needs top-level await, so the review screen is the one bundle that stays an ES module. */
export const separateTui: Plugin = {
  name: 'separate-tui',
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/tui\/main\.js$/ }, () => ({ path: TUI_BUNDLE, external: true })),
};

/**
 * Node finds the named exports of a CommonJS package, but the chunk that esbuild makes for an
 * `import()` of such a package exports only `default`. So this plugin sends each such import
 * through a module that exports the names that Node would find. Each importer gets its own module,
 * which lets a spec check that every one of these imports has run.
 */
export const namesAsInNode: Plugin = {
  name: 'names-as-in-node',
  setup: ({ onResolve, onLoad }) => {
    onResolve({ filter: /^[^.]/ }, ({ kind, path, importer }) => {
      const from = relative('.', importer).replaceAll('\\', '/');
      if (kind !== 'dynamic-import' || isBuiltin(path) || !from.startsWith('lib/'))
        return undefined;
      return { path, suffix: `?${from}`, namespace: 'package' };
    });
    onLoad({ filter: /./, namespace: 'package' }, async ({ path }) => {
      const names = Object.keys(await import(path)).map(
        (name, at) => `const { "${name}": $${at} } = all; export { $${at} as "${name}" };`,
      );
      return { contents: `import * as all from "${path}"; ${names.join('')}`, resolveDir: '.' };
    });
  },
};

/**
 * Replaces lib/cli/syntax.ts with its computed value. The hook needs the CLI's table of commands,
 * but none of the code that the table is made from.
 */
export const syntaxAsValue: Plugin = {
  name: 'syntax-as-value',
  setup: ({ onLoad }) =>
    onLoad({ filter: /lib[\\/]cli[\\/]syntax\.ts$/, namespace: 'file' }, () => ({
      contents: `export const SYNTAX = ${JSON.stringify(SYNTAX)};`,
    })),
};

/**
 * The browser bundle uses parts of files whose other parts need Node. This marks Node's modules as
 * free of side effects, so that their imports are dropped along with the unused parts.
 */
export const withoutNode: Plugin = {
  name: 'without-node',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^node:/ }, () => ({ external: true, sideEffects: false })),
};

/**
 * esbuild makes a chunk for each set of lazy imports that share a module, which cuts the code that
 * the entry needs at start-up into dozens of files. This plugin makes every lazy import also import
 * the entry, so that all of that code falls into one set, and so into one chunk.
 */
export function inOneChunk(entry: string): Plugin {
  return {
    name: 'in-one-chunk',
    setup: ({ onResolve, onLoad }) => {
      onResolve({ filter: /^\./ }, ({ kind, path, resolveDir, importer }) => {
        if (kind !== 'dynamic-import' || importer.includes('node_modules')) return undefined;
        return { path: relative('.', resolve(resolveDir, path)), namespace: 'lazy' };
      });
      onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
        contents: `import "./${entry}"; export * from ${JSON.stringify(`./${path}`)};`,
        resolveDir: '.',
      }));
    },
  };
}

/**
 * Removes yargs's code for laying out help, which takes as long to set up as Node takes to start.
 * lib/cli lays out help itself.
 */
export const leanYargs: Plugin = {
  name: 'lean-yargs',
  setup: ({ onLoad }) =>
    onLoad({ filter: /yargs[\\/]lib[\\/]platform-shims[\\/]esm\.mjs$/ }, ({ path }) =>
      edited(path, [
        [/import cliui .*/, 'const cliui = undefined'],
        [/import stringWidth .*/, 'const stringWidth = (text) => text.length'],
      ]),
    ),
};

/**
 * Makes isomorphic-git use node:zlib, and skip web streams and WebCrypto. It would otherwise load
 * web streams, fetch and WebCrypto, or else deflate in JavaScript, which takes as long as starting
 * Node.
 */
export const leanIsomorphicGit: Plugin = {
  name: 'lean-isomorphic-git',
  setup: ({ onLoad }) =>
    onLoad({ filter: /isomorphic-git[\\/]index\.cjs$/ }, ({ path }) =>
      edited(resolve(dirname(path), 'index.js'), [
        [
          /import pako .*/,
          'import { deflateSync } from "node:zlib"; const pako = { deflate: deflateSync };',
        ],
        [/let supportsCompressionStream = null/, 'let supportsCompressionStream = false'],
        [/let supportsSubtleSHA1 = null/, 'let supportsSubtleSHA1 = false'],
      ]),
    ),
};

/**
 * Returns the file's text with the edits applied. If a new version of the package no longer matches
 * an edit, the build fails.
 */
function edited(path: string, edits: [RegExp, string][]): { contents: string } {
  let contents = readFileSync(path, 'utf8');
  for (const [pattern, replacement] of edits) {
    if (!pattern.test(contents)) throw new Error(`${path} no longer has ${pattern}.`);
    contents = contents.replace(pattern, replacement);
  }
  return { contents };
}
