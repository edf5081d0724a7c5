import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { askCatalog } from '../../lib/app/questions/ask.js';
import { check, checkCatalog } from '../../lib/app/questions/check.js';
import { search, searchCatalog } from '../../lib/app/questions/search.js';
import { findClaims } from '../../lib/app/questions/search-claims.js';
import { findSimilar, searchSimilar } from '../../lib/app/questions/similar.js';
import { propose } from '../../lib/app/record/propose.js';
import { completeContent } from '../../lib/domain/decision.js';
import type { Gap } from '../../lib/domain/gap.js';
import { LIMITS } from '../../lib/domain/limits.js';
import type { Catalog } from '../../lib/project/catalog.js';
import { type Fields, logOf, rejecting } from '../search/records.js';
import { Sandbox } from '../support/sandbox.js';

const FETCHING = { title: 'Data fetching', chosen: 'TanStack Query', rejected: rejecting('SWR') };
const FIRST = 'd-000000000001';

function catalogOf(records: Fields[], ...gaps: Partial<Gap>[]) {
  const { index, decisions } = logOf(...records);
  const gap = { message: 'An event is newer.', hint: 'Upgrade.', decision: null, matters: true };
  return {
    index,
    at: (slot: number) => decisions[slot],
    count: () => 0,
    gaps: gaps.map((one) => ({ ...gap, ...one })),
  } as Catalog;
}

const verdict = (catalog: Catalog, topic: string) => checkCatalog(catalog, { topic }).verdict;

test('each kind of empty answer has its own note', () => {
  const note = (catalog: Catalog, query: string) => searchCatalog(catalog, { query }).note;
  assert.match(note(catalogOf([]), 'queue'), 'No decisions are recorded');
  assert.match(note(catalogOf([FETCHING]), 'the'), 'no word');
  assert.match(note(catalogOf([FETCHING]), 'queue'), 'No decision matches');
  assert.match(note(catalogOf([FETCHING]), 'short queue names'), 'weak');
  assert.match(note(catalogOf([FETCHING], {}), 'queue'), 'could not be read');
  assert.is(note(catalogOf([FETCHING]), 'fetching'), undefined);
});

test('a scope keeps its own decisions and those with none', () => {
  const catalog = catalogOf([['shop'], ['Admin'], []].map((scope) => ({ ...FETCHING, scope })));
  const { results } = searchCatalog(catalog, { query: 'fetching', scope: 'admin' });
  assert.equal(
    results.map(({ number }) => number),
    [2, 3],
  );
});

test('a query may be as long as a field, and may not be empty', () => {
  const ofLength = (length: number) => () =>
    searchCatalog(catalogOf([FETCHING]), { query: 'a'.repeat(length) });
  assert.not.throws(ofLength(LIMITS.fieldBytes));
  assert.throws(ofLength(LIMITS.fieldBytes + 1), /over the limit of 256 KB/);
  assert.throws(ofLength(0), /is empty/);
  for (const limit of [0, -1, 1.5, Number.NaN]) {
    assert.throws(() => searchCatalog(catalogOf([]), { query: 'queue', limit }), /whole number/);
  }
});

test('claims keep to the budget, except for the first', () => {
  const within = (maxTokens: number) =>
    findClaims(catalogOf([FETCHING]), { query: 'SWR', maxTokens });
  const all = within(1500);
  assert.equal([all.claims.length, all.truncated, all.usage.source_decisions], [2, false, 1]);
  assert.is(within(all.tokens_used).truncated, false);
  assert.equal(within(all.tokens_used - 1).claims, all.claims.slice(0, 1));
  assert.equal([within(1).claims.length, within(1).truncated], [1, true]);
});

test('claims leave out a record far behind the best', () => {
  const catalog = catalogOf([FETCHING, { title: 'Logos', body: 'One holds data.' }]);
  const query = 'data fetching with SWR or TanStack Query';
  assert.is(searchCatalog(catalog, { query }).results.length, 2);
  assert.is(findClaims(catalog, { query }).usage.source_decisions, 1);
});

