import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { proveRule } from '../../lib/enforce/proof/prove.js';
import { isRefused } from '../../lib/enforce/proof/verdicts.js';
import { parseRule } from '../../lib/rules/grammar.js';
import { generateCodeVariants } from '../../lib/rules/proof/variants.js';

const prove = async (rule: object) => proveRule(await parseRule(rule), { paths: [] });
const code = (value: string, fields = {}) => ({ kind: 'FORBID_CODE', value, ...fields });

test('a call is tried with each length of list, and in each spelling', async () => {
  const [first] = generateCodeVariants(await parseRule(code('a.f($$$, 1, $$$)')), 'x.ts');
  assert.equal(first?.listOthers(), [
    ...['a.f(1)', 'a.f(x, 1, x)', 'a.f(x, x, 1, x, x)', 'a.f<T>(1)'],
    ...['a.f?.(1)', 'a.f!(1)', 'a.f(1,)'],
  ]);
});

test('an ordinary rule misses no variant', async () => {
  const patterns = {
    typescript: [
      ...['new Date()', '$X.then($$$).catch($F)', '@Inject($$$)', 'await f($$$)', 'import($X)'],
      ...['f<any>($$$)', 'function $F($$$) { $$$ }', 'f({ $$$, a: 1, $$$ })', '<img $$$ />'],
      ...['try { $$$ } catch ($E) {}', 'const $A = require($B)', '$X as any', 'new A($$$).b()'],
      ...[
        'if ($A) { $$$ }',
        'enum $N { $$$ }',
        'class $A extends B { $$$ }',
        'f($$$)!',
        'super($$$)',
      ],
    ],
    python: [
      'get($$$, verify=False, $$$)',
      'except: $$$',
      '@patch($$$)',
      'def $F($$$): $$$',
      'print($X)',
    ],
    go: [
      'fmt.Println($$$)',
      'time.Sleep($D)',
      'defer $F($$$)',
      'func init() { $$$ }',
      'make($$$)',
      '$_, _ = $F($$$)',
    ],
    rust: ['$X.unwrap()', 'dbg!($$$)', 'std::env::var($$$)', 'unsafe { $$$ }', '$X.lock().await'],
    java: ['System.out.println($$$)', 'new Date($$$)', 'throw new Error($$$)', 'f($$$)'],
  };
  const rules = [
    ...Object.entries(patterns).flatMap(([language, all]) =>
      all.map((value) => code(value, { language })),
    ),
    code('f($$$)', { not_inside: 'await $X' }),
    code('f($$$)', { inside: 'useEffect($$$)' }),
    code('f($$$)', { inside: 'for (const $A of $B) { $$$ }' }),
    code('sleep($$$)', { inside: 'async def $F($$$): $$$' }),
    code('defer $F($$$)', { inside: 'for $$$ { $$$ }' }),
  ];
  const doubts = [];
  for (const rule of rules) {
    const proof = await prove(rule);
    if (proof.state !== 'fires') doubts.push(`${rule.value}: ${proof.why}`);
  }
  assert.equal(doubts, []);
});

test('a rule that misses a variant says which, and is not refused', async () => {
  const examples = { breaks: [{ path: 'a.go', content: 'func g() { F[int](1) }' }] };
  for (const fields of [{}, { examples }]) {
    const proof = await prove(code('F[int]($$$)', { language: 'go', ...fields }));
    assert.match(JSON.stringify(proof), /"flawed".*misses `.*F\[int\]\(\)/);
    assert.not(isRefused(proof));
  }
});

test('the members of an excepted module pass', async () => {
  for (const rule of [
    { value: 'timekit', except: ['timekit/locale'] },
    { value: 'src/db', except: ['src/db/types.ts'] },
    { value: '@kit/*', except: ['@kit/ui'] },
    { value: 'app.db', except: ['app.db.types'], include_paths: ['**/*.py'] },
    { value: 'app.db', except: ['app.db.types'] },
    { value: '*', except: ['zod'] },
  ])
    assert.equal(await prove({ kind: 'FORBID_IMPORT', ...rule }), { state: 'fires' });
});

test.run();
