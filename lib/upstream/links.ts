// Links to the project's own pages. They are stored in the records, so that an index is never read
// with the links of another commit.
import type { Content } from '../domain/decision.js';
import type { Upstream } from './projects.js';

const LINK_LINE = '\n<https://';

export function pageUrl({ url }: Upstream, commit: string, path: string): string {
  return `${url}/blob/${commit}/${path.split('/').map(encodeURIComponent).join('/')}`;
}

/**
 * Formats the link that goes under each heading of a body. Search finds no words or sentence in
 * this form.
 */
export function formatLinkLine(url: string): string {
  return `<${url}>`;
}

/**
 * The first of `refs` links to the document, and the rest link to its rejected options in order.
 */
export function getDocumentUrl({ refs }: Pick<Content, 'refs'>): string {
  return refs[0] ?? '';
}

export function findOptionUrl(content: Content, option: string): string {
  const index = content.rejected.findIndex((loser) => loser.option === option);
  return content.refs[index + 1] ?? getDocumentUrl(content);
}

/** Returns the link to the section that contains `quote`, or else to the document. */
export function findQuoteUrl(content: Content, quote: string): string {
  const { body, rejected } = content;
  const quoted = rejected.find(({ option }) => `${quote}:`.includes(`ed ${option}:`));
  if (quoted) return findOptionUrl(content, quoted.option);
  const offset = body.indexOf(quote.slice(0, 60).replace(/…$/, ''));
  const start = offset < 0 ? -1 : body.lastIndexOf(LINK_LINE, offset);
  return start < 0 ? getDocumentUrl(content) : body.slice(start + 2, body.indexOf('>', start));
}

export function extractLinkedCommit(content: Pick<Content, 'refs'>): string | null {
  return /\/blob\/(\w+)\//.exec(getDocumentUrl(content))?.[1] ?? null;
}
