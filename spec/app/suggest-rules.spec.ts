import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { suggestRulesForReview } from '../../lib/app/record/review/inspect.js';
import type { Decision } from '../../lib/domain/decision.js';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { proposal } from '../tui/driver.js';

async function suggested(repo: Folder, options: string[], fields: Partial<Decision> = {}) {
  const rejected = options.map((option) => ({ option, why: '' }));
  const found = await suggestRulesForReview(
    repo.workspace('review'),
    proposal('T', { rejected, ...fields }),
  );
  return found.map(({ rule }) => rule.value);
}

const needing = (...names: string[]) =>
  JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, '1'])) });

test('a name alone is no evidence', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'package.json': '{ "description": "was luxon" }' });
  assert.equal(await suggested(repo.commit('Start'), ['Luxon', 'was', 'react-table']), []);
});

test('a manifest shows a package, under the name that would forbid it', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({
    'web/package.json': needing('moment'),
    'go.mod': 'module x.org/shop\nrequire github.com/go-chi/chi/v5 v5.0.0\n',
    'broken/Cargo.toml': '[',
  });
  assert.equal(await suggested(repo, ['Use Moment.js for dates', 'chi', 'Monolith']), [
    'moment',
    'github.com/go-chi/chi',
  ]);
});

test('so does a manifest of the past', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  for (const names of [['moment', 'swr'], ['swr'], ['date-fns']]) {
    repo.write({ 'package.json': needing(...names) }).commit(`Need ${names}`);
  }
  assert.equal(await suggested(repo, ['Moment', 'SWR', 'Luxon']), ['moment', 'swr']);
});

test('so does an import, unless it is of our own code, a type or a comment', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({
    'a.py': 'import arrow\nimport billing\n# import pendulum\n',
    'billing.py': '',
    'a.rs': 'use std::sync::Mutex;\nfn f() { Mutex::new(1); }\n',
  });
  assert.equal(await suggested(repo, ['Arrow', 'Billing', 'Pendulum', 'Mutex']), ['arrow']);
});

test('so does its spelling as code in the record', async () => {
  using box = new Sandbox();
  const body = 'We tried `luxon` and `@js-joda/core`.\n```js\nimport chalk from "chalk";\n```';
  const options = ['Luxon', '@js-joda/core', 'Chalk', '`dayjs`'];
  assert.equal(await suggested(box.repo(), options, { body }), [
    'luxon',
    '@js-joda/core',
    'chalk',
    'dayjs',
  ]);
});

test('other code is no package', async () => {
  using box = new Sandbox();
  const code = [
    'try-catch',
    'process.env',
    'setup.py',
    'src/db',
    'fireEvent',
    'tool_choice',
    'any',
  ];
  const told = ['force', 'render()', 'retries', 'develop', 'preview builds for every branch'];
  const spans = [...code, '--force', 'force', 'render()', 'retries', 'retries: 3', 'preview'];
  const body = `${spans.map((one) => `\`${one}\``).join(', ')} and the \`develop\` branch`;
  assert.equal(await suggested(box.repo(), [...code, ...told], { body }), []);
});

test('an option that may not have lost, or that the choice uses, is left alone', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'package.json': needing('moment', 'luxon', 'dayjs', 'swr') });
  const rejected = [
    { option: 'moment', why: '', deferred: true },
    { option: 'luxon', why: '', unsure: true },
    { option: 'dayjs everywhere', why: '' },
    { option: 'swr', why: '' },
  ];
  const chosen = 'Native dates on the server, and the browser keeps its Dayjs helpers';
  assert.equal(await suggested(repo, [], { rejected, chosen }), ['swr']);
});

test.run();
