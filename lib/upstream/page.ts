import { type Outline, parseOutline, type Section } from '../importers/outline.js';
import type { Block } from '../prose/blocks.js';
import { toPlainText } from '../prose/inline.js';
import { formatLinkLine } from './links.js';

/** A document as its web page shows it, without the text that came from its template. */
export interface DesignPage {
  outline: Outline;
  /** The sections that its authors wrote, in order. */
  sections: Section[];
  /** Returns the URL of a section, or of the top of the page for null. */
  linkTo(section: Section | null): string;
}

const MAX_HEADING_LEVEL = 6;
const OPENING_COUNT = 4;
const MAX_BLOCK_LENGTH = 4000;
const PROCESS_HEADING =
  /^(?:table of contents|contents|toc|release sign-?off checklist|\w+ readiness review(?: questionnaire)?|test plan|graduation criteria|infrastructure needed|acknowledge?ments)\b/i;
const TEMPLATE_GUIDANCE =
  /^(?:(?:What other (?:designs|approaches)|What is the impact of not doing|Why is this design the best|Why should (?:we|this KEP) not|Why are we doing this)\b|Similar to the Drawbacks section|Major milestones (?:in the life ?cycle|might include)|the (?:Summary and Motivation sections|Proposal section) being merged|the date implementation started|the first Kubernetes release where|the version of Kubernetes where|when the KEP was retired|One para(?:graph)? explanation|Brief explanation of the feature)/i;
const HEADER_FIELD = /^(?!Feature Name|Note)[A-Z][\w ()]{1,24}:/;

export function parseDesignPage(markdown: string, url: string): DesignPage {
  const outline = parseOutline(markdown);
  const all = [...(outline.title ? [outline.title] : []), ...outline.sections];
  const anchors = buildAnchors(all);
  const linkTo = (section: Section | null): string => {
    const anchor = section && anchors.get(section);
    if (anchor) return `${url}#${anchor}`;
    return section ? linkTo(section.parent) : url;
  };
  for (const section of all) section.blocks = section.blocks.filter(isWrittenByAuthor);
  return {
    outline,
    sections: outline.sections.filter((section) => !isProcessSection(section)),
    linkTo,
  };
}

export function blockText({ text }: Block): string {
  return toPlainText(text.slice(0, MAX_BLOCK_LENGTH));
}

/** Returns only the prose of a page, with a link under each heading. */
export function formatPageBody({ outline, sections, linkTo }: DesignPage): string {
  const opening = outline.preamble.map(blockText).filter((text) => !HEADER_FIELD.test(text));
  const parts = sections.flatMap((section) => [
    `${'#'.repeat(Math.min(section.level, MAX_HEADING_LEVEL))} ${section.heading}\n${formatLinkLine(linkTo(section))}`,
    ...section.blocks.map(blockText),
  ]);
  return [...opening, ...parts].filter(Boolean).join('\n\n');
}

/**
 * Returns the opening of the page's Summary or Abstract, or else of its first section with prose.
 */
export function extractSummary({ sections }: DesignPage, skip: (text: string) => boolean): string {
  const named = sections.filter(({ heading }) => /^(?:summary|abstract)$/i.test(heading));
  const openings = [...named, ...sections.slice(0, OPENING_COUNT)].map(({ blocks }) =>
    blocks
      .slice(0, OPENING_COUNT)
      .map(blockText)
      .filter((text) => !skip(text))
      .join(' '),
  );
  return openings.find(Boolean) ?? '';
}

/**
 * Builds anchors as GitHub does: the heading without its punctuation, with a count added to each
 * repeat.
 */
function buildAnchors(sections: Section[]): Map<Section, string> {
  const seen = new Map<string, number>();
  const anchors = new Map<Section, string>();
  for (const section of sections.filter(({ level }) => level <= MAX_HEADING_LEVEL)) {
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
function isProcessSection({ heading, parent, role }: Section): boolean {
  if (PROCESS_HEADING.test(heading)) return true;
  const holdsAll = parent === null || parent.level < 2 || /contents|toc/i.test(parent.heading);
  return !holdsAll && role !== 'alternatives' && role !== 'summary' && isProcessSection(parent);
}

function isWrittenByAuthor({ text }: Block): boolean {
  const isContentsEntry = /^\[.{1,300}\]\(#[^()]*\)$/.test(text);
  return !isContentsEntry && !TEMPLATE_GUIDANCE.test(toPlainText(text.slice(0, 120)));
}
