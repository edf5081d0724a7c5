import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { completeContent } from '../../lib/domain/decision.js';
import { LIMITS } from '../../lib/domain/limits.js';
import { MemoryLog } from './memory-log.js';

const adr = (title: string, status = 'Accepted', text = 'We poll the jobs table every minute.') =>
  `# ${title}\n\n## Status\n\n${status}\n\n## Decision\n\n${text}\n`;
const poll = (status?: string, text?: string) => ({
  'adr/0001-poll.md': adr('Poll', status, text),
});
const push = (status?: string, text = 'We push.') => ({
  'adr/0002-push.md': adr('Push', status, text),
});

async function logOf(files: Record<string, string>, trusted = true) {
  const log = new MemoryLog();
  await log.import(files, trusted);
  return log;
}

test('two logs make the same events from the same files, and importing again adds none', async () => {
  const files = { ...poll(), ...push('Accepted\n\nSupersedes ADR-1') };
  const [a, b] = [await logOf(files), await logOf(files)];
  assert.equal(a.events, b.events);
  const again = await a.import(files);
  assert.equal([again.steps, again.readings.map(({ record }) => record)], [[], [null, null]]);
});

test('an edit and a change of status are picked up, and an older version changes nothing', async () => {
  const log = await logOf(poll());
  await log.import(poll('Deprecated', 'We poll hourly.'));
  await log.import(poll());
  assert.equal(
    log.decisions.map(({ status, chosen }) => [status, chosen]),
    [['deprecated', 'We poll hourly.']],
  );
});

test('off the default branch a file is a proposal and an edit is an amendment, until merged', async () => {
  const log = await logOf(poll(), false);
  assert.is(log.number(1).status, 'proposed');
  await log.import(poll());
  const edited = poll('Accepted', 'We poll hourly.');
  await log.import(edited, false);
  assert.equal(
    [log.number(1).status, log.number(1).amendment?.content.chosen],
    ['accepted', 'We poll hourly.'],
  );
  await log.import(edited);
  assert.equal([log.number(1).chosen, log.number(1).amendment], ['We poll hourly.', null]);
});

test("a person's ruling outlasts every later import", async () => {
  for (const [trusted, type] of [
    [true, 'deprecated'],
    [false, 'rejected'],
  ] as const) {
    const log = await logOf(poll(), trusted);
    log.byPerson(log.number(1).id, { type, reason: 'No' });
    for (const text of [undefined, 'We poll hourly.', 'We poll daily.']) {
      await log.import(poll('Accepted', text));
      assert.equal([log.number(1).status, log.number(1).ruling?.type], [type, type]);
    }
  }
});

test("a declined amendment stays declined, and a person's amendment is not overwritten", async () => {
  const log = await logOf(poll());
  const { id, chosen } = log.number(1);
  await log.import(poll('Accepted', 'We poll hourly.'), false);
  log.byPerson(id, { type: 'rejected', reason: 'No' });
  await log.import(poll('Accepted', 'We poll hourly.'));
  assert.is(log.get(id).chosen, chosen);

  log.byPerson(id, {
    type: 'amended',
    content: completeContent({ title: 'Poll', chosen: 'Mine' }),
  });
  log.byPerson(id, { type: 'accepted' });
  await log.import(poll('Accepted', 'We poll daily.'));
  assert.equal(
    [log.get(id).chosen, log.get(id).amendment?.content.chosen],
    ['Mine', 'We poll daily.'],
  );
  assert.equal((await log.import(poll('Accepted', 'We poll daily.'))).steps, []);
});

test('a file may end a decision that a person accepted', async () => {
  const log = await logOf(poll('Proposed'));
  log.byPerson(log.number(1).id, { type: 'accepted' });
  assert.equal((await log.import(poll('Proposed'))).steps, []);
  await log.import(poll('Deprecated'));
  assert.is(log.number(1).status, 'deprecated');
});

test('a renamed file keeps its record, also when it was edited or renumbered', async () => {
  const moves = [
    { 'old/0001-poll.md': adr('Poll') },
    { 'adr/0001-polling.md': adr('Poll', 'Accepted', 'New words.') },
    { 'adr/0001-polling.md': adr('Poll for jobs') },
    { 'adr/0009-poll.md': adr('9. Poll') },
  ];
  for (const moved of moves) {
    const log = await logOf(poll());
    const { id } = log.number(1);
    await log.import(moved);
    assert.equal(
      log.decisions.map((one) => [one.id, one.number, one.source?.path]),
      [[id, 1, ...Object.keys(moved)]],
    );
  }
});

test("a new file with an absent record's number or first path is a new record", async () => {
  const log = await logOf(poll());
  await log.import({
    'adr/0001-cron.md': adr('Cron', 'Accepted', 'We start each job from a crontab.'),
  });
  await log.import({ 'old/0001-poll.md': adr('Poll') });
  await log.import({ ...poll('Accepted', 'Another.'), 'old/0001-poll.md': adr('Poll') });
  assert.equal(
    log.decisions.map(({ source }) => source?.path),
    ['old/0001-poll.md', 'adr/0001-cron.md', 'adr/0001-poll.md'],
  );
});

test('supersession is recorded at both ends, whichever file states it', async () => {
  const stated = [
    { ...poll(), ...push('Accepted\n\nSupersedes [1. Poll](0001-poll.md)') },
    { ...poll('Superseded by ADR-2'), ...push() },
  ];
  for (const files of stated) {
    const log = await logOf(files);
    const [old, next] = [log.number(1), log.number(2)];
    assert.equal([old.status, old.edges], ['superseded', [{ type: 'superseded_by', to: next.id }]]);
    assert.equal([next.status, next.edges], ['accepted', [{ type: 'supersedes', to: old.id }]]);
  }
});

