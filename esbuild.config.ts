import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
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

/**
 * esbuild can split only ES modules, but Node loads CommonJS faster. So this splits the code first,
 * and then converts each chunk.
 */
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
  // esbuild would wrap each export in two getters, to keep the binding live. That is not needed,
  // because no chunk reassigns an export.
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

/**
 * Builds the script and styles of an exported site. The script is not an ES module, because a page
 * that is opened from a file cannot load modules.
 */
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
 * Builds what a site with diagrams also gets. Mermaid's own bundle is copied as it is, under its
 * licence, since a site is published without the other notices.
 */
async function buildMermaid(): Promise<Metafile> {
  const { metafile } = await build({
    entryPoints: [
      { in: 'lib/site/browser/mermaid/frame.ts', out: 'frame' },
      { in: 'lib/site/browser/mermaid/frame.html', out: 'frame' },
      { in: require.resolve('@mermaid-js/tiny'), out: 'mermaid' },
    ],
    outdir: 'dist/mermaid',
    metafile: true,
    format: 'iife',
    loader: { '.html': 'copy', '.tiny.js': 'copy' },
    logLevel: 'warning',
  });
  const licence = readFileSync(require.resolve('@mermaid-js/tiny/LICENSE'), 'utf8');
  appendFileSync('dist/mermaid/mermaid.js', `/*! Mermaid\n\n${licence}*/\n`);
  return metafile;
}

/**
 * Copies a language pack into dist/, with its binary for every platform. As a dependency, the pack
 * would also bring its C source, and an install script that some package managers refuse.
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

/**
 * Saves bytecode ahead of time, which only speeds up the first runs in a checkout. The saved files
 * are not packed, since any run saves the bytecode that it lacks.
 */
function saveBytecode(): void {
  // This runs in a separate Node process, because bytecode is keyed by Node's flags, and tsx adds
  // flags.
  const script = `const { compile } = require('./bin/load-chunk.cjs');
    for (const chunk of JSON.parse(fs.readFileSync(0))) compile(chunk);`;
  const chunks = glob.sync('dist/{cli,hook}/*.cjs', { absolute: true });
  execFileSync(process.execPath, ['-e', script], { input: JSON.stringify(chunks) });
}

/**
 * Returns the build's id. Caches are keyed by this id, so that no release reads data that another
 * release derived.
 */
function digestOfSource(): string {
  const hash = createHash('sha256');
  // The lock file is included because a new release of a package, such as the stemmer, can derive
  // different data from the same source.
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
  buildMermaid(),
  ...LANGUAGES.flatMap(({ pack }) => (pack ? buildGrammar(pack) : [])),
]);
save('dist/THIRD-PARTY-NOTICES.txt', noticesOf(metafiles));
saveBytecode();
