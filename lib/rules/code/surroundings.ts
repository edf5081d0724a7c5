// A pattern is a piece of a program, and a grammar parses only whole programs: on its own, Go's
// `fmt.Println(x)` is a type conversion. So a pattern is parsed in each position where it could
// appear.
import type { Grammar } from './dialects.js';

/**
 * Code with `…` in place of the pattern, and the kind of node that the pattern must be, if only one
 * kind fits.
 */
export type CodeTemplate = [code: string, kind?: string];

export interface Surroundings {
  /**
   * The character that is parsed in place of a metavariable's `$`, in languages where `$` cannot start
   * a name.
   */
  dollar: string;
  /** Every one of these templates that fits is used: `sync.Mutex` is both a value and a type. */
  usual: CodeTemplate[];
  /**
   * These templates are tried only if no usual one fits: in a class, `eval(x)` would declare a
   * method.
   */
  rare: CodeTemplate[];
}

const SCRIPT: Surroundings = {
  dollar: '$',
  usual: [
    ['…'],
    ['x = (…)'],
    ['let x: …'],
    ['x = { … }', 'pair'],
    ['function x(…) {}', 'required_parameter'],
  ],
  rare: [['class X { … }'], ['x = { … }'], ['… class X {}'], ['try {} …'], ['switch (x) { … }']],
};

export const SURROUNDINGS: Record<Grammar, Surroundings> = {
  TypeScript: SCRIPT,
  Tsx: { ...SCRIPT, usual: [...SCRIPT.usual, ['<x … />', 'jsx_attribute']] },
  python: {
    dollar: 'µ',
    usual: [['…'], ['x(…)', 'keyword_argument'], ['{…}', 'pair']],
    rare: [['try:\n  pass\n…'], ['…\ndef x(): pass']],
  },
  go: {
    dollar: 'µ',
    usual: [
      ['func x() {\n…\n}'],
      ['var x …\n'],
      ['…\n', 'function_declaration'],
      ['var x = X{…}\n', 'keyed_element'],
    ],
    rare: [['…\n'], ['type X struct {\n…\n}\n']],
  },
  rust: {
    dollar: 'µ',
    usual: [
      ['static X: X = …;'],
      ['…'],
      ['…;'],
      ['type X = …;'],
      ['static X: X = X { … };', 'field_initializer'],
    ],
    rare: [['fn x() { match x { … } }'], ['struct X { … }']],
  },
  java: {
    dollar: '$',
    usual: [['x = …;'], ['…'], ['…;'], ['… x;'], ['class X { …; }', 'field_declaration']],
    rare: [['class X { … }'], ['… class X {}'], ['try {} …']],
  },
};
