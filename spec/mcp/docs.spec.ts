import fs from 'node:fs';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { splitIntoSections } from '../../lib/prose/sections.js';
import { Sandbox } from '../support/sandbox.js';
import { sessionIn } from './clients.js';

const DEPLOY = `---
title: Shipping
---
# Deploy

## Rollback

Run the previous release again.

\`\`\`sh
# not a heading
\`\`\`

### Database

Migrations are never undone.

Canary *builds*
---------------

Five percent first.

### Database

Use the replica.
`;

test('search gives sections with their trail, and sees an edit', async () => {
  using box = new Sandbox();
  const repo = box
    .repo()
    .write({ 'docs/größe.md': DEPLOY, 'docs/adr/1-cents.md': '# Cents\n\nStore integers.\n' });
  const { call } = sessionIn(repo);
  const best = async (query: string) => (await call('search_docs', { query })).docs[0];

  const { path, group, trail, text } = await best('undo a migration');
  assert.equal([path, group, trail], ['docs/größe.md', 'doc', ['Deploy', 'Rollback', 'Database']]);
  assert.is(text, 'Migrations are never undone.');
  assert.is((await best('integer')).group, 'adr');
  assert.match((await call('search_docs', { query: 'zebra' })).note, /No section matches/);
  repo.write({ 'docs/größe.md': '# Zebras\n\nStripes.\n' });
  assert.is((await best('zebra')).text, 'Stripes.');
});

test('a match deep in a long section comes back, within the budget', async () => {
  using box = new Sandbox();
  const filler = 'Some other matter is described here.\n'.repeat(400);
  const { call } = sessionIn(
    box.repo().write({ 'README.md': `# All\n\n${filler}Feed the zebra.\n${filler}` }),
  );

  assert.match((await call('search_docs', { query: 'zebra' })).docs[0].text, /zebra/);
  const { tokens_used, truncated, docs } = await call('search_docs', {
    query: 'zebra',
    max_tokens: 100,
  });
  assert.ok(tokens_used <= 100 && truncated);
  assert.match(docs[0].text, /zebra/);
  const page = await call('get_doc', { path: 'README.md' });
  assert.ok(page.truncated && page.body.length <= 6000);
  assert.match(
    (await call('get_doc', { path: 'README.md', offset: page.next_offset })).body,
    /^Some other/,
  );
});

test('a section comes with its children, by heading, anchor or trail', async () => {
  using box = new Sandbox();
  const { call, refusal } = sessionIn(
    box.repo().write({ 'deploy.md': `\ufeff${DEPLOY.replaceAll('\n', '\r\n')}` }),
  );
  const get = (section?: string) => call('get_doc', { path: './deploy.md', section });

  assert.is((await get()).doc.title, 'Shipping');
  assert.match((await get('## rollback')).body, /^## Rollback.*not a heading.*undone\.$/s);
  assert.match((await get('#canary-builds')).body, /^Canary.*replica\.$/s);
  assert.is((await get('Canary builds > Database')).body, '### Database\n\nUse the replica.');
  assert.match((await get('Database')).warnings[0], /Deploy > Canary builds > Database/);
  assert.match(
    (await refusal('get_doc', { path: 'deploy.md', section: 'Nope' })).hint,
    /Deploy; Rollback/,
  );
});

test('nothing is served that is ignored, outside, linked out or not a doc', async () => {
  using box = new Sandbox();
  const secret = '# Private\n\nmarmalade\n';
  const names = [
    '.env',
    'notes.md',
    'forced.md',
    'src/a.ts',
    '../outside.md',
    '.git/x.md',
    'vendor/a.md',
  ];
  const repo = box.repo().write(Object.fromEntries(names.map((name) => [name, secret])));
  repo.write({
    '.gitignore': '.env\nnotes.md\nforced.md\n',
    'AGENTS.md': '# Agents\n',
    'swapped/outside.md': '',
  });
  repo.git('add', '-f', 'forced.md', 'swapped');
  repo.write({ swapped: null });
  const links = {
    'out.md': '../outside.md',
    'env.md': '.env',
    'n.md': 'notes.md',
    swapped: '..',
    'loop.md': 'loop.md',
  };
  for (const [name, target] of Object.entries({ ...links, 'CLAUDE.md': 'AGENTS.md' }))
    fs.symlinkSync(target, repo.path(name));
  const { call, refusal } = sessionIn(repo);

  const others = ['swapped/outside.md', 'src/../AGENTS.md', repo.path('../outside.md'), 'a\0.md'];
  for (const path of [...names, ...Object.keys(links), ...others]) {
    assert.is((await refusal('get_doc', { path })).code, 'not-found', path);
  }
  assert.equal((await call('search_docs', { query: 'marmalade' })).docs, []);
  assert.is((await call('get_doc', { path: 'CLAUDE.md' })).body, '# Agents');
});

test('a doc of 5 MB is read, and a larger one is named as not searched', async () => {
  using box = new Sandbox();
  const sized = (bytes: number) => '# Zebra\n\nStripes.'.padEnd(bytes);
  const { call, refusal } = sessionIn(
    box.repo().write({ 'a.md': sized(5 * 2 ** 20), 'b.md': sized(5 * 2 ** 20 + 1) }),
  );

  const { docs, warnings } = await call('search_docs', { query: 'zebra' });

  assert.equal([docs.length, warnings.length], [1, 1]);
  assert.is((await refusal('get_doc', { path: 'b.md' })).code, 'limit');
});

test('a doc may have 100,000 lines, and no more', async () => {
  using box = new Sandbox();
  const [under, over] = ['word\n'.repeat(100_000), 'word\n'.repeat(100_001)];
  const { call, refusal } = sessionIn(box.repo().write({ 'a.md': under, 'b.md': over }));

  assert.ok((await call('get_doc', { path: 'a.md' })).truncated);
  assert.match((await refusal('get_doc', { path: 'b.md' })).message, /100000 lines/);
});

test('reStructuredText and AsciiDoc split at their own headings', () => {
  const parts = (path: string, text: string) =>
    splitIntoSections(path, text)
      .sections.slice(1)
      .map(({ trail, prose }) => [trail.join('/'), prose]);
  assert.equal(parts('a.rst', '===\nTop\n===\n\nSub\n---\n\nRun::\n\n  make\n'), [
    ['Top', ''],
    ['Top/Sub', 'Run::\n\n  make'],
  ]);
  assert.equal(parts('a.adoc', '= Top\n\n== Sub\n----\n= code\n----\n'), [
    ['Top', ''],
    ['Top/Sub', '----\n= code\n----'],
  ]);
});

test('the sections of any text add up to it', () => {
  const line = fc.oneof(
    fc.string(),
    fc.constantFrom('# A', '== B', '===', '---', '```', '<!--', '-->', '> # C', ''),
  );
  const property = fc.property(
    fc.array(line),
    fc.constantFrom('a.md', 'a.rst', 'a.adoc'),
    (lines, path) => {
      const text = ['Start', ...lines].join('\n');
      assert.is(
        splitIntoSections(path, text)
          .sections.map((one) => one.text)
          .join(''),
        text,
      );
    },
  );
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test.run();
