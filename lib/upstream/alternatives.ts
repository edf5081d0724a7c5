// Merging a document does not reject everything that it mentions. An alternative counts as rejected
// only if the document shows that it lost. The rest are kept as unsure, for a reader to judge.
import type { RejectedOption } from '../domain/decision.js';
import { listSubtree, type Section } from '../importers/outline.js';
import type { Block } from '../prose/blocks.js';
import { splitBoldOpening } from '../prose/inline.js';
import { DRAWBACK, HYPOTHETICAL, LEFT_OPEN, SELF_CHOSEN, SELF_REFUSED } from '../prose/lexicon.js';
import { shortenPassage } from '../prose/passages.js';
import { splitSentences } from '../prose/sentences.js';
import { excerpt } from '../prose/text.js';
import { distinctBy } from '../system/lists.js';
import { blockText, type DesignPage } from './page.js';
import type { Upstream } from './projects.js';

export interface DesignAlternative extends RejectedOption {
  section: Section;
}

/** A heading, list item or paragraph that may name an alternative, with the sentences about it. */
interface Listing {
  name: string;
  sentences: string[];
  /**
   * `refused`: its heading says that it lost. `listed`: it has its own title, in a section that
   * holds only alternatives. `titled`: it has its own title in another section. `mentioned`: it has
   * no title, so its first sentence is used as its name.
   */
  form: 'refused' | 'listed' | 'titled' | 'mentioned';
  section: Section;
}

const LIST =
  /\balternatives\b|^alternative \w+s\b|^(?:rejected|discarded|abandoned)(?: \w+s)?$|^other (?:ideas|approaches|designs|options|solutions)\b/i;
const ONLY_ALTERNATIVES =
  /^[\d. ]*(?:other |considered )?alternative(?:s| \w+s)(?: considered)?(?: ?[([]optional.)?:?$/i;
const REFUSING = /^(?:why not |(?:rejected|discarded|abandoned)\b(?: alternative)?(?:: )?)/i;
const LABEL = /^(?:alternative|option|approach)(?: #?\w{1,2})?(?: ?[:.–—-] |$)/i;
const NAME_DECORATION = /^\d[\d.]*[.:)] | \([^()]*rejected\)$|[.:]$/gi;
const UNSETTLED = /^(?:unresolved|open (?:questions|issues)|future|prior art|recommended)/i;
const NOT_AN_OPTION =
  /^(?:rationale|background|motivation|overview|summary|conclusion|comparison|other|variation|note|example|pro|con|benefit|(?:dis)?advantage|drawback|downside|risk|why|what|how|(?:the |keep the )?status quo|(?:just )?do(?:ing)? nothing|(?:do not|don't|not) do(?:ing)? (?:this|anything)|none|n\/a|tbd)s?\b|\?$|^\W*$/i;
const MAX_COUNT = { sections: 500, blocks: 300, alternatives: 60 };
const MAX_LENGTH = { name: 200, reason: 900 };

export function findAlternatives(
  { sections }: DesignPage,
  upstream: Upstream,
): DesignAlternative[] {
  const settled = sections.slice(0, MAX_COUNT.sections).filter(isSettled);
  const found = settled
    .flatMap(findListings)
    .flatMap((listing) => toAlternative(listing, upstream) ?? []);
  return distinctBy(found, ({ option }) => option).slice(0, MAX_COUNT.alternatives);
}

function isSettled({ heading, parent }: Section): boolean {
  return !UNSETTLED.test(heading) && (parent === null || isSettled(parent));
}

function findListings(section: Section): Listing[] {
  const { heading, parent } = section;
  if (LIST.test(heading) && !LABEL.test(heading)) return findTextListings(section);
  if (/^(?:why not |rejected(?: alternative)?: )/i.test(heading))
    return [toHeadingListing(section, 'refused')];
  // A heading with several entries under it names a question, and one of those entries may have
  // won.
  if (isQuestion(section)) return [];
  if (parent && LIST.test(parent.heading))
    return [toHeadingListing(section, classifyListHeading(parent))];
  const isAnswer = parent && isQuestion(parent) && LIST.test(parent.parent?.heading ?? '');
  return isAnswer || /^alternative\b.{0,4}[:–—-] /i.test(heading)
    ? [toHeadingListing(section, 'titled')]
    : [];
}

function isQuestion({ heading, children }: Section): boolean {
  return (
    !LABEL.test(heading) &&
    children.filter((child) => !NOT_AN_OPTION.test(child.heading)).length > 1
  );
}

function classifyListHeading({ heading }: Section): Listing['form'] {
  if (REFUSING.test(heading)) return 'refused';
  return ONLY_ALTERNATIVES.test(heading) ? 'listed' : 'titled';
}

function toHeadingListing(section: Section, form: Listing['form']): Listing {
  const name = section.heading.replace(/^(why not .*?) ?\?$/i, '$1').replace(REFUSING, '');
  const sentences = listSentences(listSubtree(section).flatMap(({ blocks }) => blocks));
  return { name, sentences, form, section };
}

/**
 * Returns a listing for each paragraph and each top-level list item, together with the items nested
 * in it.
 */
function findTextListings(section: Section): Listing[] {
  const groups: Block[][] = [];
  for (const block of section.blocks.slice(0, MAX_COUNT.blocks)) {
    if (block.depth === 0 || (block.depth === 1 && block.type === 'item')) groups.push([]);
    if (block.type !== 'row') groups.at(-1)?.push(block);
  }
  return groups.flatMap(([first, ...rest]): Listing[] => {
    if (!first) return [];
    const bold = splitBoldOpening(first.text);
    if (!bold) {
      const [name = '', ...sentences] = listSentences([first, ...rest]);
      return [{ name, sentences, form: 'mentioned', section }];
    }
    const sentences = [
      ...splitSentences(bold.rest.replace(/^[\s:.–—-]+/, '')),
      ...listSentences(rest),
    ];
    return [{ name: bold.lead, sentences, form: classifyListHeading(section), section }];
  });
}

function listSentences(blocks: Block[]): string[] {
  return blocks.slice(0, MAX_COUNT.blocks).map(blockText).flatMap(splitSentences);
}

function toAlternative(listing: Listing, { listsLosers }: Upstream): DesignAlternative | null {
  const { name, sentences, form, section } = listing;
  const option = excerpt(name.replace(LABEL, '').replace(NAME_DECORATION, ''), MAX_LENGTH.name);
  const says = (cue: RegExp): boolean =>
    [name, ...sentences].some((sentence) => cue.test(sentence));
  const isRefused = form === 'refused' || says(SELF_REFUSED);
  const isOffered = LABEL.test(name) || says(HYPOTHETICAL);
  if (NOT_AN_OPTION.test(option) || (says(SELF_CHOSEN) && !isRefused)) return null;
  const isListed = form === 'listed' || ONLY_ALTERNATIVES.test(section.heading);
  if (!isRefused && !isOffered && !isListed) return null;
  const hasLost = isRefused || (listsLosers && form === 'listed' && isOffered && says(DRAWBACK));
  const isSure = hasLost && form !== 'mentioned' && !says(LEFT_OPEN);
  const why = shortenPassage(sentences, MAX_LENGTH.reason);
  return { option, why, section, ...(!isSure && { deferred: true, unsure: true }) };
}
