// Random programs, made of the statements that are likeliest to mislead a reader that is no parser.
import fc from 'fast-check';

export interface Language {
  path: string;
  head: string;
  /** Each has `…` in place of a list of statements. The first is used at the top of a file. */
  blocks: string[];
  statements: string[];
  rules: (string | object)[];
}

const code = (value: string, fields = {}) => ({ kind: 'FORBID_CODE', value, ...fields });
const inCode = (kind: string, value: string) => ({ kind, value, in: 'code' });
const COMMON_RULES = [
  code('time.sleep($$$)'),
  code('same($A, $A)'),
  inCode('FORBID_LITERAL', 'sleep'),
  inCode('FORBID_PATTERN', 'sleep\\(\\s*\\d'),
];

const SCRIPT: Omit<Language, 'path'> = {
  head: 'import * as time from "time";\nimport * as alias from "clock";\n',
  blocks: [
    'function f(a) {\n…\n}',
    'function shadowed(time) {\n…\n}',
    'if (a) {\n…\n}\n// between\nelse {\n  work()\n}',
    'if (a)\n  time.sleep(1);\nelse\n{\n…\n}',
    'try {\n…\n} catch (e) {}',
    'try {\n…\n}\ncatch (e) {\n  work();\n}',
    'do {\n…\n}\nwhile (a);',
    'switch (a) {\ncase 1:\n  work();\n…\ndefault:\n  work();\n}',
    'class A {\n  b = 1;\n  @c({})\n  d() {\n…\n  }\n  e() {}\n}',
    'effect(() => {\n…\n}, [])',
    'x = `a ${() => {\n…\n}} }`;',
  ],
  statements: [
    'time.sleep(1);',
    'time\n  .sleep(\n2)',
    'alias.now();',
    'const time = other;',
    'let a = {\n  b: 1,\n},\n  c = time.sleep(3);',
    'same(() => {\n  a();\n}, () => {\n  b();\n});',
    'same({ a }, { a });',
    '/* }\ntime.sleep(4);\n{ */',
    '// é😀 time.sleep(5) {',
    'x = `\n}\ntime.sleep(6);\nfunction g() {\n`;',
    'x = /[{"`]\\/*/.test(a) ? a / 2 : "}/*";',
    'const {\n  now,\n} = require("clock");',
    'await import("lazy");',
  ],
  rules: [
    code('try { $$$ } catch ($E) {}'),
    code('time.sleep($$$)', { not_inside: 'effect($$$)' }),
    code('time.sleep($$$)', { inside: 'if ($A) { $$$ }' }),
    code('time.sleep($$$)', { inside: 'try { $$$ } catch ($E) {}' }),
    code('case 1: $$$'),
    'FORBID_IMPORT: time.sleep',
    'FORBID_IMPORT: clock.now',
    'FORBID_DEPENDENCY: lazy',
    { kind: 'FORBID_IMPORT', value: 'time', except: ['time.sleep'] },
  ],
};

