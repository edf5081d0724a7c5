import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { completeContent } from '../../lib/domain/decision.js';
import { Sandbox } from '../support/sandbox.js';
import { giveKey, plantEvent, readEvents, startTeam } from '../support/team.js';

const FILE = 'docs/adr/0001-ledger.md';
const adr = (rules: string[], status = 'Accepted', decision = 'Amounts are whole numbers.') =>
  `# 1. Ledger amounts\n\n## Status\n\n${status}\n\n## Decision\n\n${decision}\n\n## Constraints\n\n${rules.map((one) => `- FORBID_LITERAL: ${one}\n`).join('')}`;
const by = { name: 'Reader', email: 'reader@example.com', via: 'mcp' };

const rulesOf = (repo) => repo.json('show', '1').rules.map(({ value }) => value);
const merge = (repo, text: string) => {
  repo.write({ [FILE]: text }).commit('Edit the ADR', '--no-verify');
  repo.git('push', '-q', '--no-verify');
};

/** An amendment as `study` records it, over the newest revision. */
function plantReading(repo, rule = 'parseFloat') {
  const record = repo.json('show', '1');
  const base = completeContent(record.amendment?.content ?? record);
  const events = readEvents(repo).filter(({ decision }) => decision === record.id);
  plantEvent(repo, {
    ...{ v: 1, type: 'amended', decision: record.id, by, at: '2026-01-01T00:00:00.000Z' },
    after: events.map(({ id }) => id),
    origin: { source: 'study' },
    content: {
      ...base,
      chosen: 'Integers',
      rejected: [{ option: 'Floating point', why: 'it drifts' }],
      rules: [...base.rules, { kind: 'FORBID_LITERAL', value: rule }],
    },
  });
}

function studied(box, { reviewed = false } = {}) {
  const team = startTeam(box);
  const { a } = team;
  if (reviewed) {
    giveKey(a, 'lead');
    a.decide('reviewers', 'add');
  }
  merge(a, adr(['toFixed']));
  a.decide('import', 'docs/adr');
  a.commit('List the folder').git('push', '-q');
  plantReading(a);
  a.decide('accept', '1');
  a.decide('sync');
  return team;
}

test('each merged edit takes effect and keeps the reading, in every clone alike', () => {
  using box = new Sandbox();
  const { a, join } = studied(box);
  const [b, ci] = [join('b'), join('ci')];
  merge(a, adr(['toFixed', 'Math.round']));
  assert.equal(a.json('import').records[0].change, 'updated');
  b.git('pull', '-q');
  const ids = (repo) => readEvents(repo).map(({ id }) => id);
  assert.equal(ids(b), ids(a));
  const { chosen, rejected, amendment } = b.json('show', '1');
  assert.equal([chosen, rejected[0].option, amendment], ['Integers', 'Floating point', null]);
  assert.equal(rulesOf(b), ['toFixed', 'Math.round', 'parseFloat']);
  assert.equal(b.json('import').records, []);

  ci.git('fetch', '-q');
  ci.git('checkout', '-q', '--detach', 'origin/main');
  ci.write({ 'src/sum.js': 'Math.round(parseFloat(text));\n' }).commit('Sum', '--no-verify');
  assert.is(ci.json('guard', '--range', 'origin/main...HEAD').violations.length, 2);

  merge(a, adr(['Math.round'], 'Accepted', 'Amounts are decimals.'));
  assert.match(a.attempt(['import']).text, /Its choice changed/);
  assert.equal(rulesOf(a), ['Math.round', 'parseFloat']);
  assert.match(a.json('show', '1').chosen, /decimals/);
});

test('an edit on a branch waits with the reading in it, until it is merged', () => {
  using box = new Sandbox();
  const { a } = studied(box);
  a.write({ [FILE]: adr(['Math.round']) }).decide('import');
  const waiting = a.json('show', '1').amendment.content.rules.map(({ value }) => value);
  assert.equal(waiting, ['Math.round', 'parseFloat']);
  assert.equal(rulesOf(a), ['toFixed', 'parseFloat']);
  plantReading(a, 'Number(');
  merge(a, adr(['Math.round']));
  a.decide('import');
  assert.equal(rulesOf(a), ['Math.round', 'parseFloat']);
  a.decide('accept', '1');
  assert.equal(rulesOf(a), ['Math.round', 'parseFloat', 'Number(']);
});

test('a reading outlives a deprecation, and an import that had not seen it', () => {
  using box = new Sandbox();
  const { a, join } = startTeam(box);
  merge(a, adr(['toFixed']));
  a.decide('import', 'docs/adr');
  a.commit('List the folder').git('push', '-q');
  const b = join('b');
  plantReading(a);
  a.decide('accept', '1');
  merge(b, adr(['Math.round']));
  b.decide('import');
  b.decide('sync');
  a.git('pull', '-q');
  assert.equal(rulesOf(a), ['Math.round', 'parseFloat']);
  merge(a, adr(['Math.round'], 'Deprecated'));
  a.decide('import');
  assert.is(a.json('show', '1').status, 'deprecated');
  merge(a, adr(['isNaN']));
  a.decide('import');
  assert.equal([a.json('show', '1').status, rulesOf(a)], ['accepted', ['isNaN', 'parseFloat']]);
});

test("a person's change to a reading is part of it, whether it waits or was accepted", () => {
  using box = new Sandbox();
  const { a } = studied(box);
  plantReading(a, 'Number(');
  a.decide('amend', '1', '--scope', 'money', '--accept');
  merge(a, adr(['isNaN']));
  a.decide('import');
  assert.equal(rulesOf(a), ['isNaN', 'parseFloat', 'Number(']);
  assert.equal(a.json('show', '1').scope, ['money']);
  a.decide('amend', '1', '--rationale', 'Mine', '--accept');
  merge(a, adr(['Math.round']));
  a.decide('import');
  const { rationale, rules } = a.json('show', '1');
  assert.equal([rationale, rules[0].value], ['Mine', 'Math.round']);
});

test('with reviewers, only a signed reading is carried, and only by a reviewer', () => {
  using box = new Sandbox();
  const { a, join } = studied(box, { reviewed: true });
  const b = join('b');
  plantReading(b, 'smuggled');
  b.decide('sync');
  merge(a, adr(['Math.round']));
  b.git('pull', '-q');
  b.decide('import');
  assert.equal(rulesOf(b), ['toFixed', 'parseFloat']);
  b.decide('sync');
  a.decide('sync');
  a.decide('import');
  a.decide('sync');
  b.decide('sync');
  assert.equal(rulesOf(b), ['Math.round', 'parseFloat']);
  assert.is(b.json('show', '1').ruling.signer, 'lead');
});

test.run();
