// The ways to spell the same code. Each applies where the code has something that the pattern
// lacks, so a pattern that spells out `?.` or `<T>` still asks for it.
import { joinShapes, type Shape } from './shape.js';

export const CALL =
  /^(?:call|call_expression|method_invocation|(?:new|object_creation)_expression)$/;

const FILLER =
  /^(?:(?:line_|block_|html_)?comment|type_arguments|optional_chain|line_continuation)$/;
const GENERIC = /^(?:generic_(?:function|type)|index_expression|subscript)$/;
const WRAPPER = /^(?:non_null_expression|expression_statement)$/;
const NAME = /^(?:identifier|member_expression)$/;
const AWAIT = /^await(?:_expression)?$/;

/** Returns true for a part that a pattern never has to mention. */
export function isFiller({ kind }: Shape): boolean {
  return FILLER.test(kind);
}

/** Returns the text of a token, spelt in one way. */
export function spellToken({ kind, text }: Pick<Shape, 'kind' | 'text'>): string {
  return /^(?:'|string_start|string_end)$/.test(kind) ? text.replaceAll("'", '"') : text;
}

/**
 * Returns `shape`, a part of `parent`, in a plainer spelling, if it has one. `wanted` is the kind
 * of node that the pattern has in its place.
 */
export function respell(shape: Shape, wanted: string, parent?: Shape): Shape | undefined {
  const { kind } = shape;
  if (kind === 'type_conversion_expression') return respellConversion(shape);
  if (!parent) return undefined;
  if (kind === 'optional_chain') return { ...joinShapes('.', []), text: '.' };
  if (WRAPPER.test(kind)) return findOperand(shape);
  // Brackets around an operation count, since `$A && $B || $C` may be about the lack of them.
  if (kind === 'parenthesized_expression' && [CALL, AWAIT, NAME].some((form) => form.test(wanted)))
    return findOperand(shape);
  if (kind === 'generator_expression' && wanted === 'argument_list')
    return joinShapes(wanted, [...shape.parts.slice(0, 1), shape, ...shape.parts.slice(-1)]);
  const isCallee = CALL.test(parent.kind) || parent.kind === 'scoped_identifier';
  const name = isCallee && GENERIC.test(kind) && findOperand(shape);
  return name ? eraseKinds(name) : undefined;
}

/** Go's grammar reads `f[T](x)` as a conversion to the type `f[T]`. */
function respellConversion({ parts: [type, ...rest] }: Shape): Shape | undefined {
  if (type?.kind !== 'generic_type') return undefined;
  return joinShapes('call_expression', [type, joinShapes('argument_list', rest)]);
}

function findOperand({ parts }: Shape): Shape | undefined {
  return parts.find((part) => part.isNamed && !isFiller(part));
}

/** A name before type arguments is parsed as a type, and the pattern may have it as a value. */
function eraseKinds(shape: Shape): Shape {
  if (!/identifier$|^qualified_type$/.test(shape.kind)) return shape;
  return { ...joinShapes('', shape.parts.map(eraseKinds)), text: shape.text };
}
