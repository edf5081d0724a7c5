import type { Block } from '../../prose/blocks.js';
import { findSections, listSubtree, type Outline, type Section } from '../outline.js';
import { definePhrase } from '../vocabulary/phrase.js';
import {
  MAX_OPTIONS,
  mergeIntoOptions,
  parseBlockOptions,
  parseHeadingOptions,
  readOptions,
  readSubheadingOptions,
} from './listed.js';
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

const NAMED_OPTION = definePhrase('^(?:\\w+ )?<optionLabel>(?: ?#?(?:\\d|[a-z]\\b)|: )');
const CANDIDATES = definePhrase('<options>|<alternatives>|<ways>');
const WEIGHED = definePhrase('<weighed>');
const WHY_NOT = /^why not (?!chosen|selected)(?:just |simply )?(?:use )?(?=\w)/i;

export function findQuestions(outline: Outline): Question[] {
  const questions = findHeadedQuestions(outline);
  for (const section of findSections(outline, 'comparison').slice(0, MAX_OPTIONS))
    applyComparisonSection(section, questions);
  const all = [
    ...questions,
    ...findLabelledQuestions(outline, questions),
    ...findWhyNotQuestions(outline),
  ];
  if (all.length > 0) return all.sort((a, b) => a.section.line - b.section.line);
  const prose = findSections(outline, 'context', 'decision').slice(0, MAX_OPTIONS);
  return prose.flatMap(findAnnouncedList).slice(0, 1);
}

function findHeadedQuestions(outline: Outline): Question[] {
  const sections = findSections(outline, 'options', 'alternatives', 'rejected').slice(
    0,
    MAX_OPTIONS,
  );
  const questions = sections.map((section): Question => {
    const { role } = section;
    const kind = role === 'alternatives' || role === 'rejected' ? role : 'options';
    return { section, kind, options: readOptions(section) };
  });
  // A section inside an option is a detail of that option, whatever its heading.
  const details = new Set(listOptionSections(questions).flatMap((section) => listSubtree(section)));
  return questions.filter(({ section, options }) => options.length > 0 && !details.has(section));
}

function listOptionSections(questions: Question[]): Section[] {
  return questions.flatMap(({ options }) => options.flatMap(({ sections }) => sections));
}

/**
 * Merges a section such as "Pros and Cons of the Options" into the question above it. If there is
 * no such question, adds the section to `questions`.
 */
function applyComparisonSection(section: Section, questions: Question[]): void {
  const question = questions.findLast((earlier) => earlier.section.line < section.line);
  const headed = readSubheadingOptions(section);
  if (question)
    mergeIntoOptions(question.options, headed.length > 0 ? headed : readOptions(section));
  else if (headed.length > 1) questions.push({ section, kind: 'options', options: headed });
}

/** Finds sibling headings such as "Option 1" and "Option 2", under a heading of any name. */
function findLabelledQuestions({ sections }: Outline, known: Question[]): Question[] {
  const taken = new Set(listOptionSections(known));
  const free = sections
    .filter((section) => !taken.has(section) && section.parent?.role !== 'comparison')
    .filter(({ heading }) => NAMED_OPTION().test(heading))
    .slice(0, 4 * MAX_OPTIONS);
  return [...new Set(free.map(({ parent }) => parent))].flatMap((parent) => {
    const siblings = free.filter((section) => section.parent === parent);
    const section = parent && parent.level > 1 ? parent : siblings[0];
    return section ? toQuestionIfSeveral(section, parseHeadingOptions(siblings)) : [];
  });
}

/** Finds a list that follows a sentence such as "We discussed three options". */
function findAnnouncedList(section: Section): Question[] {
  const { blocks } = section;
  const announces = ({ type, text }: Block, index: number): boolean =>
    type === 'paragraph' &&
    blocks[index + 1]?.type === 'item' &&
    CANDIDATES().test(text) &&
    WEIGHED().test(text);
  const start = blocks.findIndex(announces);
  if (start < 0) return [];
  const end = blocks.findIndex(({ depth }, index) => index > start && depth === 0);
  return toQuestionIfSeveral(
    section,
    parseBlockOptions(blocks.slice(start + 1, end < 0 ? undefined : end)),
  );
}

/** Treats each heading such as "Why not Tailwind?" as the name of a rejected option. */
function findWhyNotQuestions({ sections }: Outline): Question[] {
  const asked = sections.filter(({ heading }) => WHY_NOT.test(heading));
  const options = parseHeadingOptions(asked).map((option) => ({
    ...option,
    name: option.name.replace(WHY_NOT, '').replace(/\?$/, ''),
  }));
  return asked[0] ? [{ section: asked[0], kind: 'rejected', options }] : [];
}

function toQuestionIfSeveral(section: Section, options: Option[]): Question[] {
  return options.length > 1 ? [{ section, kind: 'options', options }] : [];
}
