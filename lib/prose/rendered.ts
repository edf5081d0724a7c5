import MarkdownIt, { type Token } from 'markdown-it';

let parser: InstanceType<typeof MarkdownIt> | undefined;

/**
 * Returns the content of a Markdown text, one block at a time, regardless of wrapping, bullets and
 * escapes. HTML, links and link definitions are included, so two texts with equal results also have
 * the same hidden content.
 */
export function listRenderedParts(markdown: string): string[] {
  parser ??= new MarkdownIt({ html: true });
  const env: Parameters<typeof parser.parse>[1] & object = {};
  const parts = parser.parse(markdown, env).flatMap((token) => {
    if (token.type.startsWith('paragraph_')) return [];
    if (token.type === 'inline')
      return collapseWhitespace((token.children ?? []).map(describeInlineToken).join(''));
    return `\0${token.type} ${token.tag} ${collapseWhitespace(token.info)} ${collapseWhitespace(token.content)}`;
  });
  return [...parts, ...Object.keys(env.references ?? {}).map((name) => `\0reference ${name}`)];
}

function describeInlineToken({ type, content }: Token): string {
  if (type === 'text') return content;
  return type === 'softbreak' || type === 'hardbreak' ? ' ' : `\0${type} ${content}\0`;
}

function collapseWhitespace(text: string): string {
  return text.replace(/[ \t\n]+/g, ' ').trim();
}
