const STRING = /"(?:\\.|[^"\\\n]){0,2000}"|'(?:\\.|[^'\\\n]){0,2000}'/;
const SLASHES = /(?<!:)\/\/.*/;
const BLOCK = /\/\*[\s\S]*?(?:\*\/|$)/;
const HASH = /(?<!\S)#.*/;
const RUBY_BLOCK = /(?<![^\n])=begin\b[\s\S]*?(?:\n=end|$)/;
const MARKUP = /<!--[\s\S]*?(?:-->|$)/;

// The comment markers of languages that have no parser here. They are looked for outside strings.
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

/**
 * Returns `text` with its comments blanked, using the markers for its file type. An unknown type
 * has no markers.
 */
export function blankComments(path: string, text: string): string {
  const marks =
    STYLES.find(([name]) => name.test(path))?.[1] ?? (text.startsWith('#!') ? [HASH] : []);
  if (marks.length === 0) return text;
  const token = new RegExp([STRING, ...marks].map(({ source }) => source).join('|'), 'g');
  return text.replace(token, (found) => (/^["']/.test(found) ? found : found.replace(/./g, ' ')));
}
