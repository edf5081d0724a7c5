import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import type { Decision } from '../../lib/domain/decision.js';
import { findFamilies, layOutFamily, listFamilyMembers } from '../../lib/site/lineage.js';

const pairs = fc.uniqueArray(
  fc.tuple(fc.nat(8), fc.nat(8)).filter(([a, b]) => a !== b),
  { selector: String, maxLength: 14 },
);

function decisionsOf(arrows: number[][]): Map<string, Decision> {
  const ids = [...new Set(arrows.flat())];
  const edgesOf = (id: number) =>
    arrows
      .filter(([older]) => older === id)
      .map(([, to]) => ({ type: 'superseded_by', to: `${to}` }));
  return new Map(
    ids.map((id) => [
      `${id}`,
      { id: `${id}`, status: 'superseded', edges: edgesOf(id) } as Decision,
    ]),
  );
}

test('every arrow is drawn once, and no boxes overlap, even around a circle', () => {
  const property = fc.property(pairs, (arrows) => {
    const decisions = decisionsOf(arrows);
    const families = findFamilies(decisions);
    const plots = families.map(layOutFamily);
    assert.is(families.flatMap(listFamilyMembers).length, decisions.size);
    assert.is(plots.flatMap(({ routes }) => routes).length, arrows.length);
    for (const row of plots.flatMap(({ rows }) => [...rows])) {
      const places = row.filter(({ decision }) => decision).map(({ x }) => x);
      assert.ok(places.every((place, at) => at === 0 || place - places[at - 1] > 0.999));
    }
  });
  fc.assert(property, { seed: 17 });
});

test('with no circle, each arrow goes down a row at a time', () => {
  const property = fc.property(pairs, (arrows) => {
    const plots = findFamilies(decisionsOf(arrows.filter(([a, b]) => a < b))).map(layOutFamily);
    for (const { nodes } of plots.flatMap(({ routes }) => routes))
      assert.ok(nodes.every(({ row }, at) => row === nodes[0].row + at));
  });
  fc.assert(property, { seed: 17 });
});

test.run();
