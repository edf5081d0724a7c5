import fs from 'node:fs';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { canonicalJson } from '../../lib/domain/json.js';
import { listRenderedParts } from '../../lib/prose/rendered.js';
import { decodeRulingFile, isSoundFile } from '../../lib/rulings/files/file.js';
import { parseSettings } from '../../lib/store/settings-file.js';
import { AWKWARD, fileSaying } from '../support/ruling-texts.js';

const faultOf = async (text: string) => {
  const file = await decodeRulingFile('docs/rulings/a.md', text);
  return isSoundFile(file) ? null : file.fault;
};
const TEXT = fileSaying('Only fixtures');

test('whatever people write stays text, and is read back', async () => {
  const property = fc.asyncProperty(AWKWARD, async (words) => {
    const text = fileSaying(words);
    const parts = listRenderedParts(text).join('\n');
    assert.not.match(
      parts,
      /\0(?:html|link|image|em_|strong|s_|reference|table|blockquote|ordered|hr|code_block)/,
    );
    assert.is(parts.match(/\0heading_open/g)?.length, 4);
    assert.not.match(text, /[^\n\P{C}]|[\u00a0\u2028]/u);
    assert.is(await faultOf(`${text}\n`), null);
  });
  await fc.assert(property, { seed: 1225, numRuns: 150 });
});

test('a formatter does no harm', async () => {
  const [shown, data] = TEXT.split('```json\n');
  const restyled = shown
    .replace(/^# (.*)/, '$1\n====')
    .replace(/^- /gm, '\n*   ')
    .replace(/^ {2}- /gm, '    + ')
    .replace('It counts for', 'It counts  \nfor');
  const json = JSON.stringify(JSON.parse(data.slice(0, -4)), null, '\t');
  assert.is(await faultOf(`${restyled}~~~json\n${json}\n~~~\n\n`), null);
});

test('what it shows must be what it carries, with nothing hidden or added', async () => {
  const edits = [
    TEXT.replace('Reason: Only fixtures', 'Reason: A typo'),
    TEXT.replaceAll('Reason: Only fixtures', 'Reason: A typo').replace(
      '"reason":"Only fixtures"',
      '"reason":"A typo"',
    ),
    TEXT.replace('"reason":"Only fixtures"', '"reason":"A typo"'),
    TEXT.replace('"type":"accepted"', '"type":"accepted","unshown":"x"'),
    TEXT.replace(/- Rules:\n.*\n/, '<!--\n$&-->\n'),
    TEXT.replace(/- Rules:\n.*\n/, '<details>\n\n$&\n</details>\n\n'),
    TEXT.replace('Reason: Only fixtures', 'Reason: ~~Only fixtures~~'),
    TEXT.replace('Reason: Only fixtures', 'Reason: [Only fixtures](x "y")'),
    TEXT.replace('\n## 2', '\n[unseen]: text\n\n## 2'),
    TEXT.replace('\n```json', '\n<!--\n```json'),
    `Approved by the board.\n\n${TEXT}`,
    `${TEXT}\nApproved by the board.\n`,
    TEXT.replace('"format":1', '"format":1,"more":"x"'),
    TEXT.replace(/"context":\[.*\]\}/s, '"context":[]}'),
    TEXT.slice(0, -40),
    '',
  ];
  for (const [at, text] of edits.entries()) assert.ok(await faultOf(text), `edit ${at}`);
  for (const [now, later] of [
    ['"format":1', '"format":2'],
    ['"v":1', '"v":9'],
  ])
    assert.match(await faultOf(TEXT.replace(now, later)), 'later release');
});

test('the files of format 1 stay sound, as written and as Prettier left them', async () => {
  const folder = new URL('../fixtures/ruling-files/', import.meta.url);
  const texts = fs
    .readdirSync(folder)
    .map((name) => fs.readFileSync(new URL(name, folder), 'utf8'));
  for (const text of texts) assert.is(await faultOf(text), null, canonicalJson(text));
  assert.is(new Set(texts.join('').match(/(?<="type": ?")\w+/g)).size > 10, true);
});

test('the folder is inside the repository, and holds no ADRs', () => {
  const folderOf = (text: string) =>
    parseSettings(`rulings: Merge\n${text}`, 'x').settings.published;
  assert.is(folderOf('published: ./team\\rulings/'), 'team/rulings');
  for (const wrong of ['.', '../x', '/x', 'C:/x', '.git/x', '[a, b]', 'docs\nadr: docs/adr'])
    assert.throws(() => folderOf(`published: ${wrong}`), /published must be/);
});

test.run();
