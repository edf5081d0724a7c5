import fs from 'node:fs';
import path from 'node:path';
import { findOptionTerms, foldCards } from '../../domain/cards.js';
import type { Decision } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { foldDecision } from '../../domain/fold.js';
import { byNumber } from '../../domain/order.js';
import { summariseCommits } from '../../git/history.js';
import { readObjects } from '../../git/objects.js';
import { remoteUrl } from '../../git/remotes.js';
import { findWebPages } from '../../git/web-pages.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { notify, today, type Workspace } from '../../project/workspace.js';
import { buildAssets } from '../../site/addresses.js';
import { writeSite } from '../../site/folder.js';
import { renderSite } from '../../site/render.js';
import { decisionPageFile, type SiteData } from '../../site/site.js';
import { openProject } from '../open/project.js';
import { type Exported, resolveExportFolder } from './export.js';
import { findWaiverState } from './list-waivers.js';
import { compareRevisions, listMoments, listPurges } from './moments.js';

export interface ExportedSite extends Exported {
  /** The removed files, which an earlier export wrote for decisions that are now gone. */
  removed: string[];
}

/** Writes the shared decisions as a static site. It changes and removes only files that it wrote. */
export async function exportSite(
  workspace: Workspace,
  input: { folder: string; title?: string | undefined },
): Promise<ExportedSite> {
  const project = await openProject(workspace);
  const folder = resolveExportFolder(workspace, input.folder);
  const site = await project.read((catalog) => collectSiteData(project, catalog, input.title), {
    reportGaps: true,
  });
  const { removed, stranded } = writeSite(folder, input.folder, renderSite(site));
  for (const file of stranded) {
    notify(workspace, {
      message: `${path.join(input.folder, file)} is the page of a decision that is gone. It was edited, so it stays.`,
      hint: 'If the decision was purged, delete the page before you publish the site.',
    });
  }
  const pages = [...site.decisions.keys()].map((id) => ({ id, file: decisionPageFile(id) }));
  return { folder: input.folder, index: 'index.html', files: pages, removed };
}

function collectSiteData(project: Project, catalog: Catalog, title?: string): SiteData {
  const { repo, log, workspace } = project;
  const missing = catalog.gaps.find(({ kind }) => kind === 'missing-log');
  // An empty site would take the place of the real one.
  if (missing) throw new UserError('incomplete', missing.message, { hint: missing.hint });
  const decisions: Decision[] = [];
  const moments: SiteData['moments'] = new Map();
  const waiting: SiteData['waiting'] = new Map();
  const purges: SiteData['purges'] = [];
  for (const id of catalog.ids()) {
    const events = catalog.getEvents(id);
    const shared = events.filter(({ local }) => !local);
    const decision = shared.length === events.length ? catalog.get(id) : foldDecision(shared);
    if (!decision) {
      purges.push(...listPurges(shared));
      continue;
    }
    decisions.push(decision);
    moments.set(id, listMoments(decision, shared));
    const { proposal, amendment } = decision;
    const revised = amendment && compareRevisions(shared, proposal.revision, amendment.revision);
    if (revised) waiting.set(id, revised);
  }
  const url = (log.remote && remoteUrl(repo, log.remote)) || '';
  const linked = decisions.flatMap(({ links }) => links.map(({ commit }) => commit));
  return {
    name:
      title?.trim() ||
      extractRepositoryName(url) ||
      extractRepositoryName(repo.commonDir) ||
      'Decisions',
    today: today(workspace),
    decisions: new Map(decisions.sort(byNumber).map((decision) => [decision.id, decision])),
    moments,
    purges,
    waiting,
    waiverStates: new Map(
      decisions.flatMap((decision) =>
        decision.waivers.map((waiver) => [waiver.id, findWaiverState(project, decision, waiver)]),
      ),
    ),
    terms: new Map(decisions.map((decision) => [decision.id, listSharedTerms(catalog, decision)])),
    assets: buildAssets([
      ...readBuiltFiles(workspace, 'browser', 'assets'),
      ...readBuiltFiles(workspace, 'mermaid', 'mermaid'),
    ]),
    commits: summariseCommits(repo, linked),
    forge: findWebPages(url),
    isIncomplete: [
      ...Object.values(catalog.eventGaps()),
      ...catalog.gaps.filter(({ kind }) => kind === 'ruling-file'),
    ].some(({ matters }) => matters),
    readFile: (file) => readObjects(repo, [`HEAD:${file}`])[0] ?? null,
  };
}

/** Leaves out the terms that came with a revision which stays in this clone. */
function listSharedTerms(catalog: Catalog, { id, rejected }: Decision): string[] {
  const localIds = catalog.getEvents(id).flatMap((logged) => (logged.local ? logged.id : []));
  const terms = foldCards(catalog.getCards(id).filter(({ event }) => !localIds.includes(event)));
  return [...terms.subject, ...rejected.flatMap(({ option }) => findOptionTerms(terms, option))];
}

/** The last name in a repository's URL or path. */
function extractRepositoryName(place: string): string | undefined {
  return /[/\\:]([^/\\:@?#]+)$/.exec(place.replace(/[/\\]?(?:\.git)?\/?$/, ''))?.[1];
}

/** Reads the files that the build made from `lib/site/browser`. */
function readBuiltFiles({ program }: Workspace, from: string, to: string): [string, string][] {
  const built = path.join(program.bin, '../../dist', from);
  return fs
    .readdirSync(built)
    .map((name) => [`${to}/${name}`, fs.readFileSync(path.join(built, name), 'utf8')]);
}
