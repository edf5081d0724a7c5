// Finds lines of instructions that plainly forbid a named thing. Everything else needs reading, and
// is left to `study`.
import type { Rule } from '../domain/rule.js';
import { type Block, parseBlocks } from '../prose/blocks.js';
import { toPlainText } from '../prose/inline.js';
import { HEDGE, REASON } from '../prose/lexicon.js';
import { findProhibitions } from '../prose/refusal.js';
import { splitSentences } from '../prose/sentences.js';
import { excerpt, formatNameList } from '../prose/text.js';
import { ECOSYSTEMS } from '../rules/manifests.js';
import { isSpeltAsPackage } from '../rules/package-evidence.js';
import { hasWordSequence } from '../rules/words.js';
import type { InstructionFile } from './instruction-files.js';
import type { Lead } from './lead.js';

export interface BanningLine {
  file: InstructionFile;
  line: number;
  /** The sentence, as it is written. */
  quote: string;
  names: string[];
  /** The subheadings and lead-ins that the line is under, outermost first. */
  under: string[];
}

// These three patterns match the words that may come before a name, after it, and between names.
const LEAD_IN =
  /^(?:(?:the use of|us(?:e|ing)|run(?:ning)?|import(?:ing)?(?: from)?|add(?:ing)?|install(?:ing)?|introduce|call(?:ing)?|depend on|the) )+/i;
const TRAILER =
  / (?:package|library|crate|module|command|as a dependency|directly|anywhere|at all|in this (?:repo|repository|project|codebase))$/i;
const NAME_SEPARATOR = /,? (?:n?or|and) |, | \/ /;
// With one of these words, the ban applies only in part, and a rule would block more than the ban
// means.
const QUALIFIED =
  /\b(?:except|when\w*|only|outside|inside|within|without|other than|but|in new)\b/i;
const NARROWS = /^(?:in|for|when|if|inside|under)\b/i;
const EXCEPTS = /^(?:except|unless|the (?:only )?exception)/i;
const EVERYONE =
  /^(?:(?:you|we|please|agents|always|also|important|note)\b\W*)*$|^(?:always )?(?:use|prefer) \S+(?: \S+)?$/i;
const SOFT = /\b(?:avoid|prefer|try|should)\b/i;
const PROGRAMS = ['git', 'npx', 'pip', ...ECOSYSTEMS.flatMap(({ managers }) => managers)];
const FUNCTION_CALL = /^[A-Za-z_$][\w$]*(?:(?:\.|::)[\w$]+)*!?\(\)$/;

