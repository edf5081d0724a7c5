import { type Extent, getExtent, type SyntaxNode } from '../syntax/nodes.js';

/** Describes where a grammar declares local names, which can shadow an import. */
export interface Scoping {
  /**
   * Each kind of node whose child declares a name, with the child's field if only that field does.
   */
  binders: [kind: string, field?: string][];
  /** The kinds of node that may come between a binder and the name, as in `a, b = pair`. */
  lists?: string[];
  /** The kinds of node at whose end a local name goes out of scope. */
  scopes: string[];
}

/**
 * Returns the extents in which each of `names` is a parameter or a local variable, and not the
 * imported name.
 */
export function findShadows(
  root: SyntaxNode,
  names: string[],
  { binders, lists = [], scopes }: Scoping,
  imports: Extent[],
): Map<string, Extent[]> {
  const regex = `^(${names.map((name) => name.replace(/\W/g, '.')).join('|')})$`;
  const any = binders.flatMap(([kind, field]) => {
    const inside = { kind, ...(field && { field }) };
    return [{ inside }, ...lists.map((list) => ({ inside: { kind: list, inside } }))];
  });
  const shadows = new Map<string, Extent[]>();
  for (const node of root.findAll({ rule: { kind: 'identifier', regex, any } })) {
    const around = node.ancestors();
    const scope = around.find((ancestor) => scopes.includes(String(ancestor.kind())));
    // The name keeps its old meaning within the declaration: `url := url.Parse(text)`.
    const declaration = around.find((ancestor) => !lists.includes(String(ancestor.kind())));
    if (!scope || !declaration) continue;
    const [start, end] = getExtent(declaration.id() === scope.id() ? node : declaration);
    if (imports.some(([from, to]) => start <= from && to <= end)) continue;
    const extents = shadows.get(node.text()) ?? [];
    extents.push(getExtent(node), [end, getExtent(scope)[1]]);
    shadows.set(node.text(), extents);
  }
  return shadows;
}
