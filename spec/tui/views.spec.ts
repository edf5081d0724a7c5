import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findNextInspection, findNextTrial } from '../../lib/tui/state/jobs.js';
import { BINDINGS } from '../../lib/tui/state/keys.js';
import { pinColumns } from '../../lib/tui/terminal/screen.js';
import { span, truncate, wrapSpans } from '../../lib/tui/text/lines.js';
import { amended, BY, Driver, inForce, MOMENT, proposal } from './driver.js';

const WIDE = ['金額は整数で保存', '⚠️ retry once', 'e\u0301tat', '👨‍👩‍👧 🇳🇴 family'];
const ESCAPES = '\u001b[2J\u001b]0;title\u0007\u009b1m\u202e';
const NONE = { first: [], count: 0 };

const dates = proposal('Dates', {
  chosen: 'date-fns',
  rejected: [
    { option: 'moment', why: 'it is mutable' },
    { option: 'luxon', why: '' },
  ],
  paths: ['src/**'],
  rules: [MOMENT],
  edges: [{ type: 'supersedes', to: 'Clocks' }],
  proposal: {
    revision: 'r',
    by: { ...BY, agent: 'codex' },
    at: null,
    evidence: [{ quote: 'drop moment', source: 'chat', line: 7 }],
    origin: {},
  },
});

const tried = (ui: Driver, result: any) =>
  ui.send({ type: 'tried', key: findNextTrial(ui.state)?.key ?? '', result });

test('the preview shows what a reviewer needs', () => {
  const ui = new Driver([dates, inForce('Clocks')]);
  assert.match(ui.frame(), 'trying it');
  const places = { first: [1, 2, 3, 4, 5].map((line) => ({ path: 'src/a.js', line })), count: 5 };
  const commits = { first: [{ commit: 'abcdef012345', subject: 'Add a' }], count: 1 };
  tried(ui, { value: [{ places, commits, unchecked: NONE, commitsChecked: 9 }] });
  const similar: any = [{ id: 'Clocks', relation: 'contradiction', reason: 'It rules that out.' }];
  ui.send({
    type: 'inspected',
    key: findNextInspection(ui.state)?.key ?? '',
    result: { value: { body: '', similar, drifted: ['formatDay'] } },
  });
  const frame = ui.suggest('luxon', 'luxon').frame();
  for (const text of [
    /proposed by codex for Dev/,
    /Rejected +moment: it is mutable/,
    /Stale\? +It prescribes formatDay/,
    /Paths +src\/\*\*/,
    /Supersedes +ADR-001 “Clocks”/,
    /Conflicts +ADR-001 “Clocks”/,
    /src\/a\.js:3\n.*and 2 more/,
    /blocked 1 of the last 9 commits\n.*abcdef0 Add a/,
    /r adds FORBID_DEPENDENCY: luxon/,
    /Evidence +chat:7\n.*“drop moment”/,
  ]) {
    assert.match(frame, text);
  }
  assert.match(ui.press('enter').frame(), 'src/a.js:5');
});

test('a rule that could not be tried never looks clean', () => {
  assert.match(
    tried(new Driver([dates]), { error: 'git failed' }).frame(),
    'could not be tried: git failed',
  );
  const unchecked = { first: [{ path: 'big.js', why: 'too large' }], count: 1 };
  const frame = tried(new Driver([dates]), {
    value: [{ places: NONE, commits: NONE, unchecked, commitsChecked: 0 }],
  }).frame();
  assert.match(frame, /1 file not checked\n.*big\.js too large/);
  assert.not.match(frame, /holds today$/m);
});

test('an amendment is a diff in the queue, and elsewhere the record is as it stands', () => {
  const ui = new Driver([amended(inForce('Money', { chosen: 'Cents' }), { chosen: 'Mills' })]);
  assert.match(ui.frame(), /Chosen +- Cents\n.*\+ Mills/);
  assert.not.match(ui.press('2').frame(), 'Mills');
});

