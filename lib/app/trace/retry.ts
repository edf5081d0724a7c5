import { UserError } from '../../domain/errors.js';
import type { Workspace } from '../../project/workspace.js';
import { openTraceArchive } from '../../transcripts/archive.js';
import { openProject } from '../open/project.js';
import { attemptExtraction, buildSkippedReply, type TraceReply } from './attempt.js';

/** `trace` is a trace id or a saved path. */
export async function retryTrace(
  workspace: Workspace,
  { trace }: { trace: string },
): Promise<TraceReply> {
  const project = await openProject({ ...workspace, via: 'trace' });
  const manifest = await openTraceArchive(project.repo).readManifest(trace);
  if (!manifest) {
    throw new UserError('not-found', `This repository has no submission ${trace}.`, {
      hint: 'Run `git decide trace submissions` to see them.',
    });
  }
  if (manifest.status === 'done') return buildSkippedReply(project, manifest);
  return attemptExtraction(project, manifest, { afresh: false });
}

/** Retries every submission that is not done, oldest first. */
export async function retryUnfinished(workspace: Workspace): Promise<TraceReply[]> {
  const project = await openProject({ ...workspace, via: 'trace' });
  const replies: TraceReply[] = [];
  for (const manifest of (await openTraceArchive(project.repo).listManifests()).reverse()) {
    if (manifest.status !== 'done')
      replies.push(await attemptExtraction(project, manifest, { afresh: false }));
  }
  return replies;
}
