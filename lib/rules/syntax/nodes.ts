import type { SgNode } from '@ast-grep/napi';

export type SyntaxNode = SgNode;
export type Extent = [start: number, end: number];

export function findNodes(root: SyntaxNode, ...kinds: string[]): SyntaxNode[] {
  return root.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });
}

export function hasSyntaxError(root: SyntaxNode): boolean {
  return root.find({ rule: { kind: 'ERROR' } }) !== null;
}

export function getExtent(node: SyntaxNode): Extent {
  const { start, end } = node.range();
  return [start.index, end.index];
}

/**
 * Returns `text` with each extent replaced by spaces, so that every offset and line stays the same.
 */
export function blankExtents(text: string, extents: Extent[]): string {
  let result = '';
  let done = 0;
  for (const [start, end] of extents.toSorted((a, b) => a[0] - b[0])) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    result += text.slice(done, from) + text.slice(from, end).replace(/[^\n]/g, ' ');
    done = end;
  }
  return result + text.slice(done);
}