test('the panes stack on a narrow terminal, and the preview scrolls to its end', () => {
  const body = Array.from({ length: 40 }, (_, at) => `line ${at}`).join('\n');
  const ui = new Driver([proposal('a', { rationale: body })], { columns: 80, rows: 24 });
  assert.not.match(ui.frame(), '│');
  assert.match(ui.frame(), /↓ \d+ more/);
  assert.match(ui.press('J J J J J J').frame(), /line 39\n─.*↑/);
});

test('the footer offers only the keys that apply, and always the way out', () => {
  const footer = (ui: Driver) => ui.frame().split('\n').at(-1) ?? '';
  assert.not.match(footer(new Driver([proposal('a')])), /undo|waive|graph/);
  assert.match(footer(new Driver([proposal('a')]).press('y')), /u undo.*q save/);
  assert.match(footer(new Driver([dates], { columns: 30 })), /y accept.*\? keys +q quit/);
});

test('the help fits 80 by 24 whole', () => {
  const frame = new Driver([], { columns: 80, rows: 24 }).press('?').frame();
  for (const { help } of BINDINGS) if (help) assert.match(frame, help[1]);
});

test('wide characters leave the border in one column', () => {
  const ui = new Driver(WIDE.flatMap((title) => [proposal(title), proposal(title.repeat(12))]));
  const lefts = ui
    .frame()
    .split('\n')
    .filter((line) => line.includes('│'));
  assert.equal([...new Set(lefts.map((line) => stringWidth(line.split('│')[0])))], [46]);
  assert.is(pinColumns('a⚠️b'), 'a⚠️\u001b[4Gb');
});

test('text is cut and wrapped by cells, between graphemes', () => {
  const texts = (lines: any[]) => lines.map((line) => line.map(({ text }: any) => text).join(''));
  assert.equal(texts(WIDE.map((title) => truncate([span(title)], 4))), [
    '金…',
    '⚠️ …',
    'e\u0301tat',
    '👨‍👩‍👧 …',
  ]);
  assert.equal(texts(wrapSpans([span(WIDE[0])], 7)), ['金額は', '整数で', '保存']);
});

test('with NO_COLOR there is no escape at all, and the open tab and row still show', () => {
  const ui = new Driver([proposal(ESCAPES, { id: 'a', chosen: ESCAPES, paths: [ESCAPES] })]);
  assert.not.match(ui.frame().replaceAll('\n', ''), /[\p{Cc}\u202e]/u);
  assert.match(ui.frame(), /\[Queue 1\].*❯/s);
  assert.match(ui.frame({}), '\u001b[36m');
});

test('10,000 records make one screen', () => {
  const many = Array.from({ length: 10_000 }, (_, at) =>
    proposal(`p${String(at).padStart(4, '0')}`),
  );
  const ui = new Driver(many).press('G');
  assert.match(ui.frame(), /10000\/10000.*❯ · p9999/s);
  assert.is(ui.press('a y y').answers.length, 10_000);
});

test('any keys, text and size give a frame that fits the terminal exactly', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom(...WIDE, ESCAPES, 'x'.repeat(300)),
  );
  const keys = fc.array(fc.constantFrom(...BINDINGS.flatMap((one) => one.keys)), {
    minLength: 1,
    maxLength: 25,
    size: 'max',
  });
  const size = fc.record({
    columns: fc.integer({ min: 30, max: 160 }),
    rows: fc.integer({ min: 9, max: 40 }),
  });
  const property = fc.property(text, keys, size, (title, pressed, { columns, rows }) => {
    const odd = proposal(title, { id: 'odd', chosen: title, rules: [{ ...MOMENT, value: title }] });
    const ui = new Driver([odd, dates, inForce('Clocks')], { columns, rows });
    const lines = ui
      .press(pressed.join(' '))
      .send({ type: 'paste', text: title })
      .frame({})
      .split('\n');
    assert.is(lines.length, rows);
    for (const line of lines)
      assert.ok(stringWidth(stripVTControlCharacters(line)) <= columns, line);
  });
  fc.assert(property, { seed: 6, numRuns: 150 });
});

test.run();
