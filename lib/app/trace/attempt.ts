import { toFailure } from '../../domain/errors.js';
import { findConfiguredModel } from '../../llm/model.js';
import type { Project } from '../../project/project.js';
import { redactAll } from '../../store/secrets.js';
import { openTraceArchive } from '../../transcripts/archive.js';
import { Extractor } from '../../transcripts/extract/extractor.js';
import type { TraceManifest } from '../../transcripts/manifest.js';
import { type Recorded, recordFindings } from './record.js';
import { type Submission, toSubmission } from './submission.js';

export interface TraceReply extends Omit<Submission, 'status'> {
  status: 'done' | 'duplicate_skipped' | 'failed';
  /** Like `proposals`, this lists only what this attempt proposed. */
  created: Recorded['created'];
  /**
   * Waiting proposals from earlier in the conversation, which the conversation has since taken
   * back.
   */
  taken_back: string[];
}

const NOTHING: Recorded = { created: [], takenBack: [] };

/**
 * Extracts decisions from a saved transcript. The outcome is written to the transcript's manifest,
 * whether or not it succeeds.
 */
export async function attemptExtraction(
  project: Project,
  before: TraceManifest,
  options: { afresh: boolean },
): Promise<TraceReply> {
  const archive = openTraceArchive(project.repo);
  const started = await archive.writeManifest({
    ...before,
    status: 'pending',
    attempt_count: before.attempt_count + 1,
    last_attempt_at: project.workspace.now().toISOString(),
  });
  const recorded: Recorded = { created: [], takenBack: [] };
  const end = async (
    status: 'done' | 'failed',
    more: Partial<TraceManifest>,
  ): Promise<TraceReply> => {
    const proposals = [...started.proposals, ...recorded.created.map(({ id }) => id)];
    const manifest = await archive.writeManifest({ ...started, status, proposals, ...more });
    return buildTraceReply(project, manifest, status, recorded);
  };
  try {
    const model = findConfiguredModel(project.repo);
    let steps: AsyncIterable<Recorded> | Recorded[];
    if (model) {
      const { studyTranscript } = await import('./study.js');
      steps = studyTranscript(project, model, started, options);
    } else {
      steps = [await extractOffline(project, started)];
    }
    for await (const { created, takenBack } of steps) {
      recorded.created.push(...created);
      recorded.takenBack.push(...takenBack);
    }
    return await end('done', { last_error: null, extractor: model?.name ?? 'offline' });
  } catch (error) {
    return end('failed', { last_error: await redactAll(toFailure(error)) });
  }
}

export function buildSkippedReply(project: Project, manifest: TraceManifest): TraceReply {
  return buildTraceReply(project, manifest, 'duplicate_skipped');
}

function buildTraceReply(
  { repo }: Project,
  manifest: TraceManifest,
  status: TraceReply['status'],
  { created, takenBack }: Recorded = NOTHING,
): TraceReply {
  const proposals = created.map(({ id }) => id);
  return { ...toSubmission(repo, manifest), status, proposals, created, taken_back: takenBack };
}

async function extractOffline(project: Project, manifest: TraceManifest): Promise<Recorded> {
  const extractor = new Extractor();
  for await (const batch of openTraceArchive(project.repo).readBatches(manifest.trace_id)) {
    for (const message of batch) extractor.read(message);
  }
  return recordFindings(project, manifest, extractor.result());
}
