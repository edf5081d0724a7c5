import { Fences } from '../../prose/fences.js';

const BULLET = /^(\s*)(?:(?:[-*+–—]|\d{1,9}[.)])\s+|[•◦▪‣·●]\s*)(?:\[[ xX]\] )?/;
const BLOCK_TEXT = /: [|>][\d+-]*$/;

export interface ConstraintItem {
  bullet: boolean;
  /** The first line, without its marker. */
  head: string;
  rest: string[];
}

/**
 * Splits a Markdown section into items (bullets and loose lines) and fenced lines. A bullet that
 * passes `isRule` keeps the bullets nested under it as its YAML lists, unless they are rules too.
 */
export function splitConstraintItems(
  markdown: string,
  isRule: (head: string) => boolean,
): { items: ConstraintItem[]; fenced: string[] } {
  const items: ConstraintItem[] = [];
  const { stated, fenced } = splitOutFencedLines(markdown);
  let open: {
    item: ConstraintItem;
    indent: number;
    isRule: boolean;
    hasBlockText?: boolean;
  } | null = null;
  for (const line of stated) {
    const [marker] = BULLET.exec(line) ?? [];
    const indent = line.search(/\S/);
    const nested = open !== null && (indent < 0 || indent > open.indent);
    const head = line.slice(marker?.length).trim();
    const isBlockText = open?.isRule && !marker && open.hasBlockText;
    const canContinue = nested && (open?.isRule || !marker);
    if (open && canContinue && (isBlockText || !isRule(head))) {
      open.item.rest.push(line);
      open.hasBlockText ||= BLOCK_TEXT.test(line);
    } else if (indent >= 0) {
      const item: ConstraintItem = { bullet: marker !== undefined, head, rest: [] };
      items.push(item);
      open = { item, indent, isRule: isRule(head) };
    }
  }
  return { items, fenced };
}

/** Separates fenced lines from the other lines. Lines in an HTML comment go in neither list. */
function splitOutFencedLines(markdown: string): { stated: string[]; fenced: string[] } {
  const fences = new Fences();
  const stated: string[] = [];
  const fenced: string[] = [];
  let isComment = false;
  for (const line of markdown.split(/\r?\n/)) {
    if (!isComment && fences.take(line)) {
      fenced.push(line);
      continue;
    }
    const isHidden: boolean = isComment || line.trimStart().startsWith('<!--');
    isComment = isHidden && !line.includes('-->');
    if (!isHidden) stated.push(line);
  }
  return { stated, fenced };
}
