import fs from 'node:fs';
import path from 'node:path';
import { isUserError, UserError } from '../../domain/errors.js';
import { isUnderAnyPath } from '../../domain/places.js';
import { SETTINGS_FILE } from '../../domain/settings.js';
import { openDiskTree } from '../../git/changes/trees.js';
import { isNeverRecord } from '../../importers/identity.js';
import type { Draft } from '../../project/draft.js';
import { resolveGivenPath } from '../../project/given-path.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { importDocumentsIntoDraft } from '../../rulings/adrs/into.js';
import type { ImportedRecord, ImportSummary } from '../../rulings/adrs/summary.js';
import { findDocumentsOnDefaultBranch } from '../../rulings/adrs/trust.js';
import { readTips } from '../../store/log.js';
import { lacksTeamLog } from '../../store/unfetched.js';
import { openProject } from '../open/project.js';
import { readFiles } from './files.js';
import { findRecordPlaces, rememberPlaces } from './places.js';

export type { ImportedRecord, ImportSummary };

export interface ImportInput {
  /**
   * Files and folders. By default, those that the settings list, or else those that a search finds.
   */
  paths?: string[] | undefined;
  dryRun?: boolean | undefined;
  /**
   * A person vouches for the status that each file states. It is an error if that person may not
   * rule.
   */
  accept?: boolean | undefined;
  /**
   * Like `accept`, but for `init`: if the user may not rule, the files are imported as proposals.
   */
  first?: boolean | undefined;
}

const PROGRESS_EVERY = 200;

/** Brings the log up to date with the team's documents, in one commit. */
export async function importRecords(
  workspace: Workspace,
  input: ImportInput = {},
): Promise<ImportSummary> {
  const project = await openProject(workspace);
  const root = project.repo.root ?? workspace.cwd;
  const { cwd } = workspace;
  const named = input.paths?.map((given) => resolveGivenPath(cwd, given)) ?? [];
  const places = named.length > 0 ? named : requireDefaultPlaces(project, root);
  const { documents: all, unread, folders } = await readFiles(project, root, places);
  const documents = all.filter((document) => !isUnderAnyPath(document.path, project.rulingFolders));
  if (!input.first && !input.dryRun) await fetchMissingLog(project);
  const committed =
    input.accept || input.first ? null : findDocumentsOnDefaultBranch(project.log, documents);
  const plan = (draft: Draft): Promise<ImportSummary> => {
    const mayRule = Boolean(input.accept) || draft.canRule;
    return importDocumentsIntoDraft(draft, {
      documents,
      isTrusted: (file) => mayRule && (committed?.has(file) ?? true),
      exists: (file) => fs.existsSync(path.join(root, file)),
      tree: openDiskTree(project.repo),
      onProgress: (done, total) => {
        if (done > 0 && done % PROGRESS_EVERY === 0)
          workspace.progress(`Reading ${done} of ${total}`);
      },
    });
  };
  const account = await project.write(plan, { dryRun: input.dryRun });
  const remembersPlaces = !input.dryRun && !input.first;
  const recordFolders = folders.filter((folder) => holdsMostlyRecords(folder, account));
  const remembered = remembersPlaces ? await rememberPlaces(project, recordFolders) : [];
  return { ...account, unread: [...unread, ...account.unread], remembered };
}

/**
 * Listing a folder exempts its documents from the rules, so a folder of mostly other pages is not
 * listed.
 */
function holdsMostlyRecords(folder: string, { records, skipped }: ImportSummary): boolean {
  const count = (files: string[]): number =>
    files.filter((file) => isUnderAnyPath(file, [folder])).length;
  const found = count(records.map((record) => record.path));
  return found > 0 && found >= count(skipped.filter((file) => !isNeverRecord(file)));
}

/** Without the team's log, a file that was renamed since its import would get a second record. */
async function fetchMissingLog({ log, settings }: Project): Promise<void> {
  if (log.remote === null || settings.log === null || !lacksTeamLog(log, readTips(log))) return;
  const { fetchLog } = await import('../../store/fetch.js');
  try {
    await fetchLog(log, log.remote);
  } catch (error) {
    // An import works offline, and the catalog then says that the log is missing.
    if (!isUserError(error)) throw error;
  }
}

function requireDefaultPlaces(project: Project, root: string): string[] {
  const places = findRecordPlaces(project);
  if (places.length > 0) return places.map((place) => path.resolve(root, place));
  throw new UserError('not-found', 'No folder of decision records was found.', {
    hint: `Name it, as in \`git decide import docs/adr\`, or list it under \`adr\` in ${SETTINGS_FILE}.`,
  });
}
