// jsonc-parser's own `modify` reformats the neighbours and moves a trailing comment onto the new
// member, so members are spliced in and out here, by the offsets of its tree.
import { createScanner, type Node } from 'jsonc-parser';
import { detectLineEnding } from './lines.js';

/** Appends a member to an object or, if `key` is null, an item to an array. */
export function appendMember(
  text: string,
  parent: Node,
  key: string | null,
  value: unknown,
): string {
  const close = endOffset(parent) - 1;
  const contentEnd = text.slice(0, close).trimEnd().length;
  const last = parent.children?.at(-1);
  const label = key === null ? '' : `${JSON.stringify(key)}: `;
  const gap = text.slice(contentEnd, close);
  const margin = detectLineEnding(text) + readIndent(text, parent.offset);
  const indentUnit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const block = `\n${label}${JSON.stringify(value, null, indentUnit)}`.replaceAll(
    '\n',
    margin + indentUnit,
  );
  const isMultiline = gap.includes('\n');
  if (!last)
    return text.slice(0, contentEnd) + block + (isMultiline ? gap : margin) + text.slice(close);
  const member = isMultiline ? block : ` ${label}${JSON.stringify(value)}`;
  if (findCommaAfter(text, last) !== null)
    return `${text.slice(0, contentEnd)}${member},${text.slice(contentEnd)}`;
  return `${text.slice(0, endOffset(last))},${text.slice(endOffset(last), contentEnd)}${member}${text.slice(contentEnd)}`;
}

/** Removes a member. This is the inverse of `appendMember`. */
export function removeMember(text: string, member: Node): string {
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const ownComma = findCommaAfter(text, member);
  const head = text.slice(0, member.offset);
  const tail = removeCharacter(text, ownComma).slice(endOffset(member));
  // Joining two lines could put the tail inside a line comment.
  const joinsLines = head.slice(head.trimEnd().length).includes('\n') && !/^\r?\n/.test(tail);
  const rest = (joinsLines ? head : head.trimEnd()) + tail;
  return ownComma === null && previous
    ? removeCharacter(rest, findCommaAfter(text, previous))
    : rest;
}

/** Whether the member's container holds nothing else, not even a comment. */
export function isOnlyMember(text: string, member: Node): boolean {
  const parent = member.parent ?? member;
  const around =
    text.slice(parent.offset + 1, member.offset) +
    text.slice(endOffset(member), endOffset(parent) - 1);
  return ['', ','].includes(around.trim());
}

function findCommaAfter(text: string, node: Node): number | null {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOffset(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : null;
}

function removeCharacter(text: string, index: number | null): string {
  return index === null ? text : text.slice(0, index) + text.slice(index + 1);
}

function readIndent(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

function endOffset(node: Node): number {
  return node.offset + node.length;
}
