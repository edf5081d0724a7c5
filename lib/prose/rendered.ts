import MarkdownIt, { type Token } from 'markdown-it';

let parser: InstanceType<typeof MarkdownIt> | undefined;

/**
 * Returns the content of a Markdown text, one block at a time, regardless of wrapping, bullets,
 * escapes and markdownlint's fixes. HTML, links and link definitions are included, so two texts with
 * equal results also have the same hidden content.
 */
export function listRenderedParts(markdown: string): string[] {
  parser ??= new MarkdownIt({ html: true });
  const env: Parameters<typeof parser.parse>[1] & object = {};
  const parts = parser.parse(markdown, env).flatMap((token, index, tokens) => {
    if (token.type.startsWith('paragraph_')) return [];
    if (token.type === 'inline') {
      const text = collapseWhitespace((token.children ?? []).map(describeInlineToken).join(''));
      return tokens[index - 1]?.type === 'heading_open' ? dropClosingPunctuation(text) : text;
    }
    const content = token.type === 'fence' ? dropPrompts(token.content) : token.content;
    return `\0${token.type} ${token.tag} ${collapseWhitespace(token.info)} ${collapseWhitespace(content)}`;
  });
  return [...parts, ...Object.keys(env.references ?? {}).map((name) => `\0reference ${name}`)];
}

function describeInlineToken({ type, content }: Token): string {
  // markdownlint puts a bare `www.` address in angle brackets, which leaves it plain text.
  if (type === 'text') return content.replace(/<(www\.[^\s<>]*)>/gi, '$1');
  return type === 'softbreak' || type === 'hardbreak' ? ' ' : `\0${type} ${content}\0`;
}

/** markdownlint takes these marks off the end of a heading. A question mark stays. */
function dropClosingPunctuation(heading: string): string {
  let end = heading.length;
  while (end > 0 && ' .,;:!。，；：！'.includes(heading.charAt(end - 1))) end--;
  return heading.slice(0, end);
}

/** markdownlint takes the `$` prompts out of a block in which every line has one. */
function dropPrompts(code: string): string {
  const prompt = /^\s*\$\s+/;
  const lines = code.split('\n').filter((line) => line.trim() !== '');
  if (!lines.every((line) => prompt.test(line))) return code;
  return lines.map((line) => line.replace(/^\s*(?:\$\s+)+/, '')).join('\n');
}

function collapseWhitespace(text: string): string {
  return text.replace(/[ \t\n]+/g, ' ').trim();
}
