import { type Extent, getExtent, type SyntaxNode } from '../syntax/nodes.js';

/** A piece of code, as a pattern sees it. It is read from the parser only as far as it is used. */
export interface Shape {
  /** The kind of node. A blank kind stands for any. */
  readonly kind: string;
  /** False for keywords and punctuation. */
  readonly isNamed: boolean;
  readonly text: string;
  readonly parts: Shape[];
  readonly extent: Extent;
}

const POSTFIX = /^(?:call|member|subscript|non_null)_expression$/;
const OPERATION = /^(?:await|unary|binary)_expression$/;

export function toShape(node: SyntaxNode): Shape {
  return hoistOperator(new ParsedShape(node));
}

export function joinShapes(kind: string, parts: Shape[]): Shape {
  return {
    kind,
    isNamed: true,
    text: parts.map(({ text }) => text).join(''),
    parts,
    get extent(): Extent {
      return [parts[0]?.extent[0] ?? 0, parts.at(-1)?.extent[1] ?? 0];
    },
  };
}

/** TypeScript's grammar reads `await f<T>()` as `(await f)<T>()`, and `!a!.b` as `(!a)!.b`. */
function hoistOperator(shape: Shape): Shape {
  if (!POSTFIX.test(shape.kind)) return shape;
  const [head, ...rest] = shape.parts;
  const operand = head && OPERATION.test(head.kind) ? head.parts.at(-1) : undefined;
  if (!head || !operand?.isNamed) return shape;
  const inner = hoistOperator(joinShapes(shape.kind, [operand, ...rest]));
  return joinShapes(head.kind, [...head.parts.slice(0, -1), inner]);
}

class ParsedShape implements Shape {
  readonly kind: string;
  readonly #node: SyntaxNode;
  #text?: string;
  #parts?: Shape[];

  constructor(node: SyntaxNode) {
    this.kind = String(node.kind());
    this.#node = node;
  }

  get isNamed(): boolean {
    return this.#node.isNamed();
  }

  get text(): string {
    this.#text ??= this.#node.text();
    return this.#text;
  }

  get parts(): Shape[] {
    // The children of a Python string's content are only its escapes.
    this.#parts ??= this.kind === 'string_content' ? [] : this.#node.children().map(toShape);
    return this.#parts;
  }

  get extent(): Extent {
    return getExtent(this.#node);
  }
}
