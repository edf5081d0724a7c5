// Whole records, for a front end that presents them in another tool's form.
import type { Decision } from '../../domain/decision.js';
import type { Found } from '../../search/found.js';
import { findDecision, matchDecisions } from '../core/find-decision.js';
import { openProject } from '../core/project.js';
import { withCatalog } from '../core/with-catalog.js';
import type { Workspace } from '../core/workspace.js';
import { find, type Narrowing, requireWords } from '../questions/find.js';

export interface RecordsInput extends Pick<Narrowing, 'sources'> {
  query: string;
}

/** Deep enough for a caller to filter, and still fill a page. */
const CANDIDATES = 200;

export async function rankedRecords(workspace: Workspace, input: RecordsInput): Promise<Found[]> {
  const { query, sources } = input;
  requireWords('query', query);
  const project = await openProject(workspace);
  return withCatalog(project, (catalog) => find(catalog, query, CANDIDATES), { sources });
}

/** The decision that each name means. One that means none is left out; an ambiguous one throws. */
export async function recordsNamed(
  workspace: Workspace,
  names: string[],
): Promise<Map<string, Decision>> {
  return withCatalog(await openProject(workspace), (catalog) => {
    const known = [...new Set(names)].filter((name) => matchDecisions(catalog, name).length > 0);
    return new Map(known.map((name) => [name, findDecision(catalog, name)]));
  });
}