export function findBanningLines(file: InstructionFile): BanningLine[] {
  const lines = file.text.split('\n');
  const blocks = parseBlocks(file.text);
  return blocks.flatMap((block, blockIndex) => {
    if (block.type === 'row' || block.type === 'heading') return [];
    const text = block.text.replace(/\s+/g, ' ').replace(/~~[^~]+~~/g, '');
    const sentences = splitSentences(text);
    const next = blocks[blockIndex + 1];
    const child = next?.type === 'item' && next.depth > block.depth ? toPlainText(next.text) : '';
    return sentences.flatMap((quote, sentenceIndex) => {
      const names = findBannedNames(toPlainText(quote));
      if (names.length === 0 || EXCEPTS.test(sentences[sentenceIndex + 1] ?? child)) return [];
      const enclosing = findEnclosingBlocks(block, blocks.slice(0, blockIndex));
      // A lead-in such as "In tests:" narrows every item under it.
      if (
        enclosing.some((outer) => outer.type !== 'heading' && NARROWS.test(toPlainText(outer.text)))
      )
        return [];
      const under = enclosing
        .filter((outer) =>
          outer.type === 'heading' ? outer !== blocks[0] : /:\W*$/.test(outer.text),
        )
        .map((outer) => toPlainText(outer.text));
      const offset = lines
        .slice(block.line, block.line + 40)
        .findIndex((line) => line.includes(names[0] ?? ''));
      return { file, line: block.line + Math.max(offset, 0) + 1, quote, names, under };
    });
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

/** True if a heading or lead-in above a ban names a condition or a place. */
function mayNarrow(words: string): boolean {
  return NARROWS.test(words) || QUALIFIED.test(words) || /\w\/(?![\w])|\*\./.test(words);
}

function findBannedNames(sentence: string): string[] {
  const [mainClause = ''] = sentence.replace(/^only (?=use )/i, '').split(REASON);
  if (HEDGE.test(sentence) || QUALIFIED.test(mainClause) || /^(?:in|for|on)\b/i.test(mainClause))
    return [];
  // "Use A, not B" and "use A (never B)" both mean "use A instead of B".
  const instruction = sentence.replace(
    /^((?:always |only )?use \S+(?: \S+)?)(?:,| \(| [-–—]+) ?(?:not|never) (?!use )([^)]*)\)?/i,
    '$1 instead of $2',
  );
  return findProhibitions(instruction).flatMap(({ name, subject }) => {
    if (!EVERYONE.test(subject)) return [];
    return name
      .replace(LEAD_IN, '')
      .replace(/[!.]+$/, '')
      .replace(TRAILER, '')
      .split(NAME_SEPARATOR);
  });
}

/**
 * `packages` maps each name that the repository knows as a package to the rule value that forbids
 * it.
 */
export function buildInstructionLeads(
  bans: BanningLine[],
  files: InstructionFile[],
  packages: Map<string, string>,
): Lead[] {
  return bans.flatMap(({ file, line, quote, under, names: given }) => {
    const rules = given.map((name) => inferRule(name, quote, packages));
    const names = given.filter((name, index) => rules[index] || quote.includes(`\`${name}\``));
    // A name that was dropped may be the rest of another name, or a place, as in "never add `x`,
    // `y` to the root". Such a line is skipped.
    if (names.length === 0 || names.length < given.length) return [];
    const sentence = excerpt(toPlainText(quote), 300);
    const nestedFiles = files.filter(
      ({ folder, text }) =>
        folder !== file.folder &&
        (file.folder === '' || folder.startsWith(`${file.folder}/`)) &&
        names.some((name) => hasWordSequence(text, name)),
    );
    const limits = {
      ...(SOFT.test(sentence) && { level: 'warn' as const }),
      ...(nestedFiles.length > 0 && {
        exclude_paths: nestedFiles.map(({ folder }) => `${folder}/**`),
      }),
    };
    const withoutRule = names.filter((_, index) => !rules[index]);
    return {
      source: 'instructions',
      confidence: under.some(mayNarrow) ? 'low' : 'high',
      title: excerpt(`Do not use ${formatNameList(names, 3)}`, 150),
      chosen: sentence,
      rejected: names.map((option) => ({ option, why: sentence })),
      rules: rules.flatMap((rule) => (rule ? { ...rule, ...limits } : [])),
      paths: file.paths,
      caveats: [
        ...(under[0]
          ? [`It stands under “${excerpt(under.join(' › '), 150)}”, and is not narrowed by that.`]
          : []),
        ...nestedFiles.map(({ path }) => `${path} speaks of it too, so that folder is left out.`),
        ...(withoutRule.length > 0
          ? [
              `No rule is offered for ${formatNameList(withoutRule)}: the line does not show what it is.`,
            ]
          : []),
      ],
      evidence: [{ source: file.path, line, quote: quote.slice(0, 300) }],
    };
  });
}

function inferRule(name: string, quote: string, packages: Map<string, string>): Rule | null {
  const isCode = quote.includes(`\`${name}\``);
  const [program = '', ...words] = name.split(' ');
  if (PROGRAMS.includes(program) && (words.length === 0 || (isCode && /^[\w =@.:/-]+$/.test(name))))
    return { kind: 'FORBID_COMMAND', value: name };
  const known = packages.get(name.toLowerCase());
  if (known || isSpeltAsPackage(name, name, quote))
    return { kind: 'FORBID_DEPENDENCY', value: known ?? name };
  const isMember =
    /^[A-Za-z_]\w*\.[a-z]\w{2,}$/.test(name) &&
    !/\.(?:json|ya?ml|toml|lock|txt|env|html|css|[cm]?[jt]sx?|sum|mod|cfg|ini|xml|sql)$/.test(name);
  if (isCode && (FUNCTION_CALL.test(name) || isMember))
    return { kind: 'FORBID_LITERAL', value: name.replace(/\)$/, ''), in: 'code' };
  return null;
}
