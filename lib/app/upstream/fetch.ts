import path from 'node:path';
import { isUserError, UserError } from '../../domain/errors.js';
import { LIMITS, requireSize } from '../../domain/limits.js';
import { type Foreign, fetchSnapshot, openForeign, readForeignFiles } from '../../git/foreign.js';
import { withoutCredentials } from '../../git/network.js';
import { listFiles } from '../../git/objects.js';
import { deriveImportId } from '../../importers/entry.js';
import type { Draft } from '../../project/draft.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { pluralise } from '../../prose/text.js';
import { openMirrorLog } from '../../rulings/choose.js';
import { NO_REVIEWERS } from '../../store/log.js';
import { decodeText } from '../../system/encoding.js';
import { sha256 } from '../../system/hash.js';
import { findUpstream, type Upstream } from '../../upstream/projects.js';
import {
  type Design,
  type DesignRecord,
  isDesign,
  markSuperseded,
  readDesign,
} from '../../upstream/read.js';
import { completeMirror, refillMirror } from '../open/mirror.js';
import {
  type Coverage,
  DESIGN_READER,
  describeCoverage,
  type UpstreamState,
  upstreamFolder,
} from './open.js';

export interface FetchInput {
  project: string;
  /** A mirror, in place of the project's own repository. */
  from?: string | undefined;
}

export interface IndexedUpstream {
  project: string;
  title: string;
  noun: string;
  documents: number;
  /** Documents, or parts of one, that were rejected or withdrawn. */
  rejected: number;
  /**
   * `alternatives` counts the options that accepted documents turned down, and `considered` those
   * that they only considered.
   */
  alternatives: number;
  considered: number;
  folder: string;
  coverage: Coverage;
}

const PROGRESS_STEP = 100;
// The user asked for this download, and it can be large.
const DOWNLOAD_SECONDS = 1800;

/** The previous index is not replaced until every document has arrived and been read. */
export async function fetchUpstream(
  workspace: Workspace,
  input: FetchInput,
): Promise<IndexedUpstream> {
  const upstream = findUpstream(input.project);
  const folder = upstreamFolder(workspace, upstream);
  workspace.progress(`Fetching the list of ${upstream.title}'s ${upstream.noun}s`);
  const waiting = { ...workspace.waiting, seconds: DOWNLOAD_SECONDS };
  const foreign = await openForeign({ ...workspace, waiting }, folder, input.from ?? upstream.url);
  const commit = await fetchSnapshot(foreign);
  const designs = commit === null ? [] : await fetchDesigns(workspace, upstream, foreign, commit);
  const records = commit === null ? [] : readDesigns(workspace, upstream, commit, designs);
  if (commit === null || records.length === 0) throw noDesignsError(upstream, foreign);
  const state: UpstreamState = {
    sha256: foreign.repo.sha256,
    trust: NO_REVIEWERS,
    commit,
    fetchedAt: workspace.now().toISOString(),
    pinned: false,
    reader: DESIGN_READER,
    documents: new Set(records.map((record) => record.path)).size,
  };
  workspace.progress(`Indexing ${pluralise(state.documents, upstream.noun)}`);
  const log = await openMirrorLog(folder, workspace.env, state);
  await refillMirror(workspace, log, (draft) => addRecords(draft, records));
  await completeMirror(workspace, log, state);
  const { name: project, title, noun } = upstream;
  const coverage = describeCoverage(upstream, state);
  return {
    project,
    title,
    noun,
    documents: state.documents,
    ...countRejections(records),
    folder,
    coverage,
  };
}

async function fetchDesigns(
  workspace: Workspace,
  upstream: Upstream,
  foreign: Foreign,
  commit: string,
): Promise<Design[]> {
  const files = listFiles(foreign.repo, commit);
  const paths = files.map((file) => file.path).filter((name) => isDesign(upstream, name));
  const sidecarPath = (name: string): string =>
    `${path.posix.dirname(name)}/${upstream.sidecar ?? ''}`;
  const wanted = new Set([...paths, ...paths.map(sidecarPath)]);
  workspace.progress(`Fetching ${pluralise(paths.length, upstream.noun)}`);
  const fetched = await readForeignFiles(
    foreign,
    files.filter((file) => wanted.has(file.path)),
  );
  const texts = new Map(fetched.map((file) => [file.path, decodeText(file.bytes)]));
  return paths.map((name) => ({
    path: name,
    text: texts.get(name) ?? '',
    sidecar: texts.get(sidecarPath(name)),
  }));
}

function readDesigns(
  workspace: Workspace,
  upstream: Upstream,
  commit: string,
  designs: Design[],
): DesignRecord[] {
  const records = designs.flatMap((design, index) => {
    if (index > 0 && index % PROGRESS_STEP === 0)
      workspace.progress(`Read ${index} of ${designs.length}`);
    try {
      requireSize('It', design.text, LIMITS.documentBytes);
      return readDesign(upstream, commit, design);
    } catch (error) {
      if (!isUserError(error)) throw error;
      notify(workspace, { message: `${design.path} is left out. ${error.message}` });
      return [];
    }
  });
  return markSuperseded(upstream, records);
}

function addRecords(draft: Draft, records: DesignRecord[]): void {
  for (const { identity, replaces: _, ...record } of records) {
    const hash = sha256(record.content.body);
    draft.add(deriveImportId(identity), { type: 'imported', hash, ...record }, { anonymous: true });
  }
}

function countRejections(
  records: DesignRecord[],
): Pick<IndexedUpstream, 'rejected' | 'alternatives' | 'considered'> {
  const options = records.flatMap(({ status, content }) =>
    status === 'accepted' ? content.rejected : [],
  );
  return {
    rejected: records.filter(({ status }) => status === 'rejected').length,
    alternatives: options.filter(({ deferred }) => !deferred).length,
    considered: options.filter(({ deferred }) => deferred).length,
  };
}

function noDesignsError({ title, noun, url }: Upstream, foreign: Foreign): UserError {
  return new UserError(
    'not-found',
    `${withoutCredentials(foreign.url)} has none of ${title}'s ${noun}s.`,
    {
      hint: `Give --from a mirror of ${url}. What was fetched before is still in use.`,
    },
  );
}
