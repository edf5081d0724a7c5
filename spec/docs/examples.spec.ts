import fs from 'node:fs';
import path from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { COMMANDS } from '../../lib/cli/commands.js';
import { attemptOnline, pointAtForge } from '../support/forge-server.js';
import { furnished, withAdr } from '../support/furnished.js';
import { serveGitHub } from '../support/github-mock.js';
import { PROJECT, Sandbox } from '../support/sandbox.js';
import { sketchThread, writeTrackerCopy } from '../support/tracker-copy.js';

const PAGES = [
  'README.md',
  ...fs.readdirSync(path.join(PROJECT, 'docs'), { recursive: true }).map((name) => `docs/${name}`),
].filter((page) => page.endsWith('.md'));
const read = (page) => fs.readFileSync(path.join(PROJECT, page), 'utf8');
// These start from a decision that exists; the others make their own.
const NEEDS_A_DECISION = /teams|importing|agents|review|blocked|ci|internals/;

/** Each command must exit 0, unless a comment after it begins `# exits N`. */
function attempt(repo, script: string) {
  const strict = script
    // `set -e` would pass a failure before `&&`.
    .replaceAll(' && ', '; ')
    .replace(/ +# exits (\d+)\b.*/gi, (_, wanted) =>
      wanted === '0' ? '' : ` && exit 99 || [ $? = ${wanted} ]`,
    );
  return repo.run('bash', ['-e', '-o', 'pipefail', '-c', strict]);
}

function runs(repo, script: string): void {
  const { code, text } = attempt(repo, script);
  assert.is(code, 0, `${script}\n${text}`);
}

test('an example that exits otherwise than it says is caught', () => {
  using box = new Sandbox();
  runs(box.home, 'false   # exits 1: as said');
  for (const script of ['false && true\ntrue', 'true # exits 1', '(exit 2) # exits 1\ntrue'])
    assert.is.not(attempt(box.home, script).code, 0, script);
});

for (const page of PAGES.filter((name) => name !== 'docs/reference.md')) {
  // The npm lines are what this suite, and the install spec, run.
  const blocks = [...read(page).matchAll(/^```sh\n([\s\S]*?)^```/gm)]
    .map(([, block]) => block)
    .filter((block) => !/^npm\b/m.test(block));
  if (blocks.length === 0) continue;
  test(`the examples of ${page} run`, () => {
    using box = new Sandbox();
    const repo = furnished(box);
    if (NEEDS_A_DECISION.test(page)) withAdr(repo);
    // `init` has run here before, so what it leaves to commit is stood in for.
    if (page.includes('getting-started')) repo.write({ 'AGENTS.md': '# Agents\n' });
    for (const block of blocks) runs(repo, block);
  });
}

test("every command's examples run", async () => {
  using box = new Sandbox();
  using forge = await serveGitHub();
  const repo = withAdr(furnished(box));
  const input = JSON.stringify(
    Array.from({ length: 11 }, (_, at) => ({
      title: `Rule ${at}`,
      chosen: 'x',
      rules: [`FORBID_PATH: old${at}/**`],
    })),
  );
  repo.attempt(['propose', '--file', '-', '--accept'], { input });
  // What an example needs to exist beforehand, or leaves changed for the next.
  const last = ['purge', 'supersede'];
  for (const { name, examples } of COMMANDS.toSorted(
    (a, b) => last.indexOf(a.name) - last.indexOf(b.name),
  )) {
    assert.ok(examples.length > 0, name);
    for (const [line, meaning] of examples) {
      const real = line
        .replace('d-4f1c', () => repo.proposed(`For ${name}`).id)
        .replace('w-5d1c', () => repo.json('show', '3').waivers[0].id);
      if (name === 'waive') repo.write({ 'old1/a.js': '1;\n' });
      if (name === 'tracker show') writeTrackerCopy(repo, [sketchThread(447, { title: 'Hashes' })]);
      if (name === 'tracker fetch') {
        const clone = pointAtForge(box.repo('fetching'), 'github', forge.url);
        assert.is((await attemptOnline(clone, real.split(' '))).code, 0, real);
      } else runs(repo, `git decide ${real} # ${/exits \d+/i.exec(meaning)?.[0] ?? ''}`);
      if (name === 'waive') repo.write({ old1: null });
      if (name === 'deprecate') repo.decide('accept', '3');
    }
  }
});

test('every link between pages leads to a file and a heading', () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  for (const page of PAGES) {
    for (const [link, file, anchor] of read(page)
      .replace(/```[\s\S]*?```|`[^`\n]*`/g, '')
      .matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)) {
      const target = file ? path.join(path.dirname(page), file) : page;
      assert.ok(
        fs.existsSync(path.join(PROJECT, target)) &&
          (!anchor || anchorsOf(target).includes(anchor)),
        `${page}: ${link}`,
      );
    }
  }
});

test.run();
