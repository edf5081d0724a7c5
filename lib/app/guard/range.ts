// Opens a range for checking. The rules come from the range's base and from the remote, never from
// the range itself.

import type { FileChange } from '../../domain/change.js';
import { listNewAndOldPaths } from '../../domain/change.js';
import { isUserError, UserError } from '../../domain/errors.js';
import { chooseEventFormat } from '../../domain/event.js';
import { isUnderAnyPath } from '../../domain/places.js';
import { SETTINGS_FILE } from '../../domain/settings.js';
import type { GuardReport } from '../../enforce/report.js';
import type { Subject } from '../../enforce/subject.js';
import { type Range, resolveRange } from '../../git/changes/range.js';
import { openCommitTree } from '../../git/changes/trees.js';
import { askDefaultBranch } from '../../git/default-branch.js';
import { openRepository } from '../../git/repository.js';
import type { FileNotice } from '../../importers/entry.js';
import type { Catalog } from '../../project/catalog.js';
import { FIRST_FORMAT_3_EVENT, hasFormat3Event } from '../../project/format-3.js';
import type { Project } from '../../project/project.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { isListedDocument } from '../../rules/documents.js';
import { findUnlistedRules } from '../../rulings/adrs/unlisted.js';
import { describeDeletedEvents, warnOfRulingsWithoutFile } from '../../rulings/inspect.js';
import { fetchLog } from '../../store/fetch.js';
import { readFollowedState } from '../../store/mirror.js';
import { readCommittedSettings } from '../../store/settings.js';
import { tieDecisionId } from '../../store/tie.js';
import { type OpenOptions, openProject } from '../open/project.js';
import { completeRangeReport, type RangeResult } from './branch/complete.js';
import { buildCommitsSubject } from './push.js';

export interface OpenedRange {
  project: Project;
  subject: Subject;
  /** Why the change must not be merged, whether or not it breaks a rule. */
  refusal: UserError | null;
  /** Adds what only a range has to the report of the rules in force. */
  complete(catalog: Catalog, report: GuardReport): Promise<RangeResult>;
}

const CI_VARIABLES = ['CI', 'GITHUB_ACTIONS', 'GITLAB_CI', 'TF_BUILD', 'JENKINS_URL'];

export async function openRange(workspace: Workspace, text: string): Promise<OpenedRange> {
  const range = resolveRange(openRepository(workspace.cwd, workspace.env), text);
  const project = await openWithFetchedLog(workspace, {
    settingsAt: range.base,
    rulingsAt: range.tip,
  });
  const whole = buildCommitsSubject(project.repo, range.forks, range.tip);
  const files = await project.rulings.vet(project, whole.changes, range.tip);
  // A ruling file has to name what it forbids, so it is not checked even if the base does not list
  // its folder yet.
  const isRuling = ({ path }: FileChange): boolean =>
    files.sound.includes(path) && !isUnderAnyPath(path, project.rulingFolders);
  const subject = { ...whole, changes: whole.changes.filter((change) => !isRuling(change)) };
  const changed = listNewAndOldPaths(subject.changes);
  const broken = await importMergedAdrs(project);
  const deleted = await describeDeletedEvents(project);
  await warnOfRulingsWithoutFile(project);
  const fault = await findFault(project, range, changed);
  return {
    project,
    subject,
    refusal: fault ?? files.refusal ?? files.modeRefusal,
    complete: (catalog, report) =>
      completeRangeReport(project, catalog, {
        range,
        subject,
        report: { ...report, incomplete: [...report.incomplete, ...deleted] },
        broken,
        isSound: !fault,
      }),
  };
}

/** Returns what is wrong with the settings or the ADRs that the change leaves, if anything is. */
async function findFault(
  project: Project,
  range: Range,
  changed: string[],
): Promise<UserError | null> {
  try {
    const isEdited = changed.includes(SETTINGS_FILE);
    const next = isEdited
      ? await readCommittedSettings(project.repo, range.tip, 'this change')
      : null;
    if (isEdited) await requireValidSettings(project, next);
    await checkDocuments(project, range, changed, next?.settings ?? project.settings);
    return null;
  } catch (error) {
    if (isUserError(error)) return error;
    throw error;
  }
}

