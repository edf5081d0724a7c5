import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { matchesPath } from '../../lib/site/path-filter.js';

const CASES: [glob: string, governed: string[], others: string[]][] = [
  ['src/**/*.ts', ['.', 'src', 'src/engine', 'src\\a.b\\', 'src/a.ts'], ['lib', 'src/a.py']],
  ['packages/*/src/**', ['packages/api', 'packages/api/src/x'], ['packages/api/test']],
  ['src/*.ts', ['src'], ['src/engine']],
  ['src', ['src/engine/deep'], ['srcs']],
  ['{app/models,lib/{a,b}}/*.rb', ['app', 'app/models', 'lib/b'], ['app/views', 'lib/c']],
  ['app/[locale]/*/page.tsx', ['app/[locale]', 'app/[locale]/shop'], ['app/api']],
  ['**/*.yml', ['.github', 'a/b'], ['a/b.ts']],
];

test('a path is governed by a glob that matches it, or that could match a file in it', async () => {
  for (const [glob, governed, others] of CASES) {
    for (const path of [...governed, ...others]) {
      const facets = { status: 'accepted' as const, scopes: [], reaches: [{ glob }] };
      assert.is(await matchesPath(facets, path), governed.includes(path), `${glob} ${path}`);
    }
  }
});

test('a rule does not govern a folder that it excludes, and a scope governs by its name', async () => {
  const reaches = [{ glob: '**', except: ['legacy/**', '**/*.test.ts'] }];
  const matches = (path: string) =>
    matchesPath({ status: 'accepted', scopes: ['api'], reaches }, path);
  const paths = ['src', 'legacy/old', 'src/a.test.ts', 'legacy/api'];
  assert.equal(await Promise.all(paths.map(matches)), [true, false, false, true]);
});

test.run();
