import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { broken, decisionWith, verdictOn } from '../support/rules.js';

const WRAPPERS: Record<string, (code: string) => string> = {
  go: (code) => `package p\n${code.startsWith('func ') ? code : `func g() {\n${code}\n}`}\n`,
  rs: (code) => `fn g() {\n${code};\n}\n`,
  java: (code) => `class A { ${code.startsWith('void ') ? code : `void g() { ${code}; }`} }`,
};

/** The extension, the pattern, code that matches, and code that does not. */
type Case = [string, string | Record<string, string>, string[], string[]];

/** Puts `item` alone, first, last and in the middle, at the `…` of `form`. */
function anywhere(extension: string, form: string, item: string, other: string, by = ', '): Case {
  const fill = (...items: string[]): string => form.replace('…', () => items.join(by));
  return [
    extension,
    fill('$$$', item, '$$$'),
    [fill(item), fill(item, other), fill(other, item), fill(other, other, item, other)],
    [`${fill(other)} ${extension === 'py' ? '#' : '/*'} ${item.replace('\n', '')} */`],
  ];
}

const CASES: Case[] = [
  ...['ts', 'js', 'py', 'go', 'rs', 'java'].map((one) => anywhere(one, 'a.f(…)', '1', 'b')),
  ...['ts', 'py', 'rs'].map((one) => anywhere(one, 'x = […]', '1', 'b')),
  anywhere('py', 'get(…)', 'verify=False', 'b=1'),
  anywhere('py', 'f({…})', '"a": 1', '"b": 2'),
  anywhere('py', 'def f(…): pass', 'a=[]', 'b=1'),
  anywhere('py', 'from m import …', 'a', 'b'),
  anywhere('py', 'def f():\n  …', 'a()', 'b()', '\n  '),
  anywhere('ts', 'f({ … })', 'a: 1', '...b'),
  anywhere('ts', 'function f(…) {}', 'a: any', 'b: B'),
  anywhere('ts', 'import { … } from "m"', 'a', 'b'),
  anywhere('ts', 'function f() { … }', 'a()', 'b()', '; '),
  anywhere('ts', 'class A { … }', 'a() {}', 'b() {}', ' '),
  anywhere('ts', 'interface A { … }', 'a: any', 'b: B', '; '),
  anywhere('tsx', '<a … />', 'b="c"', 'd', ' '),
  anywhere('go', 'x = T{…}', 'A: true', 'B: 1'),
  anywhere('go', 'func f(…) {}', 'a any', 'b int'),
  anywhere('go', 'func f() { … }', 'a()', 'b()', '; '),
  anywhere('go', 'func f() {\n…\n}', 'a()', 'b()', '\n'),
  anywhere('rs', 'T { … }', 'a: true', 'b: 1'),
  anywhere('rs', 'm!(…)', 'a', 'b.a'),
  anywhere('rs', 'fn f(…) {}', 'a: u8', 'b: B'),
  anywhere('rs', 'unsafe { … }', 'a();', 'b();', ' '),
  anywhere('java', 'void f(…) {}', 'Date a', 'int b'),
  anywhere('java', 'void f() { … }', 'a();', 'b();', ' '),
  anywhere('java', 'x = new int[] {…}', '1', '2'),
  ['ts', 'f($$$, 1)', ['f(1)', 'f(1, 2, 1,)'], ['f(1, 2)', 'f(); 1']],
  ['ts', 'f($A, $$$)', ['f(1)', 'f(1, 2)'], ['f()']],
  ['ts', 'f($$$, $A, $$$, $A)', ['f(a, b, c, b)'], ['f(a, b, c)', 'f(a)']],
  ['ts', 'f($$$A) || g($$$A)', ['f(a, b) || g(a, b,)'], ['f(a, b) || g(a)']],
  ['py', 'a.split(" ")', ["a.split(' ')"], ['a.split("")']],
  ['py', 'f(($$$, 1), 2)', ['f((0, 1), 2)'], ['f((1), 2)']],
  ['ts', 'f(a,)', ['f(a)'], ['f(a, b)']],
  ['ts', `f("a", 'b')`, [`f('a', "b")`], ['f(a, b)']],
  ['ts', 'for (;; $A) {}', ['for (;; a) {}'], ['for (; a; ) {}']],
  ['py', 'f({$$$})', ['f({})', 'f({1})', 'f({1: 2})'], ['f([])']],
  ['py', 'x = ($$$, 1)', ['x = (1,)'], ['x = (1)']],
  ['py', 'f("a\\nb")', ["f('a\\nb')"], ['f("b\\na")']],
  ['go', 'return $$$, nil', ['return nil', 'return a, nil'], ['return nil, err']],
  ['rs', '[$$$; 3]', ['[0; 3]'], ['[0, 3]']],
  ['ts', '$A && $B || $C', ['a && b || c'], ['(a && b) || c']],
  ['rs', 'vec![$A; $N]', ['vec![0; 3]'], ['vec![0, 3]']],
  [
    'ts',
    'http.get($$$)',
    [
      ...['http.get<A>(1)', 'await http.get<A>(1)', '!http.get<A>(1)', '1 + http.get<A>().b()'],
      ...['http?.get(1)', 'http.get?.(1)', 'await http?.get?.<A>(1,)', '(http.get)(1)'],
      ...['http!.get(1)', 'http.get!(1)', '!http!.get(1)', 'void await http!.get<A>(1)'],
    ],
    ['http.get<A>', 'a.http.get<A>(1)', 'http.get.b?.(1)', 'http[get](1)', '(await http).get()'],
  ],
  ['ts', 'await f($$$)', ['await f<A>(1)'], ['f<A>(await a)']],
  ['ts', 'await $X', ['await f<A>(1)'], []],
  ['ts', 'f($$$).json()', ['f<A>(1).json()', 'f()!?.json()'], ['(await f(1)).json()']],
  ['ts', '$X = f($$$)', ['a = f<A>(1)'], ['a = await f(1)', 'a = await f<A>(1)']],
  ['ts', 'new Map($$$)', ['new Map<A, B>()'], ['Map<A>(); new B()']],
  ['ts', 'f<any>($$$)', ['await f?.<any>(1)'], ['f(any)', 'f<A>(any)']],
  ['ts', '$A?.b', ['a?.b'], ['a.b']],
  ['ts', '$A!', ['f(a!)'], ['f(!a)']],
  ['py', 'sum($$$)', ['sum(a for a in b)', 'await sum(1,)'], ['a.sum(b for b in c)']],
  ['py', 'Queue($$$)', ['Queue[int]()'], ['Queue[int]', 'f(Queue[int])']],
  ['go', 'a.F($$$)', ['a.F[int]()', 'a.F[int](x)', 'a.F[A, B](x, y)'], ['b.F[a](x)', 'a.F[0].G()']],
  ['go', 'F($X)', ['F[[]int](x)', 'F(\nx,\n)'], ['F[int](x, y)']],
  ['rs', '$X.parse().unwrap()', ['a.parse::<u8>().unwrap()', 'm!(a.parse::<u8>().unwrap())'], []],
  ['rs', 'a::Vec::new()', ['a::Vec::<u8>::new()'], ['a::Box::<Vec>::new()']],
  ['rs', 'get($$$).unwrap()', ['get::<A>(1).unwrap()'], ['get(1).await.unwrap()']],
  ['java', 'List.of($$$)', ['List.<A>of()'], ['Set.<List>of()']],
  ['java', 'new a.Vector($$$)', ['new a.Vector<>()', 'new a.Vector<A>(1)'], ['new a.B<Vector>()']],
  ['ts', { value: 'f()', inside: 'run($$$, $A, 1, $$$)' }, ['a = run?.<A>(f(), 1)'], ['run(f())']],
  ['ts', { value: 'f()', not_inside: 'a.safe($$$, $F)' }, ['f()'], ['await a?.safe<A>(() => f())']],
  [
    'py',
    { value: '$F.close()', inside: 'with $X as $F: $$$' },
    ['with a as b:\n  b.close()'],
    ['with a as b:\n  c.close()'],
  ],
];

for (const [extension, fields, matching, others] of CASES) {
  test(`${extension}: ${JSON.stringify(fields)}`, async () => {
    const rule = typeof fields === 'string' ? { value: fields } : fields;
    const decision = await decisionWith([{ kind: 'FORBID_CODE', ...rule }]);
    for (const code of [...matching, ...others]) {
      const files = { [`a.${extension}`]: WRAPPERS[extension]?.(code) ?? code };
      const { violations, unchecked } = await verdictOn(decision, files);
      assert.equal([violations.length, unchecked], [Number(matching.includes(code)), []], code);
    }
  });
}

test('an old call that gains type arguments is not new', async () => {
  const after = { 'a.ts': 'await f<A>(1)' };
  assert.equal(await broken('FORBID_CODE: f($$$)', after, { 'a.ts': 'f(1)' }), []);
});

test('a pattern with too many ways to match leaves the file not checked', async () => {
  const decision = await decisionWith(['FORBID_CODE: f($$$, $A, $$$, $B, $$$, $C, $$$, 1)']);
  const { unchecked } = await verdictOn(decision, { 'a.js': `f(${'1, '.repeat(500)}2)` });
  assert.match(unchecked[0]?.why ?? '', /too many ways/);
});

test.run();
