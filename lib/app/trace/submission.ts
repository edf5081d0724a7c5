import type { Repository } from '../../git/repository.js';
import { quoteForShell } from '../../system/shell.js';
import { openTraceArchive } from '../../transcripts/archive.js';
import type { TraceManifest } from '../../transcripts/manifest.js';

/** A manifest, with the paths of its files. The field names are those of Lerim's reply. */
export interface Submission extends TraceManifest {
  submitted_trace_path: string;
  submission_manifest_path: string;
  retry_command: string;
}

export function toSubmission(repo: Repository, manifest: TraceManifest): Submission {
  const archive = openTraceArchive(repo);
  const saved = archive.tracePath(manifest.trace_id);
  return {
    ...manifest,
    submitted_trace_path: saved,
    submission_manifest_path: archive.manifestPath(manifest.trace_id),
    // With -C, because an MCP client's user is seldom in the repository.
    retry_command: `git decide trace retry ${quoteForShell(saved)} -C ${quoteForShell(repo.cwd)}`,
  };
}
