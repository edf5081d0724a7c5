import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { completeContent } from '../../lib/domain/decision.js';
import { foldDecision } from '../../lib/domain/fold.js';
import { deriveImportId } from '../../lib/importers/entry.js';
import { sha256 } from '../../lib/system/hash.js';
import { MemoryLog } from './memory-log.js';

const PATH = 'adr/ARCH-001-colour.md';
const ID = deriveImportId(PATH);
const adr = (status = 'Accepted') =>
  `# Colour\n\n## Status\n\n${status}\n\n## Alternatives\n\n- No colour\n\n## Decision\n\nUse styleText.\n`;

/** The event that the first reader made of a file. */
const misread = (text, status = 'accepted', path = PATH) => ({
  type: 'imported',
  content: completeContent({ title: 'Colour', chosen: 'No colour', body: text.trim() }),
  ...{ path, hash: sha256(text), number: Number(/\d+/.exec(path)[0]), status },
});

function logOf(text = adr(), status = 'accepted') {
  const log = new MemoryLog();
  log.add(ID, misread(text, status));
  return log;
}

test('an unchanged file is read again once, and the plan says what changed', async () => {
  const log = logOf();
  const plan = await log.import({ [PATH]: adr() });
  assert.equal(plan.revised[0].reread, ['ref', 'chosen', 'rejected']);
  const { chosen, prefix, status } = log.get(ID);
  assert.equal([chosen, prefix, status], ['Use styleText.', 'ARCH', 'accepted']);
  assert.equal((await log.import({ [PATH]: adr() })).steps, []);
});

test("a person's ruling stands over the new reading", async () => {
  const log = logOf();
  log.byPerson(ID, { type: 'deprecated', reason: 'No' });
  await log.import({ [PATH]: adr() });
  const { chosen, status, ruling } = log.get(ID);
  assert.equal([chosen, status, ruling.reason], ['Use styleText.', 'deprecated', 'No']);
});

test("a person's amendment stands, whether it waits or was accepted", async () => {
  const log = logOf();
  log.byPerson(ID, {
    type: 'amended',
    content: completeContent({ title: 'Colour', chosen: 'Mine' }),
  });
  assert.equal((await log.import({ [PATH]: adr() })).steps, []);
  log.byPerson(ID, { type: 'accepted' });
  assert.equal((await log.import({ [PATH]: adr() })).steps, []);
  assert.is(log.get(ID).chosen, 'Mine');
});

test('someone who may not rule, or who has an older text, changes nothing', async () => {
  const log = logOf();
  assert.equal((await log.import({ [PATH]: adr() }, false, false)).steps, []);
  log.add(ID, misread(adr('Deprecated'), 'deprecated'));
  assert.equal((await log.import({ [PATH]: adr() })).steps, []);
});

test('of two readings of one text that raced, the later reader stands in any order', async () => {
  for (const status of ['Accepted', 'Approved', 'Adopted', 'Active']) {
    const fresh = new MemoryLog();
    await fresh.import({ [PATH]: adr(status) });
    const merged = foldDecision([...fresh.events, ...logOf(adr(status)).events]);
    assert.is(merged.chosen, 'Use styleText.');
  }
});

test('a record that was retired by a supersession of a part comes back into force', async () => {
  const [path, text] = [
    'adr/ARCH-002-next.md',
    adr('Accepted\n\nSupersedes section 3 of ARCH-001'),
  ];
  const [log, next] = [logOf(), deriveImportId(path)];
  const first = misread(text, 'accepted', path);
  log.add(next, {
    ...first,
    content: { ...first.content, edges: [{ type: 'supersedes', to: ID }] },
  });
  log.add(ID, { type: 'superseded', successor: next });
  await log.import({ [PATH]: adr(), [path]: text });
  assert.equal(
    [log.get(ID).status, log.get(ID).edges, log.get(next).edges],
    ['accepted', [{ type: 'related_to', to: next }], [{ type: 'related_to', to: ID }]],
  );
});

test('a whole supersession stays', async () => {
  const [path, text] = ['adr/ARCH-002-next.md', adr('Accepted\n\nSupersedes ARCH-001')];
  const log = logOf();
  await log.import({ [path]: text });
  await log.import({ [PATH]: adr(), [path]: text });
  assert.equal([log.get(ID).status, log.get(ID).chosen], ['superseded', 'Use styleText.']);
});

test.run();
