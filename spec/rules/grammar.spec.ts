import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { isUserError, toFailure } from '../../lib/domain/errors.js';
import { LIMITS } from '../../lib/domain/limits.js';
import { RULE_KINDS } from '../../lib/domain/rule.js';
import { formatRule, parseConstraints, parseRule } from '../../lib/rules/grammar.js';

const refusal = (work: Promise<unknown>) =>
  work.then(
    () => 'accepted',
    (error) => Object.values(toFailure(error)).join(' '),
  );

test('every spelling of the long form gives one rule', async () => {
  const rule = { kind: 'FORBID_LITERAL', value: 'a: b', include_paths: ['**/*.ts'], level: 'warn' };
  for (const input of [
    'FORBID_LITERAL:\n  value: "a: b"\n  include_paths: ["**/*.ts"]\n  level: warn',
    'FORBID_LITERAL:\r\n  value: `a: b`\r\n  include_paths:\r\n  - **/*.ts\r\n  level: warn',
    'FORBID_LITERAL:\n  value: >-\n    a:\n    b\n  include_paths: "./**/*.ts" # all\n  level: warn',
    "FORBID_LITERAL: { value: 'a: b', include_paths: ['**/*.ts'], level: warn }",
    '- **FORBID_LITERAL**: a: b\n  include_paths: [**/*.ts]\n  level: warn',
    JSON.stringify(rule),
    {
      FORBID_LITERAL: {
        value: 'a: b',
        include_paths: ['**/*.ts'],
        exclude_paths: [],
        level: 'warn',
      },
    },
    { ...rule, kind: undefined, type: 'FORBID_LITERAL' },
  ]) {
    assert.equal(await parseRule(input), rule, JSON.stringify(input));
  }
});

test('backticks are markup, and quotes belong to a literal alone', async () => {
  assert.is((await parseRule('FORBID_LITERAL: `a b`')).value, 'a b');
  assert.is((await parseRule('FORBID_LITERAL: "a" # b')).value, '"a" # b');
  assert.is((await parseRule('FORBID_DEPENDENCY: "@a/b"')).value, '@a/b');
});

test('every field is read from YAML, and is written so that it reads back', async () => {
  const text = `FORBID_DEPENDENCY:
    value: "*"
    in: manifest
    allow: [dynamic, type]
    exact: true
    except:
      - zod
      - "@acme/*"
    examples:
      breaks:
        - path: package.json
          content: |
            {"dependencies": {"a": "1"}}`;
  const rule = await parseRule(text);
  assert.equal(rule, {
    ...{ kind: 'FORBID_DEPENDENCY', value: '*', in: 'manifest', allow: ['type', 'dynamic'] },
    ...{ exact: true, except: ['zod', '@acme/*'] },
    examples: { breaks: [{ path: 'package.json', content: '{"dependencies": {"a": "1"}}\n' }] },
  });
  assert.equal((await parseConstraints(`- ${text}`)).rules, [rule]);
  assert.equal(await parseRule(formatRule(rule)), rule);
});

test('a default, and `in: code` where no comment is read, are left out', async () => {
  const rule = await parseRule('FORBID_IMPORT: {value: a, in: code, exact: false, except: []}');
  assert.equal(rule, { kind: 'FORBID_IMPORT', value: 'a' });
});

