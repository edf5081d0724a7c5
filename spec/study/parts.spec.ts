import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { buildStudyInstructions, RULE_LESSONS } from '../../lib/app/study/instructions.js';
import { RULE_KINDS } from '../../lib/domain/rule.js';
import { proveRule } from '../../lib/enforce/proof/prove.js';
import { extractJsonObject } from '../../lib/llm/completion.js';
import { splitIntoParts } from '../../lib/prose/parts.js';
import { findDivergence, findQuoteOffset } from '../../lib/prose/quotes.js';
import { parseTypedRule } from '../../lib/rules/grammar.js';

const unspaced = (text: string) => text.replace(/\s+/g, '');

test('the parts of any text lose nothing, and start on the lines that they name', () => {
  const line = fc.constantFrom('', '# Top', '## Sub', '```', 'Some words.', 'x'.repeat(150));
  const property = fc.property(fc.array(line, { maxLength: 80, size: 'max' }), (lines) => {
    const parts = splitIntoParts(lines.join('\n'), 100);
    assert.is(unspaced(parts.map(({ text }) => text).join('')), unspaced(lines.join('')));
    for (const { text, line } of parts) {
      assert.ok(unspaced(text).length <= 100);
      assert.ok(lines[line - 1]?.includes(text.split('\n')[0] ?? ''));
    }
  });
  fc.assert(property, { seed: 16, numRuns: 200 });
});

test('an edit to a long text changes one part, and each part knows its headings', () => {
  const sections = Array.from(
    { length: 40 },
    (_, n) => `## Topic ${n}\n\n${'Words. '.repeat(30)}\n`,
  );
  const text = `# Guide\n\n${sections.join('\n')}`;
  const [before, after] = [text, text.replace('Topic 0\n', 'Topic 0\n\nOne more rule.\n')].map(
    (one) => splitIntoParts(one, 2000),
  );
  assert.is(after.filter(({ text }) => before.every((one) => one.text !== text)).length, 1);
  assert.equal([before[1].under, before[1].text.slice(0, 8)], [['# Guide'], '## Topic']);
});

test('a quote is found whatever its white space, and a near miss says where it parts', () => {
  const text = 'Intro.\n  Never call `eval`,\nfor any reason.';
  assert.is(findQuoteOffset(text, 'Never  call `eval`, for any'), 9);
  assert.is(findQuoteOffset(text, 'never call `eval`'), -1);
  assert.equal(findDivergence(text, 'Never call eval'), {
    same: 'Never call',
    next: '`eval`,\nfor any reason.',
  });
});

test('every rule that the instructions show is one that fires', async () => {
  const instructions = buildStudyInstructions(['record'], 'tool');
  const long = /"(KIND: \{.*?\})"/.exec(instructions)?.[1] ?? '';
  const shown = RULE_KINDS.map((kind) => `${kind}: ${RULE_LESSONS[kind][0]}`);
  for (const text of [...shown, long.replace('KIND', 'FORBID_LITERAL')]) {
    const proof = await proveRule(await parseTypedRule(text, {}), { paths: [] });
    assert.is(proof.state, 'fires', text);
  }
  assert.ok(shown.every((text) => instructions.includes(text)));
});

test("a model's JSON is found among its other words", () => {
  const json = '{"findings": []}';
  for (const text of [json, `Here: ${json} Done.`, `I saw {a}.\n\`\`\`json\n${json}\n\`\`\`\n{b}`])
    assert.equal(extractJsonObject(text), { findings: [] });
  assert.is(extractJsonObject('Nothing.'), null);
});

test.run();