/** A CI checkout has no log or a stale one, and does not know which branch is the default. */
async function openWithFetchedLog(workspace: Workspace, options: OpenOptions): Promise<Project> {
  const isCi = CI_VARIABLES.some((name) => !/^(?:|0|false)$/i.test(workspace.env[name] ?? ''));
  let project = await openProject(workspace, { ...options, ...(isCi && { defaultBranch: null }) });
  const { repo, log, settings } = project;
  if (log.remote !== null && (isCi || (await lacksLog(project)))) {
    const defaultBranch = await askDefaultBranch(repo, log.remote);
    project = await openProject(workspace, { ...options, defaultBranch });
    await fetchLog(project.log, log.remote);
  }
  const due = settings.follow.filter(
    (followed) => followed.binding && (isCi || !readFollowedState(repo, followed)),
  );
  for (const followed of due) {
    const { fetchFollowed } = await import('../share/fetch-followed.js');
    await fetchFollowed(project, followed);
  }
  return project;
}

function lacksLog(project: Project): Promise<boolean> {
  return project.read(
    (catalog) =>
      catalog.tips().log === null || catalog.gaps.some(({ kind }) => kind === 'missing-log'),
    { terms: false },
  );
}

/** Once merged, settings that cannot be read, or that name another log, would fail every check. */
async function requireValidSettings(
  project: Project,
  next: Awaited<ReturnType<typeof readCommittedSettings>>,
): Promise<void> {
  const { settings, workspace } = project;
  for (const message of next?.warnings ?? []) notify(workspace, { message });
  if (!next) {
    const message = `This change removes ${SETTINGS_FILE}, and with it the team's settings.`;
    return notify(workspace, { message });
  }
  if (settings.log === null || next.settings.log === settings.log) return;
  const tie = tieDecisionId(next.settings.log);
  const hasTie = await project.read((catalog) => tie && catalog.hasEvents(tie), { terms: false });
  if (hasTie) return;
  throw new UserError('bad-settings', `This change takes the log's id out of ${SETTINGS_FILE}.`, {
    hint: `The decisions and their signatures depend on that id. Put back \`log: ${settings.log}\`.`,
  });
}

/** Throws if a changed ADR has a rule that cannot be read, and warns of what else merging it would mean. */
async function checkDocuments(
  project: Project,
  { tip }: Range,
  changed: string[],
  { adr, published }: Project['settings'],
): Promise<void> {
  const { repo, defaultBranch, workspace } = project;
  const places = [...adr, ...(defaultBranch?.adr ?? [])];
  const known = [...places, published, ...project.rulingFolders];
  for (const warning of await findUnlistedRules(openCommitTree(repo, tip), changed, known))
    notify(workspace, warning);
  const documents = changed.filter((path) => isListedDocument(path, places));
  if (documents.length === 0) return;
  const { planWithoutLog } = await import('../../rulings/adrs/merged.js');
  const { broken, steps } = await planWithoutLog(repo, tip, documents);
  // Nobody is asked once the ADR is merged, so its reviewers are told here.
  const needsFormat3 = steps.some(({ body }) => 'content' in body && chooseEventFormat(body) === 3);
  if (needsFormat3 && !(await project.read(hasFormat3Event, { terms: false })))
    notify(workspace, FIRST_FORMAT_3_EVENT);
  const [fault] = broken;
  if (!fault) return;
  throw new UserError('bad-rule', `${fault.path}: ${fault.message}`, {
    hint: 'Once merged, its rules could not be enforced.',
  });
}

/** Puts the merged ADRs in force. Returns those that have a rule which cannot be read. */
async function importMergedAdrs(project: Project): Promise<FileNotice[]> {
  const { defaultBranch } = project;
  if (!defaultBranch || defaultBranch.adr.length === 0) return [];
  const { importMerged } = await import('../../rulings/adrs/merged.js');
  return (await importMerged(project, defaultBranch.tip, defaultBranch.adr)).broken;
}
