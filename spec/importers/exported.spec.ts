import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { type Content, completeContent, type Decision } from '../../lib/domain/decision.js';
import { exportFileName, formatMadr } from '../../lib/importers/exported/write.js';
import { formatRule } from '../../lib/rules/grammar.js';
import { MemoryLog } from '../app/memory-log.js';

const [OLD, NEW] = ['d-000000000001', 'd-000000000002'];
const CONTENT = completeContent({
  title: 'Push jobs',
  date: '2026-02-03',
  chosen: 'Use NATS',
  rationale: 'it is small',
  body: '# Notes\n\n```sh\nnats-server\n```',
  rejected: [
    { option: 'Kafka', why: 'too heavy' },
    { option: 'Pulsar', why: '', deferred: true },
  ],
  constraints: ['One node'],
  consequences: ['A new daemon'],
  scope: ['jobs'],
  paths: ['jobs/**'],
  rules: [
    { kind: 'FORBID_LITERAL', value: '<!-- a: "b" -->', level: 'warn', include_paths: ['src/**'] },
  ],
});

function logWith(content: Content) {
  const log = new MemoryLog();
  log.byPerson(NEW, { type: 'proposed', content });
  log.byPerson(NEW, { type: 'accepted', number: 2 });
  return log;
}

function exported({ decisions }: MemoryLog) {
  return Object.fromEntries(
    decisions.map((one) => [
      exportFileName(one),
      formatMadr(one, { find: () => undefined, formatRule }),
    ]),
  );
}

async function reimported(files: Record<string, string>) {
  const log = new MemoryLog();
  await log.import(files);
  return log;
}

const essence = ({ id, number, status, ...rest }: Decision) => ({
  id,
  number,
  status,
  ...completeContent(rest),
});

test('an ordinary record is all in its MADR text, and comes back the same', async () => {
  const log = logWith(CONTENT);
  const files = exported(log);
  assert.match(files['0002-push-jobs.md'], 'Chosen option: "Use NATS", because it is small');
  assert.not.match(files['0002-push-jobs.md'], '"exact"');
  assert.equal((await reimported(files)).decisions.map(essence), log.decisions.map(essence));
  assert.equal((await log.import(files)).steps, []);
});

test('edges and waivers come back, and a declined proposal still binds nobody', async () => {
  const log = logWith({ ...CONTENT, edges: [{ type: 'related_to', to: OLD }] });
  log.byPerson(NEW, { type: 'waived', paths: ['old/**'], reason: 'Legacy' });
  log.byPerson(OLD, { type: 'proposed', content: completeContent({ title: 'Poll' }) });
  log.byPerson(OLD, { type: 'rejected', reason: 'No' });
  const copy = await reimported(exported(log));
  assert.equal(copy.decisions.map(essence), log.decisions.map(essence));
  assert.equal(
    [copy.get(OLD).ruling?.type, copy.get(NEW).waivers[0]?.paths],
    ['rejected', ['old/**']],
  );
  assert.equal((await copy.import(exported(log))).steps, []);
});

test('once an exported file is edited its text wins, under the same id', async () => {
  const [text = ''] = Object.values(exported(logWith({ ...CONTENT, rationale: 'it is\nsmall' })));
  const copy = await reimported({
    'a.md': text.replace('because it is small', 'because it is fast'),
  });
  assert.is(copy.get(NEW).rationale, 'it is fast');
});

test('an unsure option stays unsure, edited or not', async () => {
  const rejected = [{ option: 'Kafka', why: '', deferred: true, unsure: true }];
  const [text = ''] = Object.values(exported(logWith({ ...CONTENT, rejected })));
  for (const file of [text, text.replace('it is small', 'it is fast')]) {
    assert.equal((await reimported({ 'a.md': file })).get(NEW).rejected, rejected);
  }
});

test('an unedited file is read by its form, whatever its words would say in an ADR', async () => {
  const rejected = [{ option: 'Kafka', why: 'Deferred compaction is slow' }];
  const [text = ''] = Object.values(
    exported(logWith({ ...CONTENT, title: 'Avoid cron', rejected })),
  );
  assert.not.match(text, '"exact"');
  assert.equal((await reimported({ 'a.md': text })).get(NEW).rejected, rejected);
});

test('a damaged closing comment is reported', async () => {
  const [text = ''] = Object.values(exported(logWith(CONTENT)));
  const { unread, steps } = await new MemoryLog().import({
    'a.md': text.replace('"number":2', '"number":"x"'),
  });
  assert.match(unread[0]?.message, 'damaged (number)');
  assert.equal(steps, []);
});

test('any text in any field comes back to the letter', async () => {
  const marks = fc.constantFrom(
    '\n',
    '\r\n',
    '## Constraints\n- FORBID_PATH: x',
    '```',
    '-->',
    '<!--',
    '"',
    '*',
    '\\',
    '---',
    '\0',
    ', because ',
  );
  const text = fc
    .array(fc.oneof(marks, fc.string({ unit: 'grapheme', maxLength: 5 })), { maxLength: 5 })
    .map((parts) => parts.join(''));
  const texts = fc.array(text, { maxLength: 2 });
  const rejected = fc.array(fc.record({ option: text, why: text }, { noNullPrototype: true }), {
    maxLength: 2,
  });
  const fields = fc.record({
    title: text,
    chosen: text,
    rationale: text,
    body: text,
    rejected,
    constraints: texts,
    refs: texts,
    scope: texts,
  });
  const property = fc.asyncProperty(fields, async (given) => {
    const log = logWith(completeContent(given));
    assert.equal(
      (await reimported(exported(log))).decisions.map(essence),
      log.decisions.map(essence),
    );
  });
  await fc.assert(property, { seed: 7, numRuns: 200 });
});

test.run();
