// ast-grep's own matcher never gives back what a `$$$` took, needs the commas around an empty one,
// and cannot pass over a wrapper such as `a!`. So it only parses, and the trees are compared here.
import { CannotCheck } from '../unchecked.js';
import type { Shape } from './shape.js';
import { isFiller, respell, spellToken } from './spellings.js';

/** A node of a pattern. One of the kind `$` or `$$$` is a metavariable, and `text` is its name. */
export interface Goal {
  kind: string;
  text: string;
  parts: Goal[];
}

/** The code that each named metavariable stands for. */
export type Bindings = { name: string; shapes: Shape[]; earlier: Bindings } | null;

/** Says whether the rest of the rule matches too. If it does not, another way to match is tried. */
type Rest = (bindings: Bindings) => boolean;

export const SEPARATOR = /^[,;]$/;

const MAX_STEPS = 2_000_000;

/** One attempt to match a rule at one place. */
export class Comparison {
  #steps = 0;

  match(goal: Goal, shape: Shape, bound: Bindings, rest: Rest, parent?: Shape): boolean {
    if (goal.kind === '$') {
      const fits = (shape.isNamed || goal.text.startsWith('$$')) && !isFiller(shape);
      return fits && bind(goal, [shape], bound, rest);
    }
    const isSame =
      goal.parts.length === 0
        ? isSameToken(goal, shape) && rest(bound)
        : [goal.kind, ''].includes(shape.kind) && this.#matchParts(goal, 0, shape, 0, bound, rest);
    const plainer = !isSame && respell(shape, goal.kind, parent);
    return plainer ? this.match(goal, plainer, bound, rest, parent) : isSame;
  }

  /** Matches the parts of `whole` from `next` on with those of `shape` from `start` on. */
  #matchParts(
    whole: Goal,
    next: number,
    shape: Shape,
    start: number,
    bound: Bindings,
    rest: Rest,
  ): boolean {
    const goal = whole.parts[next];
    const { parts } = shape;
    if (!goal) return mayStopAt(whole, shape, start) && rest(bound);
    const resumeAt =
      (index: number): Rest =>
      (bindings) =>
        this.#matchParts(whole, next + 1, shape, index, bindings, rest);
    if (SEPARATOR.test(goal.kind) && mayLackSeparator(goal.kind, shape, start))
      return resumeAt(start)(bound);
    const isLast = next === whole.parts.length - 1;
    for (let at = goal.kind === '$$$' && isLast ? parts.length : start; at <= parts.length; at++) {
      if (++this.#steps > MAX_STEPS)
        throw new CannotCheck('syntax', 'there are too many ways to try the pattern on it');
      if (goal.kind === '$$$') {
        if (bind(goal, goal.text ? parts.slice(start, at) : [], bound, resumeAt(at))) return true;
        continue;
      }
      const part = parts[at];
      if (!part) break;
      if (this.match(goal, part, bound, resumeAt(at + 1), shape)) return true;
      // A pattern may leave out keywords and punctuation, such as `async`, but not before a `$NAME`.
      if (!isFiller(part) && (part.isNamed || goal.kind === '$')) break;
    }
    return false;
  }
}

function isSameToken(goal: Goal, shape: Shape): boolean {
  const isAlike = [goal.kind, '', "'", '"'].includes(shape.kind);
  return isAlike && spellToken(goal) === spellToken(shape);
}

/**
 * A pattern may leave out how a node ends, such as an `else`. But what follows the `$$$` of a list
 * is the end of that list.
 */
function mayStopAt(goal: Goal, { parts }: Shape, index: number): boolean {
  const goesOn = parts[index]?.kind === ',' && parts[index + 1]?.isNamed;
  return !goesOn || !goal.parts.some(({ kind }) => kind === '$$$');
}

/**
 * The grammar keeps the items of a list apart, so a separator need not be there. It must be in the
 * head of a `for`, in Rust's `[a; n]`, and between the unparsed tokens of a macro.
 */
function mayLackSeparator(mark: string, { kind, parts }: Shape, index: number): boolean {
  const [before = '', here = ''] = [parts[index - 1]?.kind, parts[index]?.kind];
  if (SEPARATOR.test(here) || (mark === ';' && /^(?:for|array)_/.test(kind))) return false;
  return kind !== 'token_tree' || [mark, '(', '[', '{'].includes(before) || /^[)\]}]$/.test(here);
}

function bind({ text: name }: Goal, shapes: Shape[], bound: Bindings, rest: Rest): boolean {
  if (name === '') return rest(bound);
  let known = bound;
  while (known && known.name !== name) known = known.earlier;
  if (!known) return rest({ name, shapes, earlier: bound });
  return areSame(known.shapes, shapes) && rest(bound);
}

function areSame(left: Shape[], right: Shape[]): boolean {
  const counts = ({ kind }: Shape): boolean => !SEPARATOR.test(kind) && !kind.endsWith('comment');
  const [these, those] = [left.filter(counts), right.filter(counts)];
  return (
    these.length === those.length &&
    these.every((shape, index) => {
      const other = those[index] as Shape;
      if (shape.parts.length === 0) return spellToken(shape) === spellToken(other);
      return shape.kind === other.kind && areSame(shape.parts, other.parts);
    })
  );
}
