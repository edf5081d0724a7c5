import fs from 'node:fs';
import path from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { isPlainSource } from '../../lib/app/guard/nudge/source-files.js';
import { mayHoldChoices } from '../../lib/app/guard/nudge/watched.js';
import { bash, shop, write } from '../support/agent.js';
import { BIN, PROJECT, Sandbox } from '../support/sandbox.js';

type Chunk = { inputs: object; imports: { path: string; kind: string; external?: boolean }[] };

const META = fs.readFileSync(path.join(PROJECT, 'dist/hook.meta.json'), 'utf8');
const CHUNKS: Record<string, Chunk> = JSON.parse(META).outputs;
const SPY = `process.on('exit', () => require('node:fs').writeSync(2, JSON.stringify({
  files: Object.keys(require.cache), builtins: process.moduleLoadList })));`;

function packagesIn(chunks: string[]): string[] {
  const inputs = chunks.flatMap((chunk) => Object.keys(CHUNKS[chunk]?.inputs ?? {}));
  return inputs.filter((input) => input.includes('node_modules'));
}

test('the entry imports no package, language or manifest, and of Node only what is loaded', () => {
  const chunks = new Set(['dist/hook/main.cjs']);
  const externals = new Set<string>();
  for (const chunk of chunks) {
    const imports = (CHUNKS[chunk] as Chunk).imports.filter(
      ({ kind }) => kind !== 'dynamic-import',
    );
    for (const one of imports) (one.external ? externals : chunks).add(one.path);
  }
  assert.equal(packagesIn([...chunks]), []);
  // Node loads each of these before it runs any script.
  assert.equal([...externals].sort(), ['node:buffer', 'node:fs', 'node:path']);
  const inputs = [...chunks].flatMap((chunk) => Object.keys(CHUNKS[chunk].inputs));
  assert.equal(
    inputs.filter((input) => /^lib\/(?:rules\/(?:languages|manifests)\.ts|search\/)/.test(input)),
    [],
  );
  assert.ok(chunks.size <= 3, `${chunks.size} chunks`);
});

test('no path through the hook reaches the packages of the other front ends', () => {
  const others = /node_modules\/(?:yargs|ink|react|zod|@modelcontextprotocol)\//;
  assert.equal(
    packagesIn(Object.keys(CHUNKS)).filter((input) => others.test(input)),
    [],
  );
});

test('a warm guard that parses nothing loads no package and starts no program', () => {
  using box = new Sandbox();
  const repo = shop(box).write({ '.decide.yml': 'guard: deny\n', '../spy.cjs': SPY });
  const calls = [
    [write('app/handlers/a.py', 'SELECT'), /"deny"/],
    [write('app/handlers/a.ts', "import a from 'pg';"), /^$/],
    [bash('git decide accept 1'), /"deny"/],
  ] as const;
  for (const [tool, reply] of calls) {
    const input = JSON.stringify({ session_id: 'a', ...tool });
    repo.attempt(['hook', 'guard'], { input });
    const args = ['-r', '../spy.cjs', BIN, 'hook', 'guard'];
    const { stdout, stderr } = repo.run(process.execPath, args, { input, env: { PATH: '' } });
    const { files, builtins } = JSON.parse(stderr);
    const loaded = files.map((file: string) => path.relative(PROJECT, file));
    assert.match(stdout, reply);
    assert.equal(
      [...packagesIn(loaded), ...loaded.filter((file: string) => file.includes('node_modules'))],
      [],
    );
    assert.equal(
      builtins.filter((name: string) => /^NativeModule (?:child_process|crypto)$/.test(name)),
      [],
    );
  }
});

test('a commit of source files alone loads no reader of manifests', () => {
  using box = new Sandbox();
  const repo = shop(box).write({ '../spy.cjs': SPY }).commit('Start');
  const loadsManifests = (file: string): boolean => {
    repo.write({ [file]: '\n' }).git('add', file);
    repo.attempt(['hook', 'pre-commit']);
    const { stderr } = repo.run(process.execPath, ['-r', '../spy.cjs', BIN, 'hook', 'pre-commit']);
    const { files } = JSON.parse(stderr.slice(stderr.indexOf('{"files"')));
    const chunks = files.map((loaded: string) => CHUNKS[path.relative(PROJECT, loaded)]);
    return chunks.some((chunk?: Chunk) => chunk && 'lib/rules/manifests.ts' in chunk.inputs);
  };
  assert.equal(['lib/a.ts', 'setup.py'].map(loadsManifests), [false, true]);
  const watched = ['a/setup.py', 'conanfile.py', 'Dockerfile.go', 'build.gradle.kts'];
  assert.equal(
    watched.filter((file) => mayHoldChoices(file) && !isPlainSource(file)),
    watched,
  );
});

test.run();
