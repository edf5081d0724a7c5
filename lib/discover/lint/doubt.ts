// A project passes its own lint, so a ban that its code breaks in many places was probably misread.
import type { Tree } from '../../domain/change.js';
import { isVendored } from '../../domain/places.js';
import { formatNameList } from '../../prose/text.js';
import { enforce } from '../../rules/engine.js';
import { findMatchingGlob } from '../../rules/glob.js';
import type { Lead, LeadSearch } from '../lead.js';
import { maySuppress } from './suppressions.js';

const MANY_PLACES = 5;
const UNCOMPARED = "The rule was tried on only part of today's code, which passes the linter.";

/**
 * Returns the leads, with each lint ban that is broken in many places marked as doubtful. It reads
 * at most `maxLength` characters of code. A limit of time would give a busy machine other leads.
 */
export async function doubtBrokenBans(
  leads: Lead[],
  tree: Tree,
  maxLength: number,
): Promise<LeadSearch> {
  const bans = leads.filter(
    ({ source, confidence, rules }) =>
      source === 'lint' && confidence === 'high' && rules.some(({ level }) => level !== 'warn'),
  );
  const { places, isWhole } = await findUnsuppressedPlaces(bans, tree, maxLength);
  const unseen: string[] = [];
  const judge = (lead: Lead): Lead => {
    const found = places.get(lead);
    if (!found) return lead;
    if (found.size < MANY_PLACES)
      return isWhole ? lead : { ...lead, caveats: [...lead.caveats, UNCOMPARED] };
    const examples = formatNameList([...found].slice(0, 2));
    const why = `The rule may stop more than the linter does. At least ${found.size} places break it with no suppression comment, such as ${examples}.`;
    unseen.push(`${lead.evidence[0]?.source}: "${lead.title}" is doubtful. ${why}`);
    return { ...lead, confidence: 'low', caveats: [why, ...lead.caveats] };
  };
  return { leads: leads.map(judge), unseen };
}

async function findUnsuppressedPlaces(
  bans: Lead[],
  tree: Tree,
  maxLength: number,
): Promise<{ places: Map<Lead, Set<string>>; isWhole: boolean }> {
  const places = new Map(bans.map((ban) => [ban, new Set<string>()]));
  const all = Array.from(places, ([{ rules, paths }, found], index) => ({
    // A project can pass its lint with warnings, so only the rules that block count.
    rules: rules.filter(({ level }) => level !== 'warn'),
    id: String(index),
    chosen: '',
    rejected: [],
    waivers: [],
    paths,
    found,
  }));
  let length = 0;
  for (const path of bans.length > 0 ? await tree.paths() : []) {
    const decisions = all.filter(({ found }) => found.size < MANY_PLACES);
    const globs = decisions.flatMap(({ paths }) => paths);
    if (isVendored(path) || !(await findMatchingGlob(globs, path))) continue;
    if (length >= maxLength) return { places, isWhole: false };
    const after = await tree.read(path);
    if (after === null) continue;
    length += after.length;
    const changes = [{ path, before: null, after }];
    const { violations } = await enforce({
      changes,
      decisions,
      tree,
      today: '',
      occasion: 'standing',
    });
    for (const { decision, line } of violations)
      if (!maySuppress(after, line)) all[Number(decision)]?.found.add(`${path}:${line}`);
  }
  return { places, isWhole: true };
}