const REFUSED: [string, RegExp][] = [
  ['FORBID_IMPROT: a', /bad-rule "FORBID_IMPROT".*Did you mean FORBID_IMPORT/],
  [
    'FORBID_LITERAL:\n  value: a\n  include_path: [a]',
    /"include_path".*Did you mean include_paths/,
  ],
  ['FORBID_LITERAL:\n  value: a\n  include_paths:', /include_paths of FORBID_LITERAL is empty/],
  ['FORBID_LITERAL:\n  value: a\n  level: warning', /Did you mean warn/],
  ['FORBID_LITERAL:\n  value: a\n  value: b', /not valid YAML/],
  ['FORBID_LITERAL:', /needs a value/],
  ['FORBID_PATTERN: a(?=b)', /RE2/],
  ['FORBID_PATTERN: (a', /refused/],
  ['FORBID_DEPENDENCY: a>=2', /has a version/],
  ['FORBID_PATH: ../a', /leaves the repository/],
  ['FORBID_PATH: !a', /exclude_paths/],
  ['FORBID_PATH: src\\old', /backslash/],
  ['FORBID_PATH: *a*a*a*a', /too many wildcards/],
  [`FORBID_LITERAL: { value: ${'['.repeat(101)} }`, /limit.*100 levels/],
  ['FORBID_LITERAL: {value: a, allow: [type]}', /does not take `allow`.*FORBID_IMPORT/],
  ['FORBID_IMPORT: {value: a, in: manifest}', /`in: manifest` is for FORBID_DEPENDENCY/],
  ['FORBID_IMPORT: {value: a, allow: [types]}', /Did you mean type/],
  ['FORBID_PATH: {value: a, examples: {break: [a]}}', /Did you mean breaks/],
  ['FORBID_PATH: {value: a, examples: {breaks: [{file: a}]}}', /neither a file nor/],
  ['no dayjs', /is not a rule/],
];
for (const [input, message] of REFUSED) {
  test(`refuses ${JSON.stringify(input.slice(0, 60))}`, async () => {
    assert.match(await refusal(parseRule(input)), message);
  });
}

test('a value may be as long as any field, and no longer', async () => {
  const sized = (length: number) => refusal(parseRule(`FORBID_LITERAL: ${'a'.repeat(length)}`));
  assert.is(await sized(LIMITS.fieldBytes), 'accepted');
  assert.match(await sized(LIMITS.fieldBytes + 1), /limit of 256 KB/);
});

test('a Constraints section gives its rules and its prose, and no examples', async () => {
  const section = `These hold:

- API_KEY: stays in
  the environment
  - FORBID_PATH: \`.env\` (see above)
* FORBID_LITERAL:
    value: x

    exclude_paths:
      - a/**
1. \`FORBID_IMPORT: b\`
   because it is slow
<!-- - FORBID_IMPORT: no -->
\`\`\`
- FORBID_IMPORT: no
\`\`\``;
  const { warnings, ...read } = await parseConstraints(section);
  assert.match(warnings.join('\n'), /^"- FORBID_IMPORT: no" is not read as a rule[^\n]*$/);
  assert.equal(read, {
    refused: [],
    prose: ['API_KEY: stays in the environment'],
    rules: [
      { kind: 'FORBID_PATH', value: '.env' },
      { kind: 'FORBID_LITERAL', value: 'x', exclude_paths: ['a/**'] },
      { kind: 'FORBID_IMPORT', value: 'b' },
    ],
  });
});

test('a misspelt directive never passes for prose', async () => {
  for (const line of [
    'FORBID_PACKAGE: a',
    'forbid_import: a',
    'FROBID_PATH: a',
    'FORBID_IMPORT a',
  ]) {
    const { refused } = await parseConstraints(`- ${line}`);
    assert.match(refused[0]?.error.message ?? '', line.split(/\W/)[0] ?? '');
  }
});

test('any text is a rule that formats and reads back, or a UserError', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 3 }),
    fc.constantFrom(...'`"\'{}[]#:*-/ \n', '\n  value: ', '\n  in: code', 'a'),
  );
  const text = fc.tuple(fc.constantFrom(...RULE_KINDS), fc.array(piece), fc.boolean());
  const holds = fc.asyncProperty(text, async ([kind, pieces, asObject]) => {
    const value = pieces.join('');
    const rule = await parseRule(asObject ? { kind, value } : `${kind}: ${value}`).catch(
      (error) => {
        if (!isUserError(error)) throw error;
      },
    );
    if (!rule) return;
    assert.equal(await parseRule(formatRule(rule)), rule);
    assert.equal((await parseConstraints(`- ${formatRule(rule)}`)).rules, [rule]);
  });
  await fc.assert(holds, { seed: 1, numRuns: 3000 });
});

test.run();
