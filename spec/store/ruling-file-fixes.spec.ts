import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { decodeRulingFile, isSoundFile } from '../../lib/rulings/files/file.js';
import { fileSaying } from '../support/ruling-texts.js';

type Edit = [words: string, from: string | RegExp, to: string];

async function isSoundAfter([words, from, to]: Edit): Promise<boolean> {
  const text = fileSaying(words);
  const edited = text.replace(from, to);
  assert.is.not(edited, text);
  return isSoundFile(await decodeRulingFile('docs/rulings/a.md', edited));
}

test("markdownlint's fixes leave a file sound", async () => {
  const fixes: Edit[] = [
    ['Dates use UTC.', 'UTC.', 'UTC'],
    ['Wait ...', ' ...', ''],
    ['日付。', '。', ''],
    ['The page (www.example.com/a)', /(?<=^- Chosen.*)www[^)]+/m, '<$&>'],
    ['WWW.Example.com', 'WWW.Example.com', '<$&>'],
    ['$ npm ci\n$ npm test', /^\$ /gm, ''],
  ];
  for (const fix of fixes) assert.ok(await isSoundAfter(fix), fix[0]);
});

test('an edit that only looks like such a fix is refused', async () => {
  const edits: Edit[] = [
    ['Use UTC', 'UTC', 'UTC?'],
    ['Use UTC.', 'Use UTC.', 'Use'],
    ['Use UTC.', 'Title: Use UTC.', 'Title: Use UTC'],
    ['src/a.', '- `src/a.`', '- `src/a`'],
    ['Not (www.example.com)', '(www.example.com)', '(<www.example.org>)'],
    ['Not (www.example.com)', '(www.example.com)', '(<https://www.example.com>)'],
    ['Not (www.example.com)', '(www.example.com)', '([www.example.com](elsewhere))'],
    ['Do not log', 'Do not log', 'Do <not> log'],
    ['It costs\n$ 100', /^\$ /gm, ''],
  ];
  for (const edit of edits) assert.not.ok(await isSoundAfter(edit), edit[2]);
});

test.run();
