import { openRepository } from '../../git/repository.js';
import type { Workspace } from '../../project/workspace.js';
import { archiveOf } from '../../transcripts/archive.js';
import type { TraceManifest } from '../../transcripts/manifest.js';
import { type Submission, submissionOf } from './submission.js';

/** Newest first. */
export async function listSubmissions(
  { cwd, env }: Workspace,
  { status }: { status?: TraceManifest['status'] | undefined } = {},
): Promise<Submission[]> {
  const repo = openRepository(cwd, env);
  const manifests = await archiveOf(repo).manifests();
  return manifests
    .filter((one) => !status || one.status === status)
    .map((one) => submissionOf(repo, one));
}