const LANGUAGE_LIST: Language[] = [
  { ...SCRIPT, path: 'a.ts' },
  {
    ...SCRIPT,
    path: 'a.tsx',
    statements: [
      ...SCRIPT.statements,
      "x = <p>Don't time.sleep(7) at http://a.b\n</p>;",
      'x = <img\n  a={() => {\n    work();\n  }}\n  b={c}\n  alt="d"\n/>;',
    ],
    rules: [...SCRIPT.rules, code('<img $$$ alt="d" />')],
  },
  {
    path: 'a.py',
    head: 'import time\nimport clock as alias\n',
    blocks: [
      '@wrap(\n1)\ndef f(a):\n…',
      'async def g(time):\n…',
      'class A:\n…',
      'if TYPE_CHECKING:\n…\n# between\nelse:\n    import lazy',
      'try:\n…\nexcept Error:\n    pass',
      'try:\n    work()\nexcept Error:\n…\nfinally:\n    work()',
      'match a:\n  case 1: pass\n  case 2:\n…',
    ],
    statements: [
      'time.sleep(1)',
      'time \\\n.sleep(\n2)',
      'alias.now()',
      'time = other',
      'same([1], [1]); same(1, 2)',
      '"""\ntime.sleep(3)\ndef g():\n\\"""\n"""',
      "x = r'''\ntime.sleep(4) # \"\n'''",
      '# é😀 time.sleep(5) """',
      'x = f"{time.sleep(6)} #" / 2',
      'from clock import (\n  now,\n)',
      'import lazy',
    ],
    rules: [
      code('except Error: pass'),
      code('time.sleep($$$)', { inside: 'async def $F($$$): $$$' }),
      code('time.sleep($$$)', { not_inside: 'class $C: $$$' }),
      'FORBID_IMPORT: time.sleep',
      'FORBID_IMPORT: clock.now',
      { kind: 'FORBID_IMPORT', value: 'lazy', allow: ['type', 'dynamic'] },
    ],
  },
  {
    path: 'a.go',
    head: 'package a\n\nimport (\n\t"time"\n\talias "clock"\n)\n',
    blocks: [
      'func f(a int) {\n…\n}',
      'for a := 0;\n  a < 1;\n  a++ {\n…\n}',
      'if a := b();\n  a {\n…\n} else {\n  work()\n}',
      'switch a {\ncase 1:\n  work()\n…\ndefault:\n}',
      'x = []T{\n  {a: 1},\n  {b: func(time int) {\n…\n  }},\n}',
    ],
    statements: [
      'time.sleep(1)',
      'a = b +\n  time.\n  sleep(2)',
      'alias.now()',
      'time := other',
      'same(T{1}, T{1}); same(T{1}, T{2})',
      '/* }\ntime.sleep(3)\n{ */',
      '// é😀 time.sleep(4) `',
      'x = `\\\n}\ntime.sleep(5)\nfunc g() {\\`',
      "x = '{' / '\\''",
    ],
    rules: [
      code('T{$A}'),
      code('time.sleep($$$)', { inside: 'func $F($$$) { $$$ }' }),
      'FORBID_IMPORT: clock',
      'FORBID_IMPORT: time.sleep',
      'FORBID_IMPORT: clock.now',
    ],
  },
  {
    path: 'src/a.rs',
    head: 'use clock::{\n  self as alias,\n};\n',
    blocks: [
      "#[test]\nfn f<'a>(a: &'a str) {\n…\n}",
      'let x = if a {\n…\n}\nelse {\n  work()\n};',
      'match a {\n  1 => {\n    work();\n  }\n  _ => {\n…\n  }\n}',
      'unsafe {\n…\n}',
    ],
    statements: [
      'time.sleep(1);',
      'let a = [time\n  .sleep(2);\n  3];',
      'alias::now();',
      'std::env::var(a);',
      'use std::env;',
      'assert!(time.sleep(3), "}");',
      '/* }\ntime.sleep(4);\n{ */',
      '// é😀 time.sleep(5) "',
      'x = r#"\n"}\ntime.sleep(6);\n{\\"#;',
      "x = ('{', '\"', '\\'', '😀');",
    ],
    rules: [
      code('unsafe { $$$ }'),
      code('time.sleep($$$)', { not_inside: 'unsafe { $$$ }' }),
      'FORBID_IMPORT: std::env',
      'FORBID_IMPORT: clock::now',
    ],
  },
  {
    path: 'A.java',
    head: 'package a;\nimport org.clock.Clock;\nimport java.util.*;\n',
    blocks: [
      'class A {\n  int a;\n  @B({1})\n  void f() {\n…\n  }\n}',
      'enum E {\n  A, B;\n  void f()\n  {\n…\n  }\n}',
      'try {\n…\n}\ncatch (Error e) {}',
      'run(() -> {\n…\n});',
      'switch (a) {\n  case 1:\n    work();\n…\n  default:\n}',
    ],
    statements: [
      'time.sleep(1);',
      'if (a)\n  time\n  .sleep(2);',
      'Clock.now();',
      'new Date();',
      'java.io.File a;',
      '/* }\ntime.sleep(3);\n{ */',
      '// é😀 time.sleep(4) "',
      'x = """\n}\ntime.sleep(5);\n{\\"""\n""";',
      "x = '{' / '\"';",
    ],
    rules: [
      code('catch (Error $E) {}'),
      code('time.sleep($$$)', { inside: 'run($$$)' }),
      'FORBID_IMPORT: java.io.File',
      'FORBID_IMPORT: java.util.Date',
      'FORBID_IMPORT: org.clock.Clock.now',
    ],
  },
];

export const LANGUAGES = LANGUAGE_LIST.map((language) => ({
  ...language,
  rules: [...COMMON_RULES, ...language.rules],
}));

/** Returns an arbitrary list of declarations that parse. Each is long, and mostly plain work. */
export function arbitraryDeclarations({ path, blocks, statements }: Language) {
  const isPython = path.endsWith('.py');
  const plain = `work("${'plain '.repeat(20)}")${/\.(?:py|go)$/.test(path) ? '' : ';'}`;
  const fill = (block: string, body: string[]): string => {
    const lines = [...body, plain].join('\n');
    return block.replace('…', () => (isPython ? lines.replace(/^/gm, '    ') : lines));
  };
  const inner = blocks.slice(path.endsWith('.go') ? 1 : 0);
  const listBodies = (depth: number): fc.Arbitrary<string[]> => {
    const simple = [fc.constant(plain), fc.constantFrom(...statements)];
    const nested = depth > 0 ? [fc.tuple(fc.constantFrom(...inner), listBodies(depth - 1))] : [];
    const filled = nested.map((pair) => pair.map(([block, body]) => fill(block, body)));
    return fc.array(fc.oneof(...simple, ...filled), { maxLength: 4 });
  };
  const declaration = listBodies(2).map((body) =>
    fill(blocks[0], [...body, ...Array(5).fill(plain)]),
  );
  return fc.array(declaration, { minLength: 5, maxLength: 6 });
}
