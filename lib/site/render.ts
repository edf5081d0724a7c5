import type { Decision } from '../domain/decision.js';
import { groupBy } from '../system/lists.js';
import { Addresses, buildAsset } from './addresses.js';
import { type Arrow, findFamilies, findSuccessorsInForce, listFamilyMembers } from './lineage.js';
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
const WORD_INDEX_FILE = 'assets/words.js';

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
      inForce: findSuccessorsInForce(family, decision),
      drawn: family.length > MAX_ARROWS ? arrows : family,
      cited: citing.get(decision.id) ?? [],
      previous: decisions[index - 1],
      next: decisions[index + 1],
    });
    return [decisionPageFile(decision.id), page.markup];
  });
  // The word index is a script, because a page that is opened from a file cannot fetch anything.
  const words = buildAsset(
    WORD_INDEX_FILE,
    `globalThis.wordIndex=${JSON.stringify(buildWordIndex(decisions, site.terms))};\n`,
  );
  const assets = [...site.assets].filter(
    ([file]) => addresses.needsMermaid || !file.startsWith('mermaid/'),
  );
  return new Map<string, string | Buffer>([
    ...assets.map(([file, { content }]): [string, string] => [file, content]),
    ...addresses.pictures,
    ...pages,
    [WORD_INDEX_FILE, words.content],
    ['graph.html', renderGraphPage(site, families).markup],
    ['timeline.html', renderTimelinePage(site).markup],
    ['index.html', renderListingPage(site, words.address).markup],
  ]);
}
