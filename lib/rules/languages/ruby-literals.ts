import { escapeRegex } from '../../prose/text.js';
import { ESCAPE, type Literal, type LiteralTable } from './lexer.js';

const HOLE = '#\\{';
const PAIRS: Record<string, string> = { '(': ')', '[': ']', '{': '}', '<': '>' };

export const RUBY_LITERALS: LiteralTable = {
  openings: [
    [/#.*/, { isComment: true }],
    [/^=begin\b/, { end: '^=end\\b.*', isComment: true }],
    [/^__END__$/, { end: '(?![^])' }],
    // A global, character, symbol or method whose name has a character that otherwise opens a
    // string.
    [/\$['"`/?]|(?<![\w)\]}?!])\?\\?[^\w\s](?![\w#])|(?:(?<![\w:]):|\bdef |\.)[`/%]/, {}],
    [/<<[~-]\w+|<<[~-]?["'`][^"'`\n]{1,80}["'`]|(?<![\w)\]])<<[A-Z_]\w*/, toHeredocLiteral],
    [/'/, { end: "'", skip: ESCAPE }],
    [/["`]/, toDelimitedLiteral],
    [/(?<![\w)\]])%[qQwWiIrsx][^\w\s]/, toDelimitedLiteral],
    // After a value, `/` and `%` are operators. After a method's name and a space, they open a
    // literal.
    [
      /(?:\/|%(?=[^\w\s=]))(?:(?<=(?:^|[(,=~!|&{[;?:+<>]|\b(?:if|unless|when|and|or|not|then|while|return))[ \t]{0,200}.)|(?<=[\w?] .)(?![\s=]))(?:(?<=%).)?/,
      toDelimitedLiteral,
    ],
  ],
};

function toDelimitedLiteral(opening: string): Literal {
  const mark = opening.slice(-1);
  const closing = PAIRS[mark];
  return {
    end: escapeRegex(closing ?? mark),
    skip: mark === '\\' ? '(?!)' : ESCAPE,
    ...(closing && { nest: escapeRegex(mark) }),
    ...(!/^%[qwis]/.test(opening) && { hole: HOLE }),
  };
}

function toHeredocLiteral(opening: string): Literal {
  const name = escapeRegex(opening.replace(/^<<[~-]?["'`]?|["'`]$/g, ''));
  const literal: Literal = { end: `^[ \\t]*${name}$`, startsOnNextLine: true };
  return opening.endsWith("'") ? literal : { ...literal, skip: '\\\\.', hole: HOLE };
}
