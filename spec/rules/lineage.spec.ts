import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createEarlierVersionFinder } from '../../lib/rules/engine/lineage.js';

test('a new file is compared only with the deleted files that share its rarer lines', async () => {
  const count = 200;
  let reads = 0;
  const buildText = (name: string) =>
    `// Licence\n\nexport const ${name} = computeSomething();\n}\n`;
  const deleted = Array.from({ length: count }, (_, index) => {
    const earlier = {
      path: `old${index}.js`,
      get text() {
        reads++;
        return buildText(`old${index}`);
      },
    };
    return { change: { path: earlier.path, after: null }, earlier: [earlier] };
  });
  const added = [...Array.from({ length: count }, (_, index) => `new${index}`), 'old7', 'old7'].map(
    (name) => ({ change: { path: `lib/${name}.js`, after: buildText(name) }, earlier: [] }),
  );
  const applied = {
    files: [...deleted, ...added],
    isWaived: async () => false,
    covers: async () => true,
  };
  const findEarlier = createEarlierVersionFinder(applied as any);
  const sources: string[] = [];
  for (const file of added)
    sources.push(...(await findEarlier(file as any)).map(({ path }) => path));
  assert.equal(sources, ['old7.js']);
  assert.ok(reads < 5 * count, `${reads} reads`);
});

test.run();
