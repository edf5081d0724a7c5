import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { type BuildOptions, build, type Metafile, type Plugin, transform } from 'esbuild';
import glob from 'fast-glob';
import { noticesOf } from './esbuild.notices.js';
import {
  inOneChunk,
  leanIsomorphicGit,
  leanYargs,
  namesAsInNode,
  separateTui,
  syntaxAsValue,
  TUI_BUNDLE,
  withoutNode,
} from './esbuild.plugins.js';
import { LANGUAGES } from './lib/rules/languages.js';

const require = createRequire(import.meta.url);

const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  format: 'esm',
  minify: true,
  splitting: true,
  metafile: true,
  // The parser is a native addon, which stays in node_modules.
  external: ['@ast-grep/*'],
  // jsonc-parser's CommonJS build hides its requires from the bundler.
  mainFields: ['module', 'main'],
  define: { 'process.env.NODE_ENV': '"production"', BUILD_ID: JSON.stringify(digestOfSource()) },
  logLevel: 'warning',
} satisfies BuildOptions;

/** esbuild splits only ES modules, and Node loads CommonJS faster: split first, then convert. */
async function buildCommonJs(name: string, plugins: Plugin[]): Promise<Metafile> {
  const { outputFiles, metafile } = await build({
    ...shared,
    entryPoints: [`lib/${name}/main.ts`],
    outdir: `dist/${name}`,
    outExtension: { '.js': '.cjs' },
    write: false,
    plugins: [namesAsInNode, leanIsomorphicGit, ...plugins],
  });
  for (const { path, text } of outputFiles) save(path, await toCommonJs(text));
  save(`dist/${name}.meta.json`, JSON.stringify(metafile));
  return metafile;
}

async function toCommonJs(chunk: string): Promise<string> {
  const lazyChunk = /\bimport\(("\.\/[\w.-]+\.cjs")\)/g;
  const lazyBuiltIn = /\bimport\(("node:[\w/]+")\)/g;
  // esbuild would copy all of a built-in module's members for each file that imports it.
  const builtIn = /\bimport ([\w$]+) from("node:[\w/]+")/g;
  // esbuild would put two getters before each export, for live bindings. No chunk reassigns an export.
  const exported = /\bexport\{([\w$, ]+)\}(?=;\n(?:\/\*[\s\S]*)?$)/;
  const asObject = (_: string, list: string): string =>
    `module.exports={${list.replace(/([\w$]+) as ([\w$]+)/g, '$2:$1')}}`;
  const { code } = await transform(
    chunk
      .replace(exported, asObject)
      .replace(lazyChunk, 'Promise.resolve().then(()=>require($1))')
      .replace(lazyBuiltIn, 'Promise.resolve({__proto__:require($1),default:require($1)})')
      .replace(builtIn, 'var $1=require($2)')
      .replaceAll(`import("${TUI_BUNDLE}")`, `importMeta.import("${TUI_BUNDLE}")`),
    {
      format: 'cjs',
      minify: true,
      banner: '"use strict";',
      define: { 'import.meta': 'importMeta' },
    },
  );
  return code;
}

async function buildTui(): Promise<Metafile> {
  const { metafile } = await build({
    ...shared,
    entryPoints: { main: 'lib/tui/main.ts', worker: 'lib/tui/background/worker.ts' },
    outdir: 'dist/tui',
    outExtension: { '.js': '.mjs' },
    banner: {
      js: 'import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);',
    },
    plugins: [namesAsInNode, leanIsomorphicGit],
    // ink loads this only for React's developer tools.
    external: [...shared.external, './devtools.js'],
  });
  save('dist/tui.meta.json', JSON.stringify(metafile));
  return metafile;
}

/** What an exported site runs. It is no module, since a page that is opened from a file loads none. */
async function buildBrowser(): Promise<Metafile> {
  const { metafile } = await build({
    entryPoints: [
      { in: 'lib/site/browser/main.ts', out: 'site' },
      { in: 'lib/site/browser/styles/site.css', out: 'site' },
      { in: 'lib/site/browser/icon.svg', out: 'icon' },
    ],
    outdir: 'dist/browser',
    bundle: true,
    minify: true,
    metafile: true,
    format: 'iife',
    target: ['chrome123', 'firefox121', 'safari17.5'],
    loader: { '.svg': 'copy' },
    logLevel: 'warning',
    plugins: [withoutNode],
  });
  return metafile;
}

/**
 * A language pack, with its binary for every platform. Installed as a package, it would bring its C
 * source too, and an install script that some package managers refuse.
 */
async function buildGrammar(pack: string): Promise<Metafile> {
  const entry = require.resolve(`@ast-grep/lang-${pack}`);
  const folder = `dist/grammars/${pack}`;
  cpSync(join(entry, '../prebuilds'), `${folder}/prebuilds`, { recursive: true });
  const { metafile } = await build({
    ...shared,
    entryPoints: [entry],
    outfile: `${folder}/index.cjs`,
    format: 'cjs',
    splitting: false,
    external: [],
  });
  return metafile;
}

/** A run saves what it lacks. This only spares a checkout's first runs, and is not packed. */
function saveBytecode(): void {
  // In a Node of its own, since bytecode is kept by Node's flags, and tsx adds some.
  const script = `const { compile } = require('./bin/load-chunk.cjs');
    for (const chunk of JSON.parse(fs.readFileSync(0))) compile(chunk);`;
  const chunks = glob.sync('dist/{cli,hook}/*.cjs', { absolute: true });
  execFileSync(process.execPath, ['-e', script], { input: JSON.stringify(chunks) });
}

/** Caches are keyed by it, so that no release reads what another one derived. */
function digestOfSource(): string {
  const hash = createHash('sha256');
  // A new release of a package, such as the stemmer, can derive something else from the same source.
  for (const file of glob.sync(['lib/**', 'package-lock.json']).sort())
    hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 12);
}

function save(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

rmSync('dist', { recursive: true, force: true });
const metafiles = await Promise.all([
  buildCommonJs('hook', [inOneChunk('lib/hook/main.ts'), syntaxAsValue]),
  buildCommonJs('cli', [leanYargs, separateTui]),
  buildTui(),
  buildBrowser(),
  ...LANGUAGES.flatMap(({ pack }) => (pack ? buildGrammar(pack) : [])),
]);
save('dist/THIRD-PARTY-NOTICES.txt', noticesOf(metafiles));
saveBytecode();