test('a gap makes a verdict incomplete, unless a ruling stands without it', () => {
  assert.is(verdict(catalogOf([FETCHING], {}), 'Apollo'), 'incomplete');
  assert.is(verdict(catalogOf([FETCHING], { matters: false }), 'Apollo'), 'not_ruled_out');
  assert.is(verdict(catalogOf([FETCHING], {}), 'SWR'), 'ruled_out');
  assert.is(verdict(catalogOf([FETCHING], { decision: FIRST }), 'SWR'), 'incomplete');
  assert.is(askCatalog(catalogOf([FETCHING], {}), { question: 'which queue?' }).incomplete, true);
});

test('a doubtful match is advisory, and the nearest decision brings its options', () => {
  const checked = checkCatalog(catalogOf([FETCHING]), { topic: 'measure the SWR of the antenna' });
  assert.equal(
    checked.governing_decisions.map(({ force, doubt }) => [force, doubt]),
    [['advisory', 'context']],
  );
  assert.equal(checked.nearest[0].rejected, FETCHING.rejected);
});

test('an unsure option is only ever called considered', () => {
  const rejected = [{ option: 'SWR', why: '', deferred: true, unsure: true }];
  const catalog = catalogOf([{ ...FETCHING, rejected }]);
  const checked = checkCatalog(catalog, { topic: 'fetch data with SWR' });
  const { claims } = findClaims(catalog, { query: 'SWR' });
  assert.equal([checked.verdict, checked.possibly_ruled_out], ['not_ruled_out', true]);
  assert.match(checked.reason, 'ADR-001 considered "SWR"');
  assert.equal([claims[1].text, claims[1].closed], ['Considered SWR', undefined]);
});

test('nothing from a repository that is followed as advice is binding', () => {
  const records = [
    FETCHING,
    { title: 'Avoid default exports' },
    { title: 'Dates', rules: [{ kind: 'FORBID_DEPENDENCY', value: 'moment' }] },
    { title: 'A GraphQL gateway', status: 'rejected', ruling: { type: 'imported' } },
  ] as Fields[];
  const advice = catalogOf(records.map((record) => ({ ...record, advisory: true })));
  for (const topic of ['SWR', 'use default exports', 'add moment', 'add a GraphQL gateway']) {
    assert.is(verdict(catalogOf(records), topic), 'ruled_out', topic);
    assert.equal(
      checkCatalog(advice, { topic }).governing_decisions.map(({ force }) => force),
      ['advisory'],
    );
  }
});

test('a proposal does not contradict what it supersedes', () => {
  const relations = (fields: Partial<Fields>) =>
    findSimilar(catalogOf([FETCHING]), {
      proposal: completeContent({ title: 'Data fetching', chosen: 'SWR', ...fields }),
    }).map(({ relation }) => relation);
  assert.equal(relations({}), ['contradiction']);
  assert.equal(relations({ edges: [{ type: 'supersedes', to: FIRST }] }), []);
});

test('on a real log, sources narrow and a proposal is not its own duplicate', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const workspace = repo.workspace();
  const [{ decision }] = await propose(workspace, [{ fields: FETCHING }], { accept: true });
  repo.write({
    '.decide.yml': `follow:\n  - name: policy\n    url: ${box.root}/policy\n    binding: true\n`,
  });

  assert.is((await check(workspace, { topic: 'Apollo' })).verdict, 'incomplete');
  assert.is((await check(workspace, { topic: 'SWR', sources: ['local'] })).verdict, 'ruled_out');
  assert.equal((await search(workspace, { query: 'SWR', sources: ['policy'] })).results, []);
  const refusal = await check(workspace, { topic: 'SWR', sources: ['other'] }).catch(
    (error) => error,
  );
  assert.is(refusal.code, 'bad-input');
  assert.equal(await searchSimilar(workspace, { proposal: decision }), []);
  assert.is(
    (await searchSimilar(workspace, { proposal: completeContent(FETCHING) }))[0].id,
    decision.id,
  );
});

test.run();
