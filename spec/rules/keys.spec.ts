import fc from 'fast-check';
import picomatch from 'picomatch';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { listDecisionKeys } from '../../lib/rules/decision-keys.js';
import { enforce } from '../../lib/rules/engine.js';
import { findMatchingGlob } from '../../lib/rules/glob.js';
import { findGovernance, listChangeKeys, listPathKeys } from '../../lib/rules/keys.js';
import { decisionWith, treeOf, verdictOn } from '../support/rules.js';

const joined = (...parts: string[]) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((all) => all.join('/'));
const paths = joined('app', 'db', 'a.ts', 'b.py', '.x');
const globs = joined(
  'app',
  'db',
  'a.ts',
  '**',
  '*',
  '*.ts',
  '{app,db/a.ts}',
  '[ab].*',
  '*.{py,ts}',
);

test('every decision that a change breaks is found by its keys', async () => {
  const rule = fc.constantFrom(
    'FORBID_LITERAL: db.get(',
    'FORBID_LITERAL: ;',
    'FORBID_PATTERN: g.t',
    'FORBID_IMPORT: app/db',
    'FORBID_IMPORT: app.db.*',
    'FORBID_DEPENDENCY: PyYAML',
    'FORBID_DEPENDENCY: ya*',
    'FORBID_PATH: **/*.py',
    'REQUIRE_PATH: app/*',
  );
  const text = fc.constantFrom(
    null,
    'import "./db";',
    'import ".";',
    'import yaml',
    'from . import x',
    'db.get(1)',
  );
  let broken = 0;
  const found = fc.asyncProperty(
    rule,
    fc.array(globs, { maxLength: 2 }),
    paths,
    text,
    async (one, scope, path, after) => {
      const decision = await decisionWith([one], { paths: scope });
      const changes = [{ path, before: '', after }];
      const all = await enforce({
        changes,
        decisions: [decision],
        today: '',
        tree: treeOf({ [path]: after }),
      });
      broken += all.violations.length;
      assert.equal((await verdictOn(decision, changes)).violations, all.violations);
    },
  );
  await fc.assert(found, { seed: 1, numRuns: 1500 });
  assert.ok(broken > 50);
});

test('every decision that governs a path is found by its keys', async () => {
  const scopes = fc.array(fc.constantFrom('apps', 'app.db', 'x'), { maxLength: 1 });
  const found = fc.asyncProperty(globs, scopes, paths, async (glob, scope, path) => {
    const decision = await decisionWith([], { paths: [glob], scope });
    fc.pre((await findGovernance(decision, path)) !== null);
    return listDecisionKeys(decision).some((key) => listPathKeys(path).includes(key));
  });
  await fc.assert(found, { seed: 1, numRuns: 400 });
});

test('whatever picomatch matches is matched without it too', async () => {
  const agrees = fc.asyncProperty(globs, paths, async (glob, path) => {
    fc.pre(picomatch(glob, { dot: true })(path));
    return (await findMatchingGlob([glob], path)) === glob;
  });
  await fc.assert(agrees, { seed: 1, numRuns: 500 });
});

test('brackets in a folder name are text', async () => {
  for (const glob of ['app/(auth)/**', 'app/(auth)/*/*.ts', 'app/*/[id]/**']) {
    assert.is(await findMatchingGlob([glob], 'app/(auth)/[id]/a.ts'), glob);
  }
});

test('an unrelated change finds no rule, whatever its shape', async () => {
  const decision = await decisionWith([
    'FORBID_DEPENDENCY: old7',
    { FORBID_LITERAL: 'import old7', include_paths: ['**/part7/**', 'app/part7/**'] },
    { FORBID_LITERAL: 'import old7', include_paths: ['app/**'] },
  ]);
  const keys = listChangeKeys({ path: 'app/part8/a.py', before: null, after: 'import old8' });
  assert.equal(
    listDecisionKeys(decision).filter((key) => keys.includes(key)),
    [],
  );
});

const SCOPES: [scope: string, path: string, matches: boolean][] = [
  ['api', 'app/api/a.py', true],
  ['api', 'rapid_import/a.py', false],
  ['handler', 'app/handlers/a.py', true],
  ['policies', 'src/RetryPolicy.java', true],
  ['caches', 'cache/a.go', true],
  ['handlers.invoices', 'app/handlers/invoices.py', true],
  ['handlers.invoices', 'app/handlers/orders.py', false],
];
for (const [scope, path, matches] of SCOPES) {
  test(`the scope ${scope} ${matches ? 'governs' : 'does not govern'} ${path}`, async () => {
    const found = await findGovernance(await decisionWith([], { scope: [scope] }), path);
    assert.equal(found, matches ? { by: 'scope', matched: scope } : null);
  });
}

test('a rule governs its own paths, less those that it excludes', async () => {
  const rule = { FORBID_LITERAL: 'x', include_paths: ['src/**'], exclude_paths: ['**/*.md'] };
  const decision = await decisionWith([rule, 'FORBID_LITERAL: y']);
  assert.equal(await findGovernance(decision, 'src/a.ts'), { by: 'rule', matched: 'src/**' });
  assert.is(await findGovernance(decision, 'src/a.md'), null);
});

test.run();
