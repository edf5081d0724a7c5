import fs from 'node:fs';
import path from 'node:path';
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
import { writeSite } from '../../site/folder.js';
import { renderSite } from '../../site/render.js';
import { decisionPageFile, type Moment, type SiteData } from '../../site/site.js';
import { openProject } from '../open/project.js';
import { type Exported, resolveExportFolder } from './export.js';
import { listMoments } from './moments.js';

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
  const files = new Map([...readBuiltFiles(workspace, 'browser', 'assets'), ...renderSite(site)]);
  const { removed, stranded } = writeSite(folder, input.folder, files);
  for (const file of stranded) {
    notify(workspace, {
      message: `${path.join(input.folder, file)} is the page of a decision that is gone. It was edited, so it stays.`,
      hint: 'If the decision was purged, delete the page before you publish the site.',
    });
  }
  const pages = [...site.decisions.keys()].map((id) => ({ id, file: decisionPageFile(id) }));
  return { folder: input.folder, index: 'index.html', files: pages, removed };
}

function collectSiteData(
  { repo, log, workspace }: Project,
  catalog: Catalog,
  title?: string,
): SiteData {
  const missing = catalog.gaps.find(({ kind }) => kind === 'missing-log');
  // An empty site would take the place of the real one.
  if (missing) throw new UserError('incomplete', missing.message, { hint: missing.hint });
  const decisions: Decision[] = [];
  const moments = new Map<string, Moment[]>();
  for (const { id } of catalog.all().filter(({ local }) => !local)) {
    const events = catalog.getEvents(id);
    const shared = events.filter(({ local }) => !local);
    const decision = shared.length === events.length ? catalog.get(id) : foldDecision(shared);
    if (!decision) continue;
    decisions.push(decision);
    moments.set(id, listMoments(decision, shared));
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
    commits: summariseCommits(repo, linked),
    forge: findWebPages(url),
    isIncomplete: [
      ...Object.values(catalog.eventGaps()),
      ...catalog.gaps.filter(({ kind }) => kind === 'ruling-file'),
    ].some(({ matters }) => matters),
    readFile: (file) => readObjects(repo, [`HEAD:${file}`])[0] ?? null,
    readMermaid: () => readBuiltFiles(workspace, 'mermaid', 'mermaid'),
  };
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
