import { type Language, languageOf } from './language.js';
import { blanked, isComponent, nodesOf, parseSource, type Span, spanOf } from './parser.js';

const STRING = /"(?:\\.|[^"\\\n]){0,2000}"|'(?:\\.|[^'\\\n]){0,2000}'/;
const SLASHES = /(?<!:)\/\/.*/;
const BLOCK = /\/\*[\s\S]*?(?:\*\/|$)/;
const HASH = /(?<!\S)#.*/;
const RUBY_BLOCK = /(?<![^\n])=begin\b[\s\S]*?(?:\n=end|$)/;
const MARKUP = /<!--[\s\S]*?(?:-->|$)/;

// For languages with no parser here: the comment marks, looked for outside strings.
const STYLES: [RegExp, RegExp[]][] = [
  [
    /\.(?:c|cc|cpp|cxx|h|hpp|cs|m|mm|kt|kts|scala|groovy|gradle|swift|dart|zig|proto|s[ac]ss|less|json[c5])$/i,
    [SLASHES, BLOCK],
  ],
  [/\.(?:php|tf|tfvars|hcl)$/i, [SLASHES, BLOCK, /(?<!\S)#(?!\[).*/]],
  [/\.css$/i, [BLOCK]],
  [/\.(?:sql|lua|hs|elm)$/i, [/--.*/, BLOCK]],
  [/\.(?:html?|xml|svg|vue|svelte|astro)$/i, [MARKUP]],
  [/\.(?:ini|cfg)$/i, [HASH, /(?<!\S);.*/]],
  [/\.(?:rb|rake|gemspec)$|(?:Gem|Rake)file[^/]{0,40}$/, [HASH, RUBY_BLOCK]],
  [
    /\.(?:(?:ba|z)?sh|ps1|pl|r|jl|exs?|ya?ml|toml|conf|properties|env|mk|cmake|nix|graphql|txt)$|(?:Docker|Make)file[^/]{0,40}$/i,
    [HASH],
  ],
];

const COMMENT_KINDS: Record<Language, string[]> = {
  javascript: ['comment'],
  python: ['comment'],
  go: ['comment'],
  rust: ['line_comment', 'block_comment'],
  java: ['line_comment', 'block_comment'],
};

/** `text` with its comments and docstrings blanked. A file of an unknown kind is all code. */
export function withoutComments(path: string, text: string): string {
  const language = languageOf(path, text);
  const code = language ? blanked(text, parsedComments(language, path, text)) : text;
  if (language && !isComponent(path)) return code;
  const marks = STYLES.find(([name]) => name.test(path))?.[1];
  return withoutMarked(code, marks ?? (text.startsWith('#!') ? [HASH] : []));
}

function parsedComments(language: Language, path: string, text: string): Span[] {
  const root = parseSource(language, path, text);
  const comments = nodesOf(root, ...COMMENT_KINDS[language]);
  if (language !== 'python') return comments.map(spanOf);
  const docstring = { kind: 'string', inside: { kind: 'expression_statement' } };
  return [...comments, ...root.findAll({ rule: docstring })].map(spanOf);
}

function withoutMarked(text: string, marks: RegExp[]): string {
  if (marks.length === 0) return text;
  const token = new RegExp([STRING, ...marks].map(({ source }) => source).join('|'), 'g');
  return text.replace(token, (found) => (/^["']/.test(found) ? found : found.replace(/./g, ' ')));
}
