import type { Extent, SyntaxNode } from '../syntax/nodes.js';
import { type Bindings, Comparison, type Goal } from './compare.js';
import type { CodeMatcher } from './pattern.js';
import { type Shape, toShape } from './shape.js';

interface Place {
  shape: Shape;
  parent: Place | null;
}

/** Returns the extent of each match in a tree. Code that lacks a token of the pattern is not read. */
export function searchTree(root: SyntaxNode, matcher: CodeMatcher): Extent[] {
  const [first = [], ...others] = matcher.own.map(listTokens);
  const tokens = [...new Set(first)].filter((token) => others.every((all) => all.includes(token)));
  const extents: Extent[] = [];
  const pending: Place[] = [{ shape: toShape(root), parent: null }];
  for (let parent = pending.pop(); parent; parent = pending.pop()) {
    const { shape } = parent;
    if (!tokens.every((token) => shape.text.includes(token))) continue;
    if (isMatch(parent, matcher)) extents.push(shape.extent);
    for (const part of shape.parts.toReversed()) pending.push({ shape: part, parent });
  }
  return extents;
}

/** A metavariable stands for the same code in the pattern and in what it must be inside. */
function isMatch({ shape, parent }: Place, { own, within, without }: CodeMatcher): boolean {
  const comparison = new Comparison();
  const isInside = (goals: Goal[], bound: Bindings): boolean => {
    for (let place = parent; place; place = place.parent) {
      const outer = place.shape;
      if (goals.some((goal) => comparison.match(goal, outer, bound, () => true))) return true;
    }
    return false;
  };
  const isPlaced = (bound: Bindings): boolean =>
    (!within || isInside(within, bound)) && !(without && isInside(without, bound));
  return own.some((goal) => comparison.match(goal, shape, null, isPlaced));
}

/** Returns the tokens that every spelling of the pattern has. */
function listTokens({ kind, text, parts }: Goal): string[] {
  if (parts.length > 0) return parts.flatMap(listTokens);
  return kind.startsWith('$') || /['",;]/.test(text) ? [] : [text];
}
