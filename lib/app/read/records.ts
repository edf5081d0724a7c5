// Whole records, for a front end that presents them in another tool's form.

import type { Decision } from '../../domain/decision.js';
import { findDecision, matchDecisions } from '../../project/find-decision.js';
import type { Workspace } from '../../project/workspace.js';
import type { FoundDecision } from '../../search/found.js';
import { openProject } from '../open/project.js';
import { find, requireWords, type SearchFilter } from '../questions/find.js';

export interface RecordsInput extends Pick<SearchFilter, 'sources'> {
  query: string;
}

/** Large enough that a caller can filter the results and still fill a page. */
const CANDIDATES = 200;

export async function rankRecords(
  workspace: Workspace,
  input: RecordsInput,
): Promise<FoundDecision[]> {
  const { query, sources } = input;
  requireWords('query', query);
  const project = await openProject(workspace);
  return project.read((catalog) => find(catalog, query, CANDIDATES), { sources, reportGaps: true });
}

/**
 * Maps each name to its decision. Leaves out a name that matches none, and throws for an ambiguous
 * one.
 */
export async function resolveRecordNames(
  workspace: Workspace,
  names: string[],
): Promise<Map<string, Decision>> {
  const project = await openProject(workspace);
  return project.read(
    (catalog) => {
      const known = [...new Set(names)].filter((name) => matchDecisions(catalog, name).length > 0);
      return new Map(known.map((name) => [name, findDecision(catalog, name)]));
    },
    { reportGaps: true },
  );
}