test('a proposal supersedes nothing, and an edit does not revive what was superseded', async () => {
  const successor = push('Accepted\n\nSupersedes ADR-1');
  const log = await logOf(poll());
  await log.import({ ...poll(), ...successor }, false);
  assert.is(log.number(1).status, 'accepted');
  for (const text of [undefined, 'We poll hourly.', 'We poll daily.']) {
    await log.import({ ...poll('Accepted', text), ...successor });
    assert.is(log.number(1).status, 'superseded');
  }
  const { notices } = await log.import({ ...poll('Accepted', 'We poll weekly.'), ...successor });
  assert.match(notices[0]?.message, 'has since been superseded');
});

test('a cycle is refused, and a reference to two records gives no edge', async () => {
  const log = new MemoryLog();
  const cycle = await log.import({
    ...poll('Accepted\n\nSupersedes ADR-2'),
    ...push('Accepted\n\nSupersedes ADR-1'),
  });
  assert.match(cycle.notices[0]?.message, 'cycle');
  assert.equal(
    log.decisions.map(({ status }) => status),
    ['accepted', 'superseded'],
  );

  const twice = await new MemoryLog().import({
    ...poll(),
    'adr/0001-cron.md': adr('Cron'),
    ...push('Accepted\n\nSupersedes ADR-1'),
  });
  assert.match(twice.notices[0]?.message, 'number 1');
  assert.equal(
    twice.steps.map(({ body }) => body.type),
    ['imported', 'imported', 'imported'],
  );
});

test('rules are read, and a malformed one names its file and directive', async () => {
  const withRule = (rule: string) =>
    poll('Accepted', `Poll.\n\n## Constraints\n\n- ${rule}\n- Keep it small`);
  const { rules, constraints } = (await logOf(withRule('FORBID_DEPENDENCY: kafkajs'))).number(1);
  assert.equal(
    [rules, constraints],
    [[{ kind: 'FORBID_DEPENDENCY', value: 'kafkajs' }], ['Keep it small']],
  );
  const log = new MemoryLog();
  for (const _ of ['first', 'again']) {
    const { broken } = await log.import(withRule('FORBID_LITTERAL: x\n- FORBID_PATH: old'));
    assert.equal(
      broken.map(({ path }) => path),
      ['adr/0001-poll.md'],
    );
    assert.match(broken[0]?.message, 'FORBID_LITTERAL');
  }
  assert.equal(log.number(1).rules, [{ kind: 'FORBID_PATH', value: 'old' }]);
});

test('a slip in editing a rule leaves the record as it was', async () => {
  const withRule = (rule: string) => poll('Accepted', `Poll.\n\n## Constraints\n\n- ${rule}`);
  const log = await logOf(withRule('FORBID_PATTERN: _GET'));
  const { broken, steps } = await log.import(withRule('FORBID_PATTERN: $_GET'));
  assert.match(broken[0]?.message, /can never fire.*stays as it was/);
  assert.equal([steps, log.number(1).rules[0]?.value], [[], '_GET']);
});

test('a bad glob is a warning, unless a rule depends on it', async () => {
  const text = '---\npaths: ["../up/**", "src/**"]\n---\n# A\n';
  const log = new MemoryLog();
  assert.match((await log.import({ '1-a.md': text })).notices[0]?.message, '../up');
  assert.equal(log.number(1).paths, ['src/**']);
  const ruled = await new MemoryLog().import({
    '1-a.md': `${text}## Constraints\n- FORBID_LITERAL: x`,
  });
  assert.match(ruled.broken[0]?.message, '../up');
  assert.equal(ruled.revised[0]?.content.rules, []);
});

test('a credential never reaches the log', async () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const log = new MemoryLog();
  const { notices } = await log.import(
    poll('Accepted', `Poll with ${token}.\n\n## Constraints\n\n- FORBID_LITERAL: ${token}`),
  );
  assert.not.match(JSON.stringify([log.events, notices]), token);
  assert.equal(
    [log.number(1).chosen, log.number(1).rules, notices.length],
    ['Poll with [redacted].', [], 2],
  );
});

test('a body or a title over its limit is cut, with a warning', async () => {
  for (const over of [0, 1]) {
    const log = new MemoryLog();
    const { notices } = await log.import({
      '1-a.md': `# ${'t'.repeat(LIMITS.titleBytes + over)}\n\n`.padEnd(
        LIMITS.fieldBytes + over,
        'x',
      ),
    });
    const { title, body } = log.number(1);
    assert.equal(
      [title.length, body.length, notices.length],
      [LIMITS.titleBytes, LIMITS.fieldBytes, 2 * over],
    );
  }
});

test('a reference takes effect when its target arrives in a later import, and only once', async () => {
  const cases = [
    [push('Accepted\n\nSupersedes ADR-1'), poll()],
    [poll('Superseded by ADR-2'), push()],
  ];
  for (const [first = {}, second] of cases) {
    const log = await logOf(first);
    await log.import({ ...first, ...second });
    const [old, next] = [log.number(1), log.number(2)];
    assert.equal([old.status, old.edges], ['superseded', [{ type: 'superseded_by', to: next.id }]]);
    assert.equal(next.edges, [{ type: 'supersedes', to: old.id }]);
    assert.equal((await log.import({ ...first, ...second })).steps, []);
  }
});

test.run();
