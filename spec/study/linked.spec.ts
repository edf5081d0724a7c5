import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readInstructionFile } from '../../lib/discover/instruction-files.js';
import { findImportedDocuments, findLinkedDocuments } from '../../lib/discover/linked-documents.js';
import { Sandbox } from '../support/sandbox.js';
import { tasksIn } from './shop.js';

/** Gives each file a text of its own, since equal texts make one task. */
const documents = (...paths: string[]) =>
  Object.fromEntries(paths.map((path) => [path, `What ${path} says.\n`]));

async function listPointed(find, path: string, files: Record<string, string>) {
  const tree = { read: async (name) => files[name] ?? null, paths: async () => Object.keys(files) };
  return (await find(tree, await readInstructionFile(tree, path))).map((file) => file.path);
}

test('imports are followed from each file, once, and never out of code or the repository', async () => {
  const files = {
    ...documents('my notes.md', 'docs/c.txt', 'code.md', 'hidden.md', 'mail.md', 'package.json'),
    'CLAUDE.md':
      'See @docs/a.md, and @./my\\ notes.md#top\r\n`@code.md` me@mail.md @package.json @/code.md @../code.md\r\n\r\n```\r\n@code.md\r\n```\r\n<!-- @hidden.md -->',
    'docs/a.md': '@b.md @code.md',
    'docs/b.md': '@a.md @../CLAUDE.md @c.txt',
  };
  assert.equal(await listPointed(findImportedDocuments, 'CLAUDE.md', files), [
    'docs/a.md',
    'my notes.md',
    'docs/b.md',
    'docs/c.txt',
  ]);
});

test('links of every form are resolved, from the file or from the root', async () => {
  const linked = ['web/a.md', 'b c.md', 'web/d e.rst', 'f.md', 'docs/g_h.md', 'web/i.mdc', 'j.md'];
  const text = [
    '[a](a.md#top "Title") [b](../b%20c.md?plain=1) [d](<d e.rst>) [f][ref] `docs/g_h.md`',
    '[i](mdc:i.mdc) [j](/j.md) [again](./a.md) [self](AGENTS.md) [gone](gone.md) `main.ts`',
    '[out](../../a.md) [web](https://example.com/a.md) `CHANGELOG.md` `vendor/x/README.md`',
    '\n[ref]: ../f.md',
  ];
  const files = {
    ...documents(...linked, 'a.md', 'web/j.md', 'main.ts', 'CHANGELOG.md', 'vendor/x/README.md'),
    'web/AGENTS.md': text.join('\n'),
  };
  assert.equal(await listPointed(findLinkedDocuments, 'web/AGENTS.md', files), linked);
});

test('an AGENTS.md that is a symlink gives its target, unless that is outside', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ ...documents('.rules', '../outside.md', 'CONTRIBUTING.md') });
  repo.must('ln', ['-s', '.rules', 'AGENTS.md']);
  repo.must('ln', ['-s', '../outside.md', 'CLAUDE.md']);
  const tasks = await tasksIn(repo.commit('Start'), 'instructions');
  assert.equal(
    tasks.map(({ source }) => source),
    ['.rules', 'CONTRIBUTING.md'],
  );
});

test('study offers AGENTS.md, then the tracked documents that it points to, then the rest', async () => {
  using box = new Sandbox();
  const repo = box
    .repo()
    .write({
      ...documents('.cursor/rules/a.mdc', 'pay/AGENTS.override.md', 'docs/deep.md', 'docs/far.md'),
      ...documents('docs/web.md', 'docs/thanks.md'),
      'AGENTS.md':
        'Read `manual.md`, [this](docs/linked.md), `web/AGENTS.md`, `draft.md` and `docs/adr/0001-a.md`.\n\n@docs/imported.md\n',
      'CLAUDE.md': '@AGENTS.md\n',
      'manual.md': `A long manual.${'\n'.repeat(50_000)}`,
      'CONTRIBUTING.md': 'See [our thanks](docs/thanks.md).\n',
      'docs/imported.md': 'Also read [that](deep.md).\n',
      'docs/linked.md': 'There is [more](far.md).\n',
      'docs/adr/0001-a.md': '# Use Vite\n\n## Status\n\nAccepted\n\n## Decision\n\nUse Vite.\n',
      'web/AGENTS.md': 'Follow `docs/web.md` here.\n',
    })
    .commit('Start')
    .write(documents('draft.md'));
  repo.json('import', 'docs/adr');
  assert.equal(
    (await tasksIn(repo, 'instructions')).map(({ source, paths = [] }) =>
      [source, ...paths].join(' '),
    ),
    [
      'AGENTS.md',
      'docs/imported.md',
      'docs/linked.md',
      'web/AGENTS.md web/**',
      'docs/deep.md',
      '.cursor/rules/a.mdc',
      'pay/AGENTS.override.md pay/**',
      'CONTRIBUTING.md',
      'manual.md',
      'docs/web.md web/**',
    ],
  );
});

test.run();
