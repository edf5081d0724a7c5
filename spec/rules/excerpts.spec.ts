// The engine parses only excerpts of a long file. These specs hold it to a reading of the whole.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import type { FileChange } from '../../lib/domain/change.js';
import { detectDialect, type Grammar } from '../../lib/rules/code/dialects.js';
import { FileVersion } from '../../lib/rules/engine/file-version.js';
import { getSource } from '../../lib/rules/engine/source.js';
import { enforce } from '../../lib/rules/engine.js';
import { listChangeKeys } from '../../lib/rules/keys.js';
import { cutExcerpt, findInCode } from '../../lib/rules/syntax/excerpt.js';
import { readOutline } from '../../lib/rules/syntax/outline.js';
import { createWordTest, splitKeyWords } from '../../lib/rules/words.js';
import { arbitraryDeclarations, LANGUAGES } from '../support/programs.js';
import { decisionWith, treeOf, verdictOn } from '../support/rules.js';

const SOURCE = Object.getPrototypeOf(getSource(new FileVersion('', '', treeOf({}))));
const DAMAGE = ['{', '}', ')', '"', '`', '/*', '"""', ' = = ', '\n '];

/** Runs `work` with excerpts turned off. */
async function readWhole<T>(work: () => Promise<T>): Promise<T> {
  const { excerpt } = SOURCE;
  SOURCE.excerpt = async () => null;
  try {
    return await work();
  } finally {
    SOURCE.excerpt = excerpt;
  }
}

for (const language of LANGUAGES) {
  const { path, head, rules } = language;
  const grammar = detectDialect(path)?.grammar as Grammar;
  const judge = async (changes: FileChange[]) => {
    const verdicts = [];
    // One rule at a time, since a file that many rules read is parsed whole.
    for (const decision of await decisions)
      verdicts.push(
        await enforce({ changes, decisions: [decision], today: '2030-01-01', tree: treeOf({}) }),
      );
    return verdicts;
  };
  const decisions = Promise.all(rules.map((rule) => decisionWith([rule])));
  const declarations = arbitraryDeclarations(language);

  test(`${path}: excerpts give the verdicts of whole files, as code is added and moved`, async () => {
    const brokenRules = new Set<string>();
    const agrees = fc.asyncProperty(declarations, fc.boolean(), async (parts, isCrlf) => {
      const join = (list: string[]): string =>
        `${head}${list.join('\n')}\n`.replaceAll('\n', isCrlf ? '\r\n' : '\n');
      const changes = [
        { path, before: join(parts.slice(2).toReversed()), after: join(parts.slice(1)) },
        { path: `new/${path}`, before: null, after: join(parts) },
      ];
      // Files are read with plain line ends, so only those must be quick.
      assert.ok(isCrlf || readOutline(join(parts), grammar), 'the file has an outline');
      const whole = await readWhole(() => judge(changes));
      assert.equal(await judge(changes), whole);
      for (const { rule } of whole.flatMap(({ violations }) => violations)) brokenRules.add(rule);
    });
    await fc.assert(agrees, {
      seed: 1,
      numRuns: Number(process.env.RUNS ?? 8),
      endOnFailure: true,
    });
    assert.ok(brokenRules.size > 3);
  });

  test(`${path}: in a damaged file, a match is found or the file is reported`, async () => {
    const decision = await decisionWith([rules[0]]);
    const damage = fc.constantFrom(...DAMAGE);
    const agrees = fc.asyncProperty(declarations, damage, fc.nat(), async (parts, mark, place) => {
      const text = head + parts.join('\n');
      const at = place % text.length;
      const after = { [path]: text.slice(0, at) + mark + text.slice(at) };
      const whole = await readWhole(() => verdictOn(decision, after));
      const quick = await verdictOn(decision, after);
      // An error far from any match can derail the parser only when it reads the whole file.
      const lines = new Set(quick.violations.map(({ line }) => line));
      assert.ok(
        quick.unchecked.length > 0 || whole.violations.every(({ line }) => lines.has(line)),
      );
    });
    await fc.assert(agrees, {
      seed: 1,
      numRuns: Number(process.env.RUNS ?? 20),
      endOnFailure: true,
    });
  });
}

test('an excerpt keeps an anchor and what encloses it, and knows where they came from', () => {
  const text =
    'a();\nif (b) {\n  c();\n  hit(() => {\n    d();\n  });\n} else {\n  e();\n}\nf();\n';
  const outline = readOutline(text, 'TypeScript');
  assert.ok(outline);
  const offsets = findInCode(text, outline, /hit/g);
  const deep = cutExcerpt(text, outline, { deep: offsets });
  assert.is(deep.text.replace(/\s/g, ''), 'if(b){hit(()=>{d();});}else{}');
  assert.is(deep.locate(deep.text.indexOf('hit')), offsets[0]);
  const shallow = cutExcerpt(text, outline, { shallow: offsets });
  assert.is(shallow.text.replace(/\s/g, ''), 'if(b){hit(()=>{});}else{}');
});

test('a file that would hang the parser is cut off, and the others are checked', async () => {
  const decision = await decisionWith(['FORBID_CODE: eval($$$)']);
  const files = { 'a.js': `eval(${'/['.repeat(100_000)}`, 'b.js': 'eval(a);\n'.repeat(3000) };
  const { violations, unchecked } = await verdictOn(decision, files);
  assert.equal(unchecked, [
    { path: 'a.js', cause: 'syntax', why: 'the parser did not finish it in time' },
  ]);
  assert.is(violations.length, 3000);
});

test('the scanner survives a string of millions of escapes', () => {
  const escapes = '\\n'.repeat(2_500_000);
  assert.not.throws(() => readOutline(`a = "${escapes}";\nb = \`${escapes}\`;`, 'TypeScript'));
  assert.not.throws(() => readOutline(`a = """${escapes}"""`, 'python'));
});

test('searching a long text for a word agrees with splitting it into words', () => {
  const pieces = fc.array(fc.constantFrom('os', 'OS', 'exit', '2', '_', '.', ' ', 'é', 'K', '\n'));
  const words = ['os', 'exit', 'os2', '2', 'osexit', 'k'];
  const agrees = fc.property(pieces, (list) => {
    const after = list.join('') + ' '.repeat(3000);
    const expected = words.filter((word) => splitKeyWords(after).includes(word));
    assert.equal(words.filter(createWordTest(after)), expected);
    const keys = listChangeKeys(
      { path: 'a', before: null, after },
      '',
      words.map((word) => `w:${word}`),
    );
    assert.equal(
      keys.filter((key) => key.startsWith('w:')),
      expected.map((word) => `w:${word}`),
    );
  });
  fc.assert(agrees, { seed: 1, numRuns: 300 });
});

test.run();
