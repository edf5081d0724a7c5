import { blobId, listFiles, readObjects } from '../../git/objects.js';
import { findLocalDefaultBranch, findRemoteDefaultBranch } from '../../git/refs.js';
import type { Repository } from '../../git/repository.js';
import type { SourceDocument } from '../../importers/entries.js';
import type { Log } from '../../store/log.js';
import { decodeText } from '../../system/encoding.js';

/** Returns the paths of the documents whose current text is committed on the default branch. */
export function findDocumentsOnDefaultBranch(
  { repo, remote, rulings }: Log,
  documents: SourceDocument[],
): Set<string> {
  const branches = [
    // Under `rulings: merge`, trusting the local branch would make a new ruling, though that branch
    // may only be behind the remote.
    rulings.logRulingsCount ? findLocalDefaultBranch(repo, remote) : null,
    remote ? findRemoteDefaultBranch(repo, remote) : null,
  ];
  const tips = new Set(branches.flatMap((branch) => branch?.tip ?? []));
  return new Set([...tips].flatMap((tip) => listUnchangedPaths(repo, tip, documents)));
}

function listUnchangedPaths(
  repo: Repository,
  commit: string,
  documents: SourceDocument[],
): string[] {
  const tops = new Set(documents.map(({ path }) => path.split('/')[0] ?? path));
  tops.delete('..');
  const blobs = new Map(listFiles(repo, commit, [...tops]).map(({ path, oid }) => [path, oid]));
  const tracked = documents.filter(({ path }) => blobs.has(path));
  const differing = tracked.filter(({ path, bytes }) => blobs.get(path) !== blobId(repo, bytes));
  // A checkout may have changed the line ends or the encoding, which does not count as an edit.
  const committed = readObjects(
    repo,
    differing.map(({ path }) => blobs.get(path) ?? ''),
  );
  const edited = new Set(
    differing.filter(
      ({ bytes }, index) => decodeText(committed[index] ?? new Uint8Array()) !== decodeText(bytes),
    ),
  );
  return tracked.filter((document) => !edited.has(document)).map(({ path }) => path);
}
