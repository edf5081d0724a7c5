import { configFlag } from '../../git/checkout.js';
import { findConfiguredModel } from '../../llm/model.js';
import type { Workspace } from '../../project/workspace.js';
import type { TraceManifest } from '../../transcripts/manifest.js';
import { openProject } from '../open/project.js';
import type { Submission } from './submission.js';
import { listSubmissions } from './submissions.js';

/** A field that Lerim's reply also has keeps Lerim's name. */
export interface IngestStatus {
  timestamp: string;
  repo_path: string;
  runtime: { extractor: string; auto_trace: boolean };
  total_record_count: number;
  active_record_count: number;
  archived_record_count: number;
  waiting_record_count: number;
  sessions_indexed_count: number;
  queue: Record<TraceManifest['status'], number>;
  latest_ingest: Submission | null;
  /** The newest submissions that are not done. */
  unfinished: Submission[];
}

const MAX_UNFINISHED_SHOWN = 5;

export async function readIngestStatus(workspace: Workspace): Promise<IngestStatus> {
  const project = await openProject(workspace);
  const submissions = await listSubmissions(workspace);
  const withStatus = (status: TraceManifest['status']): Submission[] =>
    submissions.filter((submission) => submission.status === status);
  const counts = await project.read(
    (catalog) => ({
      total_record_count: catalog.count('decisions'),
      active_record_count: catalog.count('accepted'),
      archived_record_count:
        catalog.count('decisions') - catalog.count('accepted') - catalog.count('proposed'),
      waiting_record_count: catalog.count('waiting'),
    }),
    { reportGaps: true },
  );
  return {
    timestamp: workspace.now().toISOString(),
    repo_path: project.repo.cwd,
    runtime: {
      extractor: findConfiguredModel(project.repo)?.name ?? 'offline',
      auto_trace: configFlag(project.repo, 'decide.autotrace') ?? false,
    },
    ...counts,
    sessions_indexed_count: new Set(withStatus('done').map((submission) => submission.session_id))
      .size,
    queue: {
      pending: withStatus('pending').length,
      done: withStatus('done').length,
      failed: withStatus('failed').length,
    },
    latest_ingest: submissions[0] ?? null,
    unfinished: submissions
      .filter(({ status }) => status !== 'done')
      .slice(0, MAX_UNFINISHED_SHOWN),
  };
}
