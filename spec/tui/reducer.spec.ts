import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { listStandingAnswers } from '../../lib/tui/state/entry.js';
import { findNextTrial } from '../../lib/tui/state/jobs.js';
import { BINDINGS } from '../../lib/tui/state/keys.js';
import { amended, BY, Driver, inForce, MOMENT, proposal, revised } from './driver.js';

const [a, b, c] = ['a', 'b', 'c'].map((title) => proposal(title));
const three = () => new Driver([a, b, c]);
const ruling = { event: 'e', type: 'accepted', by: BY, at: null, reason: '', signer: null };

test('the queue holds races, then proposals and amendments, and nothing that is followed', () => {
  const raced = inForce('raced', { raced: [ruling, { ...ruling, type: 'rejected' }] });
  const others = [inForce('settled'), proposal('org:x'), proposal('old', { status: 'rejected' })];
  const ui = new Driver([a, amended(inForce('amended'), { chosen: 'No' }), raced, ...others]);
  assert.equal(ui.listed, ['raced', 'amended', 'a']);
  assert.equal(ui.press('tab').listed, ['amended', 'raced', 'settled']);
  assert.equal(ui.press('3').listed, ['old']);
});

test('a verdict moves on to the next item without one, and comes round to those skipped', () => {
  const ui = three().press('j y');
  assert.is(ui.selected, 'c');
  assert.is(ui.press('y').selected, 'a');
  assert.match(ui.press('y').status, 'q to save');
  assert.equal(ui.answers, ['accept b', 'accept c', 'accept a']);
});

test('undo takes back one step and returns to its item, from any tab', () => {
  const ui = three().press('y y tab u');
  assert.equal([ui.answers, ui.selected, ui.state.tab], [['accept a'], 'b', 'Queue']);
  assert.match(ui.press('u u').status, 'nothing to undo');
});

test('a rejection needs a reason, and keys typed into it are text', () => {
  const ui = three().press('n enter');
  assert.match(ui.status, 'needs a reason');
  ui.press('y q space x left u end backspace enter');
  assert.equal(
    listStandingAnswers(ui.state).map((one: any) => one.reason),
    ['yq u'],
  );
});

test('a later verdict replaces an earlier one, and undo brings that back', () => {
  const ui = three().press('y k n').reply('no');
  assert.equal(ui.answers, ['reject a']);
  assert.equal(ui.press('u').answers, ['accept a']);
});

test('a paste with no field open does nothing', () => {
  assert.equal(three().send({ type: 'paste', text: 'yyq' }).answers, []);
});

test('accepting several asks first, and is one step', () => {
  assert.equal(three().press('a y n').answers, []);
  assert.equal(three().press('space j space y y').answers, ['accept a', 'accept c']);
  const ui = three().press('G v k y enter');
  assert.equal(ui.answers, ['accept b', 'accept c']);
  assert.equal(ui.press('u').answers, []);
});

test('a filter narrows the list, and what it hides is never answered', () => {
  const ui = new Driver([a, proposal('dates', { rules: [MOMENT] })]).press('a /').reply('MOM');
  assert.equal(ui.press('y').answers, ['accept dates']);
  assert.equal([ui.press('esc').listed, ui.selected], [['a', 'dates'], 'dates']);
});

test('a proposal picks what it supersedes, and rejecting it later spares that', () => {
  const ui = new Driver([inForce('old'), inForce('other'), a]).press('s');
  assert.equal(ui.listed, ['old', 'other']);
  assert.equal(ui.reply('oth').answers, ['accept a', 'supersede other']);
  assert.equal(ui.press('n').reply('no').answers, ['reject a']);
});

test('a decision in force picks its successor, and cannot then replace that', () => {
  const ui = new Driver([inForce('x'), inForce('y')]).press('2 s enter');
  assert.equal(ui.answers, ['supersede x']);
  assert.match(ui.press('j s').status, 'No other decision');
});

test('a waiver starts from the first place where a rule is broken', () => {
  const ui = new Driver([proposal('a', { rules: [MOMENT] })]);
  const none = { first: [], count: 0 };
  const places = { first: [{ path: 'src/old.js', line: 1 }], count: 1 };
  const value = [{ places, commits: none, unchecked: none, commitsChecked: 0 }];
  ui.send({ type: 'tried', key: findNextTrial(ui.state)?.key ?? '', result: { value } });
  ui.press('w enter').reply('legacy').press('up enter').reply('2027-01-01');
  assert.equal((listStandingAnswers(ui.state)[0] as any).terms, {
    paths: ['src/old.js'],
    reason: 'legacy',
    until: '2027-01-01',
  });
});

