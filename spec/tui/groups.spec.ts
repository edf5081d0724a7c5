import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { formatRuleEffects } from '../../lib/app/record/review/groups.js';
import { queueText, savedText } from '../../lib/cli/review-text.js';
import type { Decision } from '../../lib/domain/decision.js';
import { createStyle } from '../../lib/system/colour.js';
import { listStandingAnswers } from '../../lib/tui/state/entry.js';
import { findNextTrial } from '../../lib/tui/state/jobs.js';
import { amended, BY, Driver, inForce, MOMENT, proposal } from './driver.js';

const PLAIN = createStyle(false, {});
const WARNS = { ...MOMENT, level: 'warn' } as const;

function found(title: string, origin: Record<string, string>, fields: Partial<Decision> = {}) {
  const commit = origin.source === 'history' ? { commit: 'abcdef0123456789' } : {};
  const evidence = [{ source: '.eslintrc', line: 3, quote: `about ${title}`, ...commit }];
  const made = { revision: 'first', by: BY, at: '2026-01-01T00:00:00Z', evidence, origin };
  return proposal(title, { local: true, rules: [MOMENT], proposal: made, ...fields });
}

const queue = [
  found('chat', { source: 'codex' }),
  found('swap', { source: 'history' }, { rules: [WARNS] }),
  found('a-guess', { source: 'lint', confidence: 'low' }),
  found('ban', { source: 'lint' }),
  found('both', { source: 'lint,history' }, { rules: [WARNS] }),
  proposal('mine'),
];

const CAVEATS = { ban: ['It also stops require().'] };

const levels = (ui: Driver) =>
  listStandingAnswers(ui.state).flatMap((one) =>
    one.type === 'edit' ? one.content.rules.map(({ level }) => level ?? 'block') : [],
  );

test('the queue is grouped by source, under headings that take no cursor', () => {
  const ui = new Driver(queue);
  assert.equal(ui.listed, ['mine', 'ban', 'both', 'a-guess', 'swap', 'chat']);
  assert.match(ui.frame(), /From the team 1.*From lint configs 3.*From history 1.*From codex 1/s);
  assert.match(ui.press('j').frame(), /❯ · ban .*\n.*both +warns.*\n.*a-guess +doubtful/);
  assert.not.match(new Driver([proposal('mine')]).frame(), /From the team|accept group/);
});

test("an amendment is the team's, though it keeps the origin of what it amends", () => {
  const old = { ...found('old', { source: 'lint' }), status: 'accepted' as const };
  assert.equal(new Driver([queue[3], amended(old, { chosen: 'No' })]).listed, ['old', 'ban']);
});

test('the preview gives the evidence and the caveats, and says that it is not in force', () => {
  const ui = new Driver(queue);
  ui.send({ type: 'board', board: { ...ui.state.board, caveats: CAVEATS } }).press('j');
  assert.match(
    ui.frame(),
    /not in force.*Evidence +\.eslintrc:3\n.*“about ban”.*Caveats +It also/s,
  );
  assert.match(ui.press('j j j').frame(), /Evidence +commit abcdef012\n.*“about swap”/);
});

test('Y accepts what is unanswered in the group, after asking, as one step', () => {
  const ui = new Driver(queue).press('j n').reply('stale').press('Y');
  assert.match(
    ui.frame(),
    'Accept 2 decisions from lint configs? 1 is doubtful; 1 will block commits, 1 will only warn.',
  );
  assert.equal(ui.press('n').answers, ['reject ban']);
  assert.equal(ui.press('Y y').answers, ['reject ban', 'accept both', 'accept a-guess']);
  assert.is(ui.selected, 'swap');
  assert.match(ui.press('k Y').status, 'answered everything');
  assert.equal(ui.press('u').answers, ['reject ban']);
});

test('Y takes nothing that a filter hides, and nothing outside the queue', () => {
  assert.equal(new Driver(queue).press('/').reply('history').press('Y y').answers, ['accept both']);
  assert.match(new Driver([inForce('x')]).press('2 Y').status, 'only in the queue');
});

test('b switches between warn and block, needs no new trial, and twice is no change', () => {
  const ui = new Driver([queue[1]]);
  const { key } = findNextTrial(ui.state) ?? {};
  assert.match(ui.press('b').status, '“swap” will block. Not in force until you accept');
  assert.equal([levels(ui), findNextTrial(ui.state)?.key], [['block'], key]);
  assert.equal(ui.press('b').answers, []);
  assert.equal(ui.press('b y').answers, ['edit swap', 'accept swap']);
  assert.match(new Driver([proposal('mine')]).press('b').status, 'no rules');
});

test('b acts on a selection, which then stays for y', () => {
  const ui = new Driver(queue.slice(1, 4)).press('a b');
  assert.equal(levels(ui), ['warn', 'warn']);
  assert.is(ui.press('y y').answers.length, 5);
});

test('the listing has the groups, the evidence, and a command for each group', () => {
  const text = queueText([queue[3], queue[4], queue[1]], PLAIN, [], CAVEATS);
  assert.match(text, '3 items waiting for a ruling, and not yet in force:');
  assert.match(
    text,
    /From lint configs \(2\).*\.eslintrc:3: “about ban”\n +Blocks: .*Caveat: It also/s,
  );
  assert.match(
    text,
    /git decide accept ban both\n\nFrom history \(1\).*commit abcdef012.*Warns: /s,
  );
});

test('the listing says where a rule holds, what it retires, and what an amendment changes', () => {
  const edges = [{ type: 'supersedes' as const, to: 'd-old' }];
  const heir = found('heir', { source: 'study' }, { paths: ['web/**'], edges });
  const old = inForce('dates', { rules: [MOMENT] });
  const content = {
    ...old,
    body: 'As it was',
    rules: [],
    rejected: [{ option: 'Luxon', why: 'large' }],
  };
  const text = queueText([heir, { ...old, amendment: { ...old.proposal, content } }], PLAIN);
  assert.match(text, /Paths: web\/\*\*\n +Supersedes: d-old/);
  assert.match(text, /- Rules: FORBID_DEPENDENCY: moment\n +\+ Rejected: Luxon: large\n +git/);
  assert.is(formatRuleEffects([heir, old]), '2 will block commits, 1 supersedes a decision');
});

test('what was saved says what is not in force yet', () => {
  const waiting = amended(inForce('Dates'), { rules: [MOMENT] });
  const text = savedText([{ type: 'edit', decision: waiting }], [waiting, proposal('b')], PLAIN);
  assert.match(text, /^Amended ADR-001 Dates\n +The change is not in force until it is accepted/);
  assert.match(text, '2 items still wait');
  const decision = inForce('Dates');
  const both = (['edit', 'accept'] as const).map((type) => ({ type, decision }));
  assert.is(savedText(both, [], PLAIN), 'Accepted ADR-001 Dates');
});

test.run();
