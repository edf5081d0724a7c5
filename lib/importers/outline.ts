import { type Block, parseBlocks } from '../prose/blocks.js';
import { toPlainText } from '../prose/inline.js';
import { classifyHeading, isOptionLabel, type Role } from './roles.js';

export interface Section {
  /** Plain text. */
  heading: string;
  level: number;
  role: Role | null;
  /** The line of its heading, counted from 0. */
  line: number;
  /** The blocks before its first sub-heading. */
  blocks: Block[];
  children: Section[];
  parent: Section | null;
}

export interface Outline {
  /** The heading that the document opens with, unless it names a section such as "Context". */
  title: Section | null;
  /** The blocks above the first section. */
  preamble: Block[];
  /** Every section below the title, in order. */
  sections: Section[];
}

const LABEL_LEVEL = 7;
const LABEL = /^(?:\*\*([^*\n]{3,40})(?::\*\*|\*\*:|\*\*(?=\n|$))|([^*:\n.]{3,30}):)(?:\s|$)/;
const LABELS_IN_OPTION: (Role | null)[] = ['decision', 'alternatives'];
// With text after it, "Status:" is a field and "Rejected:" is a remark.
const LABELS_OF_TEXT: (Role | null)[] = [...LABELS_IN_OPTION, 'context', 'options', 'consequences'];
const LABELS: (Role | null)[] = [...LABELS_OF_TEXT, 'rejected', 'rationale', 'status'];

export function parseOutline(markdown: string): Outline {
  const root = createSection('', 0, -1);
  const sections: Section[] = [];
  for (const block of parseBlocks(markdown)) {
    const last = sections.at(-1) ?? root;
    const section =
      block.type === 'heading' ? parseHeadingSection(block) : parseLabelSection(block, last);
    if (section) sections.push(attachToParent(section, last));
    else last.blocks.push(block);
  }
  const title = sections[0] && isTitle(sections[0], sections[1]) ? sections[0] : null;
  if (title) title.role = null;
  return {
    title,
    preamble: [...root.blocks, ...(title?.blocks ?? [])],
    sections: sections.slice(title ? 1 : 0),
  };
}

function createSection(heading: string, level: number, line: number): Section {
  const role = heading ? classifyHeading(heading) : null;
  return { heading, level, role, line, blocks: [], children: [], parent: null };
}

function parseHeadingSection({ text, depth, line }: Block): Section {
  return createSection(toPlainText(text).replace(/ ?\{#[\w-]+\}$/, ''), depth, line);
}

/** Treats a paragraph such as "**Decision**" or "Alternatives considered:" as a heading. */
function parseLabelSection(block: Block, within: Section): Section | null {
  const label = block.type === 'paragraph' && block.depth === 0 ? LABEL.exec(block.text) : null;
  const heading = label?.[1] ?? label?.[2];
  if (!label || !heading || heading.split(' ').length > 3) return null;
  const section = createSection(heading.replace(/:$/, ''), LABEL_LEVEL, block.line);
  const text = block.text.slice(label[0].length).trim();
  if (text) section.blocks.push({ ...block, text });
  const isInOption = within.role === null && within.level > 2 && within.level < LABEL_LEVEL;
  const allowedOutsideOption = text ? LABELS_OF_TEXT : LABELS;
  const allowed = isInOption ? LABELS_IN_OPTION : allowedOutsideOption;
  return allowed.includes(section.role) && section.role !== within.role ? section : null;
}

function attachToParent(section: Section, previous: Section): Section {
  let parent = previous;
  while (parent.parent && parent.level >= section.level) parent = parent.parent;
  parent.children.push(section);
  section.parent = parent;
  return section;
}

// "Support categories of options" is a title, although it contains the name of a section.
function isTitle({ role, level, heading }: Section, second: Section | undefined): boolean {
  if (role === null) return level <= 2 || level < (second?.level ?? LABEL_LEVEL);
  if (level > 1 || role === 'context' || role === 'summary') return false;
  return heading.split(' ').length > 2 || (second?.level === 2 && second.role !== null);
}

export function findSections({ sections }: Outline, ...roles: Role[]): Section[] {
  return sections.filter(({ role }) => role !== null && roles.includes(role));
}

/** Returns a section and its descendants, leaving out each branch for which `skip` is true. */
export function listSubtree(section: Section, skip?: (child: Section) => boolean): Section[] {
  const children = section.children.filter((child) => !skip?.(child));
  return [section, ...children.flatMap((child) => listSubtree(child, skip))];
}

export function isWithin(section: Section, outer: Section): boolean {
  return section.parent !== null && (section.parent === outer || isWithin(section.parent, outer));
}

/**
 * Returns the document's own Status section. Prefers a top-level one, and ignores any that belongs
 * to an option.
 */
export function findStatusSection(outline: Outline): Section | undefined {
  const lists = findSections(outline, 'options', 'alternatives', 'rejected', 'comparison');
  const isOfOption = (section: Section): boolean =>
    isOptionLabel(section.parent?.heading ?? '') ||
    lists.some((list) => section.parent !== null && isWithin(section.parent, list));
  const own = findSections(outline, 'status').filter((section) => !isOfOption(section));
  return own.find(({ parent }) => !parent?.parent || parent === outline.title) ?? own[0];
}
