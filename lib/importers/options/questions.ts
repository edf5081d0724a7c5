import type { Block } from '../../prose/blocks.js';
import { type Outline, type Section, subtree, withRole } from '../outline.js';
import { phrase } from '../vocabulary/phrase.js';
import { describe, fromBlocks, fromHeadings, headedOptions, MOST, optionsIn } from './listed.js';
import type { Option } from './option.js';

/** The options for one question. A long document may settle several questions. */
export interface Question {
  section: Section;
  /**
   * A list of `options` includes the winner, a list of `alternatives` may, and a `rejected` list
   * does not.
   */
  kind: 'options' | 'alternatives' | 'rejected';
  options: Option[];
}

const NAMED_OPTION = phrase('^(?:\\w+ )?<optionLabel>(?: ?#?(?:\\d|[a-z]\\b)|: )');
const CANDIDATES = phrase('<options>|<alternatives>|<ways>');
const WEIGHED = phrase('<weighed>');
const WHY_NOT = /^why not (?!chosen|selected)(?:just |simply )?(?:use )?(?=\w)/i;

export function questionsOf(outline: Outline): Question[] {
  const questions = headedQuestions(outline);
  for (const section of withRole(outline, 'comparison').slice(0, MOST)) compare(section, questions);
  const all = [...questions, ...labelledHeadings(outline, questions), ...whyNot(outline)];
  if (all.length > 0) return all.sort((a, b) => a.section.line - b.section.line);
  const prose = withRole(outline, 'context', 'decision').slice(0, MOST);
  return prose.flatMap(announcedList).slice(0, 1);
}

function headedQuestions(outline: Outline): Question[] {
  const sections = withRole(outline, 'options', 'alternatives', 'rejected').slice(0, MOST);
  const questions = sections.map((section): Question => {
    const { role } = section;
    const kind = role === 'alternatives' || role === 'rejected' ? role : 'options';
    return { section, kind, options: optionsIn(section) };
  });
  // A section inside an option is a detail of that option, whatever its heading.
  const details = new Set(sectionsOf(questions).flatMap((section) => subtree(section)));
  return questions.filter(({ section, options }) => options.length > 0 && !details.has(section));
}

function sectionsOf(questions: Question[]): Section[] {
  return questions.flatMap(({ options }) => options.flatMap(({ sections }) => sections));
}

/**
 * Merges a section such as "Pros and Cons of the Options" into the question above it. If there is
 * no such question, adds the section to `questions`.
 */
function compare(section: Section, questions: Question[]): void {
  const question = questions.findLast((earlier) => earlier.section.line < section.line);
  const headed = headedOptions(section);
  if (question) describe(question.options, headed.length > 0 ? headed : optionsIn(section));
  else if (headed.length > 1) questions.push({ section, kind: 'options', options: headed });
}

/** Finds sibling headings such as "Option 1" and "Option 2", under a heading of any name. */
function labelledHeadings({ sections }: Outline, known: Question[]): Question[] {
  const taken = new Set(sectionsOf(known));
  const free = sections
    .filter((section) => !taken.has(section) && section.parent?.role !== 'comparison')
    .filter(({ heading }) => NAMED_OPTION().test(heading))
    .slice(0, 4 * MOST);
  return [...new Set(free.map(({ parent }) => parent))].flatMap((parent) => {
    const siblings = free.filter((section) => section.parent === parent);
    const section = parent && parent.level > 1 ? parent : siblings[0];
    return section ? among(section, fromHeadings(siblings)) : [];
  });
}

/** Finds a list that follows a sentence such as "We discussed three options". */
function announcedList(section: Section): Question[] {
  const { blocks } = section;
  const announces = ({ type, text }: Block, index: number): boolean =>
    type === 'paragraph' &&
    blocks[index + 1]?.type === 'item' &&
    CANDIDATES().test(text) &&
    WEIGHED().test(text);
  const start = blocks.findIndex(announces);
  if (start < 0) return [];
  const end = blocks.findIndex(({ depth }, index) => index > start && depth === 0);
  return among(section, fromBlocks(blocks.slice(start + 1, end < 0 ? undefined : end)));
}

/** Treats each heading such as "Why not Tailwind?" as the name of a rejected option. */
function whyNot({ sections }: Outline): Question[] {
  const asked = sections.filter(({ heading }) => WHY_NOT.test(heading));
  const options = fromHeadings(asked).map((option) => ({
    ...option,
    name: option.name.replace(WHY_NOT, '').replace(/\?$/, ''),
  }));
  return asked[0] ? [{ section: asked[0], kind: 'rejected', options }] : [];
}

function among(section: Section, options: Option[]): Question[] {
  return options.length > 1 ? [{ section, kind: 'options', options }] : [];
}
