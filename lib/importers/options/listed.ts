import type { Block } from '../outline/blocks.js';
import { boldLead, plain } from '../outline/inline.js';
import { isWithin, type Outline, type Section, withRole } from '../outline/outline.js';
import { phrase, wordsOf } from '../vocabulary/words.js';
import { bestMatch } from './likeness.js';
import { hasLabel, type Option, optionOf } from './option.js';

/** The options of one question. A long document may settle several. */
export interface Question {
  section: Section;
  /** `options` include the winner, `alternatives` may, and `rejected` ones do not. */
  kind: 'options' | 'alternatives' | 'rejected';
  options: Option[];
}

// Options are compared with one another, so their number is bounded.
const MOST = 60;
const ANNOUNCES = phrase(
  '(?:<options>|<alternatives>|approaches|ways|strategies|solutions|possibilities)',
);
const WEIGHED = phrase(
  'consider|discuss|evaluat|possible|following|several|there are|we have|envisag|betracht|two|three|four',
);
const EITHER_OR = phrase(
  '(?:decide|choose|choice|question is) (?:whether (?:to|we should)|between) ([^.?]{2,150}?),? (?:or|and(?= \\S+(?: \\S+)?[.?]))(?: to)? ([^.?]{2,150})',
);
const NAMED_OPTION = phrase('^(?:\\w+ )?<optionLabel> ?#?(?:\\d|[a-z]\\b)');
const ARGUMENT = phrase('^(?:<pros>|<cons>|neutral)(?:[,:]|$)');
const ASIDE =
  /^(?:examples?|notes?|summary|overview|appendix|description|usage|open questions?|details|implementation|discussion)\b(?:\W|$)(?!\w+ \w+ \w+)/i;

export function questionsOf(outline: Outline): Question[] {
  const headed = withRole(outline, 'options', 'alternatives', 'rejected')
    .slice(0, MOST)
    .map(headedQuestion);
  const questions = mergeRepeats(headed.filter(({ options }) => options.length > 0));
  for (const section of withRole(outline, 'comparison').slice(0, MOST))
    compareIn(section, questions);
  const unheaded = labelledHeadings(outline, questions);
  const all = [...questions, ...unheaded].sort((a, b) => a.section.line - b.section.line);
  return all.length > 0 ? all : [...announcedList(outline), ...eitherOr(outline)].slice(0, 1);
}

function headedQuestion(section: Section): Question {
  const kind =
    section.role === 'alternatives' || section.role === 'rejected' ? section.role : 'options';
  return { section, kind, options: optionsIn(section) };
}

/** A heading with "options" in it may be one of the options of the question above it. */
function mergeRepeats(questions: Question[]): Question[] {
  const entries = new Set(
    questions.flatMap(({ options }) => options.flatMap(({ sections }) => sections)),
  );
  const inEntry = ({ section }: Question): boolean =>
    [...entries].some((entry) => entry === section || isWithin(section, entry));
  return questions.filter((question) => !inEntry(question));
}

function optionsIn(section: Section): Option[] {
  const headed = fromHeadings(section.children.filter(isOptionHeading));
  const own = fromBlocks(section.blocks);
  const labelled = headed.filter(({ isLabelled }) => isLabelled);
  const headings = labelled.length > 1 ? labelled : headed;
  if (own.length === 0) return headings.length > 0 ? headings : fromTable(section.blocks);
  const paired = headings.filter((heading) => counterpart(heading, own));
  if (headings.length > 1 && paired.length < headings.length / 2 && own.length !== headings.length)
    return headings;
  describe(own, headings);
  return own;
}

function isOptionHeading({ role, heading, level }: Section): boolean {
  const isNamedLikeSection =
    (role === 'options' || role === 'alternatives') && wordsOf(heading).length > 3 && level < 7;
  return (role === null || isNamedLikeSection) && !ASIDE.test(heading);
}

function fromHeadings(sections: Section[]): Option[] {
  return sections.slice(0, MOST).map((section, at) => {
    const option = { ...optionOf(section.heading, at + 1), sections: [section] };
    const first = section.blocks[0]?.text;
    // A heading that is only "Option 1" leaves the naming to its first sentence.
    const isBare = option.isLabelled && option.text === section.heading && first !== undefined;
    return isBare ? { ...option, name: optionOf(first, 0).name } : option;
  });
}

/** Entries are paragraphs that lead with a label or bold text, or else the items of a list. */
function fromBlocks(blocks: Block[]): Option[] {
  const isEntry = ({ text }: Block): boolean => !ARGUMENT().test(plain(text.slice(0, 80)));
  const paragraphs = blocks.filter(
    (block) => block.type === 'paragraph' && block.depth === 0 && isEntry(block),
  );
  const labelled = paragraphs.filter(({ text }) => hasLabel(text));
  const bold = paragraphs.filter(({ text }) => boldLead(text));
  const items = firstList(blocks.filter((block) => block.type !== 'item' || isEntry(block)));
  const led = labelled.length > 1 ? labelled : bold;
  const listComesFirst = (items[0]?.line ?? Infinity) < (led[0]?.line ?? Infinity);
  const entries =
    (led.length > 1 && !(listComesFirst && items.length >= led.length)) || items.length === 0
      ? led
      : items;
  return entries
    .slice(0, MOST)
    .map((entry, at) => {
      const end = entries[at + 1] ? blocks.indexOf(entries[at + 1] as Block) : blocks.length;
      const below = blocks.slice(blocks.indexOf(entry) + 1, end);
      const isLastItem = entry.type === 'item' && at === entries.length - 1;
      return {
        ...optionOf(entry.text, at + 1),
        blocks: below.filter(({ depth }) => !isLastItem || depth > 0),
      };
    })
    .filter(
      ({ name }) => wordsOf(name).length > 0 && !/^(?:none|n\/a|tbd|[{[<].*[}\]>])$/i.test(name),
    );
}

