import { openRepository } from '../../git/repository.js';
import type { Workspace } from '../../project/workspace.js';
import { openTraceArchive } from '../../transcripts/archive.js';
import type { TraceManifest } from '../../transcripts/manifest.js';
import { type Submission, toSubmission } from './submission.js';

/** Lists the submissions, newest first. */
export async function listSubmissions(
  { cwd, env }: Workspace,
  { status }: { status?: TraceManifest['status'] | undefined } = {},
): Promise<Submission[]> {
  const repo = openRepository(cwd, env);
  const manifests = await openTraceArchive(repo).listManifests();
  return manifests
    .filter((manifest) => !status || manifest.status === status)
    .map((manifest) => toSubmission(repo, manifest));
}
