// What `init` prints. It keeps to a few lines, and leaves the details to its saved report.
import type { Discovery } from '../app/discover/discover.js';
import { hasStoppedEarly, UNFINISHED } from '../app/discover/unfinished.js';
import type { ImportSummary } from '../app/import/import.js';
import type { Initialised } from '../app/setup/init.js';
import { formatNameList, pluralise, toOneLine } from '../prose/text.js';
import type { Style } from '../system/colour.js';
import { discoveryText, foundSummaryText } from './commands/discover.js';
import { briefImportText, importResultText } from './commands/import.js';
import { setupText } from './setup-text.js';

/** Returns every change, and all that was imported, found or left out. */
export function fullInitText(result: Initialised, style: Style): string {
  const { discovered, dryRun } = result;
  const facts = [
    ...listSources(result, (summary) => `\n${importResultText(summary, false)}`),
    ...(discovered ? [discoveryText(discovered, dryRun)] : []),
  ];
  return setupText(result, style, { facts });
}

/** `report` is the path of the full text, if it was saved. */
export function briefInitText(
  result: Initialised,
  style: Style,
  { report, moreFacts }: { report: string | null; moreFacts: string[] },
): string {
  const { hosts, imported, discovered } = result;
  const agents = hosts.length > 0 ? `, and connected ${formatNameList(hosts)}` : '';
  const count = (imported?.warnings.length ?? 0) + (discovered?.unseen.length ?? 0);
  const warnings = count > 0 ? `, and ${pluralise(count, 'warning')} about what was read` : '';
  const facts = [
    ...listSources(result, (summary) => ` ${briefImportText(summary)}`),
    ...(discovered ? [briefDiscoveryText(discovered)] : []),
    ...moreFacts,
    ...(report ? [`${toOneLine(report)} lists every change${warnings}.`] : []),
  ];
  return setupText(result, style, { facts, summary: `Set up this clone${agents}.` });
}

function briefDiscoveryText(discovery: Discovery): string {
  if (!hasStoppedEarly(discovery)) return foundSummaryText(discovery, false);
  return discovery.found.length > 0
    ? `${foundSummaryText(discovery, false)} ${UNFINISHED}`
    : UNFINISHED;
}

function listSources(
  { fetched, imported, adr }: Initialised,
  formatImport: (summary: ImportSummary) => string,
): string[] {
  const hasImported = imported && imported.records.length + imported.unread.length > 0;
  return [
    ...(fetched ? [`Fetched the team's decisions from ${toOneLine(fetched)}.`] : []),
    ...(hasImported ? [`From ${toOneLine(adr.join(', '))}:${formatImport(imported)}`] : []),
  ];
}
