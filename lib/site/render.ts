import type { Decision } from '../domain/decision.js';
import { groupBy } from '../system/lists.js';
import { Addresses } from './addresses.js';
import { type Arrow, findFamilies, listFamilyMembers } from './lineage.js';
import { renderDecisionPage } from './pages/decision.js';
import { renderListingPage } from './pages/listing.js';
import { renderGraphPage, renderTimelinePage } from './pages/overviews.js';
import { buildWordIndex } from './search.js';
import { decisionPageFile, type SiteData, type SiteFiles } from './site.js';

/**
 * A family with more arrows than this is drawn whole only in the graph. A decision's page then
 * shows only that decision's arrows.
 */
const MAX_ARROWS = 6;

/**
 * Returns every file that is made from the decisions. The index page comes last, after everything
 * that it links to.
 */
export function renderSite(site: SiteData): SiteFiles {
  const decisions = [...site.decisions.values()];
  const addresses = new Addresses(site);
  const families = findFamilies(site.decisions);
  const familyByDecision = new Map<Decision, Arrow[]>(
    families.flatMap((family) => listFamilyMembers(family).map((member) => [member, family])),
  );
  const edges = decisions.flatMap((from) => from.edges.map((edge) => ({ ...edge, from })));
  const citing = groupBy(edges, ({ to }) => to);
  const pages = decisions.map((decision, index): [string, string] => {
    const family = familyByDecision.get(decision) ?? [];
    const arrows = family.filter(({ older, newer }) => older === decision || newer === decision);
    const page = renderDecisionPage(site, decision, {
      addresses,
      arrows,
      drawn: family.length > MAX_ARROWS ? arrows : family,
      cited: citing.get(decision.id) ?? [],
      previous: decisions[index - 1],
      next: decisions[index + 1],
    });
    return [decisionPageFile(decision.id), page.markup];
  });
  return new Map<string, string | Buffer>([
    ...addresses.pictures,
    ...(addresses.needsMermaid ? site.readMermaid() : []),
    ...pages,
    // The word index is a script, because a page that is opened from a file cannot fetch anything.
    ['assets/words.js', `globalThis.wordIndex=${JSON.stringify(buildWordIndex(decisions))};\n`],
    ['graph.html', renderGraphPage(site, families).markup],
    ['timeline.html', renderTimelinePage(site).markup],
    ['index.html', renderListingPage(site).markup],
  ]);
}