test('d deprecates a decision, and on the waivers tab revokes', () => {
  const waiver = { id: 'w-1', paths: ['x'], reason: 'r', by: BY, at: null, until: null };
  const ui = new Driver([inForce('x', { waivers: [{ ...waiver, revoked: false }] })]);
  assert.equal(ui.press('4 d enter 2 d enter').answers, ['revoke x', 'deprecate x']);
});

test('r adds the rule for a rejected package, which is then tried', () => {
  const ui = new Driver([proposal('a', { rejected: [{ option: 'Moment.js', why: '' }] })]);
  assert.match(ui.press('r').status, 'Still looking');
  ui.suggest('Moment.js', 'moment');
  assert.equal(findNextTrial(ui.press('r').state)?.input.rules, [MOMENT]);
  assert.match(ui.press('r').status, 'No rule to suggest');
  assert.equal(ui.press('y').answers, ['edit a', 'accept a']);
});

test('a refused key says why', () => {
  const decisions = [amended(inForce('x'), { chosen: 'No' }), inForce('y'), inForce('org:z')];
  const refusal = (keys: string) => new Driver(decisions).press(keys).status;
  assert.match(refusal('2 y'), 'waits in the queue');
  assert.match(refusal('2 j y'), 'in force already');
  assert.match(refusal('2 j w'), 'no rules');
  assert.match(refusal('2 G e'), 'belongs to org');
  assert.match(refusal('3 y'), 'Nothing is selected');
  assert.match(new Driver([a], { canRule: false }).press('y').status, 'key is not listed');
});

test('an answer lapses when its proposal changes', () => {
  const ui = three()
    .press('y')
    .load([revised(a, 'No'), b, c]);
  assert.equal(ui.answers, []);
  assert.match(ui.status, 'was dropped');
});

test('what changes or slides under the cursor takes a second press', () => {
  for (const [next, id] of [
    [[revised(a, 'No'), b], 'a'],
    [[b, c], 'b'],
  ] as const) {
    const ui = three()
      .load([...next])
      .press('y');
    assert.equal(ui.answers, []);
    assert.equal(ui.press('y').answers, [`accept ${id}`]);
  }
});

test('a reason typed while the proposal changed does not apply to the new text', () => {
  const ui = three().press('n');
  assert.equal(ui.load([revised(a, 'No')]).reply('no').answers, []);
  assert.match(ui.status, 'will not be saved');
});

test('new proposals appear, and the cursor stays on its item', () => {
  const ui = new Driver([b, c]).load([a, b, c]);
  assert.equal([ui.listed, ui.selected], [['a', 'b', 'c'], 'b']);
  assert.match(ui.status, '1 new item');
  assert.equal(ui.press('y').answers, ['accept b']);
});

test('the graph walks edges in both directions, steps back, and goes to a decision', () => {
  const old = proposal('old', { status: 'superseded' });
  const base = inForce('base', { edges: [{ type: 'supersedes', to: 'old' }] });
  const ui = new Driver([
    old,
    base,
    proposal('a', { edges: [{ type: 'depends_on', to: 'base' }] }),
  ]);
  assert.equal(ui.press('o').listed, ['a', 'depends on base']);
  assert.equal(ui.press('enter').listed, ['base', 'supersedes old', 'needed by a']);
  assert.is(ui.press('enter left').selected, 'old');
  assert.equal([ui.press('o').state.tab, ui.selected], ['History', 'old']);
});

test('q saves, and ctrl-c asks only if there is something to lose', () => {
  const exit = (keys: string) => (three().press(keys).state.effect as any)?.how;
  assert.equal(
    ['y q', 'ctrl-c', 'y ctrl-c', 'y ctrl-c y', 'y ctrl-c k', 'y ctrl-c ctrl-c'].map(exit),
    ['save', 'drop', undefined, 'drop', 'keep', 'keep'],
  );
  assert.equal(three().press('y ctrl-c n').answers, ['accept a']);
});

test('every binding can be reached in each of its modes', () => {
  for (const binding of BINDINGS) {
    for (const mode of binding.modes) {
      const owner = (key: string) =>
        BINDINGS.find((one) => one.modes.includes(mode) && one.keys.includes(key));
      assert.ok(
        binding.keys.some((key) => owner(key) === binding),
        `${binding.keys} in ${mode}`,
      );
    }
  }
});

test.run();
