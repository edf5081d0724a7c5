import { type Outline, outlineOf, type Section } from '../importers/outline.js';
import type { Block } from '../prose/blocks.js';
import { plain } from '../prose/inline.js';
import { linkLine } from './links.js';

/** A document as its web page shows it, without the text that came from its template. */
export interface DesignPage {
  outline: Outline;
  /** The sections that its authors wrote, in order. */
  sections: Section[];
  /** Returns the URL of a section, or of the top of the page for null. */
  linkTo(section: Section | null): string;
}

const DEEPEST_HEADING = 6;
const OPENING = 4;
const LONGEST_BLOCK = 4000;
const PROCESS =
  /^(?:table of contents|contents|toc|release sign-?off checklist|\w+ readiness review(?: questionnaire)?|test plan|graduation criteria|infrastructure needed|acknowledge?ments)\b/i;
const GUIDANCE =
  /^(?:(?:What other (?:designs|approaches)|What is the impact of not doing|Why is this design the best|Why should (?:we|this KEP) not|Why are we doing this)\b|Similar to the Drawbacks section|Major milestones (?:in the life ?cycle|might include)|the (?:Summary and Motivation sections|Proposal section) being merged|the date implementation started|the first Kubernetes release where|the version of Kubernetes where|when the KEP was retired|One para(?:graph)? explanation|Brief explanation of the feature)/i;
const HEADER_FIELD = /^(?!Feature Name|Note)[A-Z][\w ()]{1,24}:/;

export function designPageOf(markdown: string, url: string): DesignPage {
  const outline = outlineOf(markdown);
  const all = [...(outline.title ? [outline.title] : []), ...outline.sections];
  const anchors = anchorsOf(all);
  const linkTo = (section: Section | null): string => {
    const anchor = section && anchors.get(section);
    if (anchor) return `${url}#${anchor}`;
    return section ? linkTo(section.parent) : url;
  };
  for (const section of all) section.blocks = section.blocks.filter(isWritten);
  return { outline, sections: outline.sections.filter((section) => !isProcess(section)), linkTo };
}

export function textOf({ text }: Block): string {
  return plain(text.slice(0, LONGEST_BLOCK));
}

/** Returns only the prose of a page, with a link under each heading. */
export function bodyOf({ outline, sections, linkTo }: DesignPage): string {
  const opening = outline.preamble.map(textOf).filter((text) => !HEADER_FIELD.test(text));
  const parts = sections.flatMap((section) => [
    `## ${section.heading}\n${linkLine(linkTo(section))}`,
    ...section.blocks.map(textOf),
  ]);
  return [...opening, ...parts].filter(Boolean).join('\n\n');
}

/**
 * Returns the opening of the page's Summary or Abstract, or else of its first section with prose.
 */
export function summaryOf({ sections }: DesignPage, skip: (text: string) => boolean): string {
  const named = sections.filter(({ heading }) => /^(?:summary|abstract)$/i.test(heading));
  const openings = [...named, ...sections.slice(0, OPENING)].map(({ blocks }) =>
    blocks
      .slice(0, OPENING)
      .map(textOf)
      .filter((text) => !skip(text))
      .join(' '),
  );
  return openings.find(Boolean) ?? '';
}

/**
 * Builds anchors as GitHub does: the heading without its punctuation, with a count added to each
 * repeat.
 */
function anchorsOf(sections: Section[]): Map<Section, string> {
  const seen = new Map<string, number>();
  const anchors = new Map<Section, string>();
  for (const section of sections.filter(({ level }) => level <= DEEPEST_HEADING)) {
    const words = section.heading.toLowerCase().replace(/[^\p{L}\p{M}\p{N} _-]/gu, '');
    const slug = words.replaceAll(' ', '-');
    const repeats = seen.get(slug) ?? 0;
    seen.set(slug, repeats + 1);
    anchors.set(section, repeats === 0 ? slug : `${slug}-${repeats}`);
  }
  return anchors;
}

// A heading at the wrong level can nest the rest of a document under a process section, so not
// every section under one is dropped.
function isProcess({ heading, parent, role }: Section): boolean {
  if (PROCESS.test(heading)) return true;
  const holdsAll = parent === null || parent.level < 2 || /contents|toc/i.test(parent.heading);
  return !holdsAll && role !== 'alternatives' && role !== 'summary' && isProcess(parent);
}

function isWritten({ text }: Block): boolean {
  const isContentsEntry = /^\[.{1,300}\]\(#[^()]*\)$/.test(text);
  return !isContentsEntry && !GUIDANCE.test(plain(text.slice(0, 120)));
}
