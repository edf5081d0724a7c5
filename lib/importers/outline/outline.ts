import { type Block, blocksOf } from './blocks.js';
import { plain } from './inline.js';
import { type Role, roleOf } from './roles.js';

export interface Section {
  /** Plain text. */
  heading: string;
  level: number;
  role: Role | null;
  /** The line of its heading, counted from 0. */
  line: number;
  /** What stands before its first sub-heading. */
  blocks: Block[];
  children: Section[];
  parent: Section | null;
}

export interface Outline {
  /** The heading that the document opens with, unless that names a section such as "Context". */
  title: Section | null;
  /** The blocks above the first section. */
  preamble: Block[];
  /** Every section below the title, in order. */
  sections: Section[];
}

const LABEL_LEVEL = 7;
const LABELLED: (Role | null)[] = [
  'context',
  'decision',
  'options',
  'alternatives',
  'rejected',
  'consequences',
  'rationale',
  'status',
];

export function outlineOf(markdown: string): Outline {
  const root = sectionOf('', 0, -1);
  const sections: Section[] = [];
  for (const block of blocksOf(markdown)) {
    const last = sections.at(-1) ?? root;
    const section = block.type === 'heading' ? headed(block) : labelled(block, last);
    if (section) sections.push(attach(section, last));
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

function sectionOf(heading: string, level: number, line: number): Section {
  const role = heading ? roleOf(heading) : null;
  return { heading, level, role, line, blocks: [], children: [], parent: null };
}

function headed({ text, depth, line }: Block): Section {
  return sectionOf(plain(text).replace(/ ?\{#[\w-]+\}$/, ''), depth, line);
}

/** A paragraph such as "**Decision**" or "Alternatives considered:" does a heading's job. */
function labelled(block: Block, within: Section): Section | null {
  if (block.type !== 'paragraph' || block.depth > 0) return null;
  const label = /^(?:\*\*([^*\n]{3,40})\*\*:?|([^*:\n.]{3,30}):)(?:\s|$)/.exec(block.text);
  if (!label) return null;
  const section = sectionOf(
    (label[1] ?? label[2] ?? '').replace(/:$/, ''),
    LABEL_LEVEL,
    block.line,
  );
  const text = block.text.slice(label[0].length).trim();
  const isSentence =
    section.heading.split(' ').length > 3 || (text !== '' && !/:|\n/.test(label[0]));
  const isField = text !== '' && (section.role === 'status' || section.role === 'rationale');
  const inOption = section.role !== 'decision' && within.level > 2 && within.level < LABEL_LEVEL;
  const isDetail =
    inOption && within.role === null && !/^(?:alternatives|rejected)$/.test(section.role ?? '');
  if (!LABELLED.includes(section.role) || isSentence || isField || isDetail) return null;
  if (
    section.role === within.role ||
    (text !== '' && !section.heading.includes(' ') && section.role === 'rejected')
  )
    return null;
  if (text) section.blocks.push({ ...block, text });
  return section;
}

function attach(section: Section, previous: Section): Section {
  let parent = previous;
  while (parent.parent && parent.level >= section.level) parent = parent.parent;
  parent.children.push(section);
  section.parent = parent;
  return section;
}

// "Support categories of options" is a title although it has the word for a section in it.
function isTitle(first: Section, second: Section | undefined): boolean {
  if (first.role === null) return first.level <= 2 || first.level < (second?.level ?? 7);
  const isShort = first.heading.split(' ').length < 3 || first.role === 'context';
  return (
    first.level === 1 &&
    (!isShort ||
      (second?.level === 2 &&
        second.role !== null &&
        first.role !== 'context' &&
        first.role !== 'summary'))
  );
}

export function withRole({ sections }: Outline, ...roles: Role[]): Section[] {
  return sections.filter(({ role }) => role !== null && roles.includes(role));
}

/** A section and all those under it, but for the ones that `skip` cuts off. */
export function subtree(section: Section, skip?: (one: Section) => boolean): Section[] {
  const children = section.children.filter((child) => !skip?.(child));
  return [section, ...children.flatMap((child) => subtree(child, skip))];
}

export function isWithin(section: Section, outer: Section): boolean {
  return section.parent !== null && (section.parent === outer || isWithin(section.parent, outer));
}