/** A list that prose breaks up, so that each part has one item, is still one list. */
function firstList(blocks: Block[]): Block[] {
  const items = blocks.filter(({ type, depth }) => type === 'item' && depth === 1);
  const alike = items.filter(({ numbered }) => numbered === items[0]?.numbered);
  const second = alike.findIndex(({ place }, at) => at > 0 && place === 1);
  return second > 1 && !alike[0]?.numbered ? alike.slice(0, second) : alike;
}

/** A table has an option to a row, or, where its rows are criteria, one to a column. */
function fromTable(blocks: Block[]): Option[] {
  const [header, ...rest] = blocks.filter(({ type }) => type === 'row');
  if (!header) return [];
  const end = rest.findIndex(({ place }) => place === 1);
  const rows = rest.slice(0, end < 0 ? MOST : Math.min(end, MOST));
  if (
    /^(?:|criteri\w+|features?|aspects?|requirements?|factors?|dimension)$/i.test(
      plain(header.cells[0] ?? ''),
    ) &&
    !header.cells.some((cell) => ARGUMENT().test(plain(cell)))
  ) {
    return header.cells.slice(1, MOST).map((cell, at) => optionOf(cell, at + 1));
  }
  const column = rows.every(({ cells }) => /^\W*\w?\W*$/.test(plain(cells[0] ?? '').slice(0, 9)))
    ? 1
    : 0;
  return rows.map((row, at) => ({
    ...optionOf(row.cells[column] ?? '', at + 1),
    blocks: row.cells
      .slice(column + 1, MOST)
      .map((cell, offset) => ({ ...row, text: `${header.cells[column + 1 + offset]}: ${cell}` })),
  }));
}

function counterpart(entry: Option, options: Option[]): Option | null {
  const byLabel = entry.isLabelled ? options.find(({ label }) => label === entry.label) : undefined;
  return (
    options.find(({ text }) => text === entry.text) ?? byLabel ?? bestMatch(entry.text, options)
  );
}

/** Hands what `entries` say to the options that they discuss. */
function describe(options: Option[], entries: Option[]): void {
  entries.forEach((entry, at) => {
    const option =
      counterpart(entry, options) ?? (entries.length === options.length ? options[at] : null);
    if (!option) return;
    option.sections.push(...entry.sections);
    option.blocks = option.blocks.concat(entry.blocks);
    option.mark ??= entry.mark;
    if (option.isLabelled && /^\w+ #?\w{1,2}$/.test(option.name))
      Object.assign(option, { name: entry.name, text: entry.text });
  });
}

/** "Pros and Cons of the Options" discusses the question above it, or stands in for one. */
function compareIn(section: Section, questions: Question[]): void {
  const question = questions.findLast((one) => one.section.line < section.line);
  const headed = fromHeadings(section.children.filter(isOptionHeading));
  const entries = headed.length > 0 ? headed : optionsIn(section);
  if (question) describe(question.options, entries);
  else if (headed.length > 1) questions.push({ section, kind: 'options', options: entries });
}

/** Sibling headings such as "Option 1" and "Option 2", under a heading of any name. */
function labelledHeadings({ sections }: Outline, known: Question[]): Question[] {
  const named = sections.filter(({ heading }) => NAMED_OPTION().test(heading)).slice(0, 4 * MOST);
  if (named.length === 0) return [];
  const taken = new Set(
    known.flatMap(({ options }) => options.flatMap((option) => option.sections)),
  );
  const free = named.filter(
    (section) => !taken.has(section) && section.parent?.role !== 'comparison',
  );
  return [...new Set(free.map(({ parent }) => parent))].flatMap((parent) => {
    const siblings = free.filter((section) => section.parent === parent);
    const section = parent && parent.level > 1 ? parent : siblings[0];
    return section && siblings.length > 1
      ? [{ section, kind: 'options' as const, options: fromHeadings(siblings) }]
      : [];
  });
}

/** A list in the context or the decision, after a sentence such as "We discussed three options". */
function announcedList(outline: Outline): Question[] {
  return withRole(outline, 'context', 'decision')
    .slice(0, MOST)
    .flatMap((section) => {
      const start = section.blocks.findIndex(
        ({ type, text }, at) =>
          type === 'paragraph' &&
          section.blocks[at + 1]?.type === 'item' &&
          ANNOUNCES().test(text) &&
          WEIGHED().test(text),
      );
      const rest = section.blocks.slice(start + 1);
      const end = rest.findIndex(({ depth }) => depth === 0);
      const options = start < 0 ? [] : fromBlocks(end < 0 ? rest : rest.slice(0, end));
      return options.length > 1 ? [{ section, kind: 'options' as const, options }] : [];
    });
}

/** "We need to decide whether to A or B", in the context. */
function eitherOr(outline: Outline): Question[] {
  return withRole(outline, 'context')
    .slice(0, 1)
    .flatMap((section) => {
      const texts = section.blocks.slice(0, MOST).map(({ text }) => plain(text.slice(0, 2000)));
      const names =
        texts
          .map((text) => EITHER_OR().exec(text))
          .find(Boolean)
          ?.slice(1) ?? [];
      const options = names
        .filter((name) => !/^not\b/.test(name))
        .map((name, at) => optionOf(name, at + 1));
      return options.length > 1 ? [{ section, kind: 'options' as const, options }] : [];
    });
}
