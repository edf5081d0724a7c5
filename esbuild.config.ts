import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { type BuildOptions, build, type Metafile, type Plugin, transform } from 'esbuild';
import glob from 'fast-glob';

const TUI_BUNDLE = '../tui/main.mjs';

const shared: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  format: 'esm',
  minify: true,
  // Parsers are native addons, which stay in node_modules.
  external: ['@ast-grep/*'],
  // jsonc-parser's CommonJS build hides its requires from the bundler.
  mainFields: ['module', 'main'],
  define: { 'process.env.NODE_ENV': '"production"', BUILD_ID: JSON.stringify(digestOfSource()) },
  logLevel: 'warning',
};

/** ink needs top-level await, so the review screen is the one bundle that stays an ES module. */
const separateTui: Plugin = {
  name: 'separate-tui',
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/tui\/main\.js$/ }, () => ({ path: TUI_BUNDLE, external: true })),
};

const withoutDevtools: Plugin = {
  name: 'without-devtools',
  setup: ({ onResolve, onLoad }) => {
    onResolve({ filter: /^react-devtools-core$/ }, ({ path }) => ({ path, namespace: 'empty' }));
    onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: 'export default {};' }));
  },
};

/** The MCP SDK builds an ajv at start-up, to check replies to elicitation. We never elicit. */
const withoutAjv: Plugin = {
  name: 'without-ajv',
  setup: ({ onLoad }) =>
    onLoad({ filter: /validation[\\/]ajv-provider\.js$/ }, () => ({
      contents: 'export class AjvJsonSchemaValidator {}',
    })),
};

/**
 * esbuild makes a chunk for each set of lazy imports that shares a module, which cuts what the
 * entry needs at once into dozens of files. If every lazy import reaches the entry, that is one set.
 */
function inOneChunk(entry: string): Plugin {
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

/** esbuild splits only ES modules, and Node loads CommonJS faster: split first, then convert. */
async function buildCommonJs(name: string): Promise<void> {
  const { outputFiles, metafile } = await build({
    ...shared,
    entryPoints: [`lib/${name}/main.ts`],
    outdir: `dist/${name}`,
    outExtension: { '.js': '.cjs' },
    splitting: true,
    write: false,
    metafile: true,
    plugins: name === 'hook' ? [inOneChunk('lib/hook/main.ts')] : [withoutAjv, separateTui],
  });
  for (const { path, text } of outputFiles) save(path, await toCommonJs(text));
  save(`dist/${name}.meta.json`, JSON.stringify(metafile));
  if (name === 'hook') precompile(metafile, 'lib/hook/main.ts', 'dist/hook/main.cjs');
}

async function toCommonJs(chunk: string): Promise<string> {
  const lazyImport = /\bimport\(("(?:\.\/[\w.-]+\.cjs|node:[\w/]+)")\)/g;
  // esbuild would copy all of a built-in module's members for each file that imports it.
  const builtIn = /\bimport ([\w$]+) from("node:[\w/]+")/g;
  const { code } = await transform(
    chunk
      .replace(lazyImport, 'Promise.resolve().then(()=>require($1))')
      .replace(builtIn, 'var $1=require($2)'),
    {
      format: 'cjs',
      minify: true,
      banner: '"use strict";',
      define: { 'import.meta.url': 'importMetaUrl' },
      logOverride: { 'empty-import-meta': 'silent' },
    },
  );
  const url = 'const importMetaUrl=require("node:url").pathToFileURL(__filename).href;';
  return code.includes('importMetaUrl') ? code.replace(';', `;${url}`) : code;
}

/**
 * Compiling is about a third of what a hook adds to Node's start-up. So the bytecode of the chunk
 * that holds `source` is saved, and `entry` loads that. Any other Node compiles as usual.
 */
function precompile({ outputs }: Metafile, source: string, entry: string): void {
  const chunk = Object.keys(outputs).find((path) => outputs[path]?.inputs[source]) ?? '';
  const code = `(function(module,exports,require){${readFileSync(chunk, 'utf8')}\n})`;
  // V8 takes bytecode only under the flags that it was saved with, so the flag is put back first.
  setFlagsFromString('--no-lazy');
  const script = new Script(code);
  setFlagsFromString('--lazy');
  const node = `${process.version}-${process.platform}-${process.arch}`;
  writeFileSync(`${chunk}.${node}`, script.createCachedData());
  const preload = `{
    const fs = require('node:fs');
    const filename = require('node:path').join(__dirname, '${basename(chunk)}');
    const bytecode = filename + '.' + [process.version, process.platform, process.arch].join('-');
    if (fs.existsSync(bytecode)) {
      const code = '(function(module,exports,require){' + fs.readFileSync(filename, 'utf8') + '\\n})';
      const options = { filename, cachedData: fs.readFileSync(bytecode) };
      const chunk = Object.assign(new module.constructor(filename), { filename, loaded: true });
      new (require('node:vm').Script)(code, options).runInThisContext()(chunk, chunk.exports, require);
      require.cache[filename] = chunk;
    }
  }`;
  save(entry, readFileSync(entry, 'utf8').replace(';', `;${preload}`));
}

async function buildTui(): Promise<void> {
  await build({
    ...shared,
    entryPoints: { main: 'lib/tui/main.ts', worker: 'lib/tui/background/worker.ts' },
    outdir: 'dist/tui',
    outExtension: { '.js': '.mjs' },
    splitting: true,
    banner: {
      js: 'import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);',
    },
    plugins: [withoutDevtools],
  });
}

/** Caches are keyed by it, so that no release reads what another one derived. */
function digestOfSource(): string {
  const hash = createHash('sha256');
  for (const file of glob.sync('lib/**').sort()) hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 12);
}

function save(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

rmSync('dist', { recursive: true, force: true });
await Promise.all([buildCommonJs('hook'), buildCommonJs('cli'), buildTui()]);
