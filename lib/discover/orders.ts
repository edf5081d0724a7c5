// Finds the plain orders in an instruction file, such as "Never use `moment`". An order has one
// fixed form. Anything else needs reading, and is left to `study`.
import { type Block, parseBlocks } from '../prose/blocks.js';
import { splitFrontMatter } from '../prose/front-matter.js';
import { toPlainText } from '../prose/inline.js';
import { hasWordSequence } from '../rules/words.js';
import type { InstructionFile } from './instruction-files.js';

export interface Order {
  file: InstructionFile;
  line: number;
  /** The whole bullet or paragraph, which may also say what to use instead, or why. */
  quote: string;
  verb: string;
  names: string[];
  /** The word after the names that says what they are, such as "package". It may be empty. */
  noun: string;
  /** The subheadings and lead-ins that the order is under, outermost first. */
  under: string[];
}

const NAME = /`[^`]+`|\b(?!(?:n?or|and) )\w[\w-]*/g;
const ORDER = new RegExp(
  "^(?:please |you must )?(?:never|do not|don['’]t) (use|run|call|import|add|install|edit|modify) " +
    `(?:the )?((?:${NAME.source})(?:(?:,? (?:n?or|and) |, )(?:${NAME.source}))*)` +
    '(?: (package|library|crate|gem|command|function)s?)?$',
  'i',
);
/** The lookahead keeps a code span in one piece. */
const CLAUSE_END =
  /(?:(?<![.!;:])[.!;:]+(?: |$)| [-–] |[()—]|,? (?=because )|, (?=use |never ))(?=[^`]*(?:`[^`]*`[^`]*)*$)/i;
const ALTERNATIVE_OR_REASON = /^(?:(?:always )?(?:use|run|call)|prefer|because|it|they)\b/i;
const LABEL = /^([^:.`]{1,40}): /;
/** Matches a word that may bring in a condition, an exception or a place, and a folder or a glob. */
const LIMIT =
  /\b(?:if|unless|except\w*|when\w*|while|until|before|after|during|only|without|but|may|fine|allowed|in|inside|within|outside|under|for|on|at|tests?|testing)\b|\w\/(?!\w)|\*\./i;
const EVERYWHERE =
  / (?:anywhere|at all|for agents|in this (?:repo|repository|project|codebase))\b/gi;
const MAX_QUOTE_LENGTH = 300;

export function findOrders(file: InstructionFile): Order[] {
  const { body } = splitFrontMatter(file.text);
  const firstLine = file.text.split('\n').length - body.split('\n').length + 1;
  // The file's title says nothing of where an order holds.
  const blocks = parseBlocks(body.replace(/^(\s*)# .*/, '$1'));
  return blocks.flatMap((block, index) => {
    const quote = block.text.replace(/\s+/g, ' ');
    const isProse = block.type === 'item' || block.type === 'paragraph';
    if (!isProse || quote.length > MAX_QUOTE_LENGTH || isContinued(block, blocks[index + 1]))
      return [];
    const text = quote.replace(/~~[^~]+~~|(`[^`]+`)|\*+/g, '$1').replace(EVERYWHERE, '');
    const orders = readOrders(text.replace(LABEL, ''));
    if (orders.length === 0) return [];
    const under = findEnclosingBlocks(block, blocks.slice(0, index)).map((outer) =>
      toPlainText(outer.text),
    );
    if (LIMIT.test([...under, LABEL.exec(text)?.[1]].join(' ').replace(EVERYWHERE, ''))) return [];
    return orders.map((order) => ({ ...order, file, line: firstLine + block.line, quote, under }));
  });
}

/** True if the next block is nested in a bullet, or starts an exception. */
function isContinued({ type, depth }: Block, next: Block | undefined): boolean {
  if (!next || next.type === 'heading') return false;
  const isNested = next.type === 'item' ? next.depth > depth : next.depth >= depth;
  return (type === 'item' && isNested) || /^\W*(?:except|unless)/i.test(next.text);
}

/** Returns no order if the text says anything else than what to use instead, or why. */
function readOrders(text: string): Pick<Order, 'verb' | 'names' | 'noun'>[] {
  const clauses = text.split(CLAUSE_END).map((clause) => clause.replace(/^[^\w`"“]+/, '').trim());
  const rest = clauses.filter((clause) => clause !== '' && !ORDER.test(clause));
  if (rest.some((clause) => !ALTERNATIVE_OR_REASON.test(clause) || LIMIT.test(clause))) return [];
  return clauses.flatMap((clause) => {
    const [, verb, list = '', noun = ''] = ORDER.exec(clause) ?? [];
    const names = (list.match(NAME) ?? []).map(toPlainText);
    // In "Never run `vitest`; use `vitest run`", the rule would stop the alternative too.
    if (!verb || names.some((name) => hasWordSequence(rest.join(' '), name))) return [];
    return { verb: verb.toLowerCase(), names, noun: noun.toLowerCase() };
  });
}

/**
 * Returns the blocks that enclose `block`, outermost first: its headings, the paragraph before its
 * list, and its parent items.
 */
function findEnclosingBlocks(block: Block, before: Block[]): Block[] {
  const getRank = ({ type, depth }: Block): number => (type === 'heading' ? depth - 7 : depth);
  const enclosing: Block[] = [];
  for (const earlier of before.toReversed())
    if (getRank(earlier) < getRank(enclosing[0] ?? block)) enclosing.unshift(earlier);
  return enclosing;
}
