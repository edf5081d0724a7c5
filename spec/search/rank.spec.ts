import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { splitWords } from '../../lib/prose/words.js';
import { indexText, ROW_WIDTH } from '../../lib/search/document.js';
import { buildMemoryIndex } from '../../lib/search/memory-index.js';
import { rank } from '../../lib/search/rank.js';
import { collectTerms, termName } from '../../lib/search/term-ids.js';
import { logOf, rejecting } from './records.js';

const OTHERS = [{ title: 'Keep money in cents' }, { title: 'Sign every release' }];
const numbers = (found) => found.map(({ decision }) => decision.number);

for (const [kind, title, query] of [
  ['a plural', 'Request handlers stay thin', 'handler'],
  ['a tense', 'Retry failed jobs', 'retrying'],
  ['a short word', 'Version the API', 'api'],
  ['a language of two letters', 'Write services in Go', 'go'],
  ['a name with a symbol', 'Write the engine in C++', 'c++'],
  ['a plural abbreviation', 'Shorten URLs', 'url'],
  ['camel case in the record', 'Wrap HttpClientFactory', 'client factory'],
  ['snake case in the query', 'List invoices by page', 'list_invoices'],
  ['a path', 'Handlers stay thin', 'app/handlers/new.py'],
  ['a name spelt another way', 'Replace node-fetch', 'NodeFetch'],
  ['a name with its version', 'Test with JUnit5', 'junit'],
  ['a short form', 'One database for each service', 'db'],
  ['a long form', 'Deploy on k8s', 'Kubernetes'],
  ['initials', 'Generate the table of contents', 'toc'],
  ['spelt-out initials', 'The CLI prints JSON', 'command line'],
  ['a synonym', 'Passwords live in the vault', 'credentials'],
  ['a compound', 'Keep a changelog', 'change log'],
  ['a split compound', 'Rotate the access log', 'accesslog'],
  ['the start of a word', 'Use Elasticsearch', 'elastic'],
  ['British spelling', 'Serialize colors as hex', 'serialise colours'],
  ['a missing accent', 'Stratégie de déploiement', 'deploiement'],
  ['a decomposed accent', 'État global', 'e\u0301tat'],
  ['a sharp s', 'Größe begrenzen', 'grosse'],
  ['Cyrillic', 'Хранить деньги в копейках', 'ДЕНЬГИ'],
  ['Japanese', '金額は整数で保存する', '整数'],
  ['one Chinese character', '使用锁保护队列', '锁'],
  ['Korean with a particle', '데이터베이스를 분리한다', '데이터베이스'],
  ['Latin letters inside Japanese', 'キャッシュにRedisを使う', 'redis'],
]) {
  test(`finds a title by ${kind}`, () => {
    assert.is(numbers(logOf({ title }, ...OTHERS).find(query))[0], 1);
  });
}

test('a title outweighs a mention, and prose outweighs code', () => {
  const { find } = logOf(
    { title: 'One', body: 'Some words.\n```\nqueue\n```\n' },
    { title: 'Two', body: 'Some queue words.' },
    { title: 'The queue' },
  );
  assert.equal(numbers(find('queue')), [3, 2, 1]);
});

test('the word itself outweighs a synonym', () => {
  assert.equal(
    numbers(logOf({ title: 'Log exceptions' }, { title: 'Log errors' }).find('error')),
    [2, 1],
  );
});

test('a decision in force ranks above a proposal, and both above a dead one', () => {
  const title = 'Poll for jobs';
  const { find } = logOf({ title, status: 'superseded' }, { title, status: 'proposed' }, { title });
  assert.equal(numbers(find('polling')), [3, 2, 1]);
});

test('a hit says which words matched, and where', () => {
  const { find } = logOf({ title: 'Data fetching', rejected: rejecting('SWR') });
  const [{ matched, fields }] = find('fetch invoices with SWR');
  assert.equal(matched, ['fetch', 'SWR']);
  assert.equal(fields, ['title', 'rejected', 'rationale']);
});

test('with one decision, a real match is firm and a passing one is weak', () => {
  const { find } = logOf({
    title: 'Data fetching',
    rejected: rejecting('SWR'),
    rationale: 'The page stays fresh.',
  });
  assert.is(find('SWR')[0].weak, false);
  assert.is(find('how do we fetch data?')[0].weak, false);
  assert.is(find('print the invoice page in landscape')[0].weak, true);
  assert.equal(find('which font is the logo in?'), []);
});

test('finds one decision among 10,000, and keeps ties in slot order', () => {
  const filler = indexText('Service limits', 'Each request has a budget.');
  const documents = Array.from({ length: 10_000 }, () => filler);
  documents[7777] = indexText('Request handlers', '');
  const hits = rank(buildMemoryIndex(documents), 'add a request handler', { limit: 3 });
  assert.equal(
    hits.map(({ slot, weak }) => [slot, weak]),
    [
      [7777, false],
      [0, true],
      [1, true],
    ],
  );
});

test('a dead slot and a filter both leave the rest ranked', () => {
  const dead = { terms: new Uint32Array(0), row: Array(ROW_WIDTH).fill(0) };
  const index = {
    ...buildMemoryIndex([dead, indexText('Queues', ''), indexText('Queues', '')]),
    size: 2,
  };
  const hits = rank(index, 'queue', { limit: 1, admits: (slot) => slot !== 1 });
  assert.equal(
    hits.map(({ slot }) => slot),
    [2],
  );
});

test('an empty log or a query with no words gives nothing', () => {
  assert.equal(logOf().find('queue'), []);
  for (const query of ['', 'the of', '?!']) assert.equal(logOf(...OTHERS).find(query), []);
});

test('a name made of stop words is found, with or without a hyphen', () => {
  const { find } = logOf(...OTHERS, { title: 'While let' }, { title: 'If let' });
  for (const query of ['while let', 'while-let']) {
    assert.equal(
      find(query).map(({ decision, weak }) => [decision.title, weak]),
      [['While let', false]],
    );
  }
});

test('any text indexes to 32-bit numbers and ranks with finite scores', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.lorem(), fc.string());
  const property = fc.property(text, text, (title, body) => {
    const { terms, row } = indexText(title, body.repeat(50));
    for (const value of [...terms.values(), ...row]) assert.is(value >>> 0, value);
    for (const { score } of logOf({ title, body }).find(`${title} ${body}`))
      assert.ok(score >= 0 && score < Infinity);
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test('the remembered runs of text give the terms that the words do', () => {
  const piece = fc.oneof(fc.lorem(), fc.string({ unit: 'binary' }), fc.string({ maxLength: 80 }));
  const property = fc.property(fc.array(piece), (pieces) => {
    const words = pieces.flatMap((one) => splitWords(one)).filter(({ terms }) => terms.length > 0);
    for (const _pass of ['learning', 'recalling']) {
      const found = [];
      assert.is(collectTerms(pieces.join(' '), found), words.length);
      assert.equal(
        found.map(termName),
        words.flatMap(({ terms }) => terms),
      );
    }
  });
  fc.assert(property, { seed: 11, numRuns: 300 });
  const many = Array.from({ length: 70_000 }, (_, at) => `x${at}`);
  const found = [];
  collectTerms([...many, ...many].join(' '), found);
  assert.is(found.map(termName).join(), [...many, ...many].join());
});

test.run();
