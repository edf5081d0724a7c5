import { UserError } from '../../domain/errors.js';
import type { Reviewer } from '../../domain/settings.js';
import { getGitIdentity } from '../../git/identity.js';
import { extractPublicKey, findSigningKey, SIGNING_HINT } from '../../git/ssh-signing.js';
import { writeSettings } from '../../project/edit-settings.js';
import { resolveGivenPath } from '../../project/given-path.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { toOneLine } from '../../prose/text.js';
import { readOrNull } from '../../system/files.js';
import { openProject } from '../open/project.js';
import { findUnsigned, type Unsigned } from './endorse.js';

export interface ListedReviewer extends Reviewer {
  /** The working tree's list counts only once the remote's default branch has it. */
  state: 'counts' | 'not yet published' | 'removal not yet published';
}

export async function listReviewers(workspace: Workspace): Promise<ListedReviewer[]> {
  const { settings, log } = await openProject(workspace);
  const isIn = (list: Reviewer[], { key }: Reviewer): boolean =>
    list.some((other) => other.key === key);
  const leaving = log.trust.reviewers.filter((reviewer) => !isIn(settings.reviewers, reviewer));
  return [
    ...settings.reviewers.map(
      (reviewer): ListedReviewer => ({
        ...reviewer,
        state: isIn(log.trust.reviewers, reviewer) ? 'counts' : 'not yet published',
      }),
    ),
    ...leaving.map(
      (reviewer): ListedReviewer => ({ ...reviewer, state: 'removal not yet published' }),
    ),
  ];
}

export interface NewReviewer {
  /** A public key, or a file that holds one. By default, the user's own signing key. */
  key?: string | undefined;
  name?: string | undefined;
}

export async function addReviewer(
  workspace: Workspace,
  input: NewReviewer,
): Promise<{ reviewer: Reviewer; isFirst: boolean }> {
  const project = await openProject(workspace);
  const reviewer = resolveReviewer(project, input);
  const others = project.settings.reviewers.filter(({ key }) => key !== reviewer.key);
  await writeSettings(project, { reviewers: [...others, reviewer] });
  return { reviewer, isFirst: project.settings.reviewers.length === 0 };
}

/** Returns the rulings that count only because this reviewer signed them. */
export async function removeReviewer(
  workspace: Workspace,
  name: string,
  dryRun: boolean,
): Promise<Unsigned[]> {
  const project = await openProject(workspace);
  const { reviewers } = project.settings;
  const rest = reviewers.filter(
    (reviewer) => reviewer.name !== name && reviewer.key !== extractPublicKey(name),
  );
  if (rest.length === reviewers.length) {
    throw new UserError('not-found', `No reviewer is named "${name}".`, {
      hint: 'Run `git decide reviewers`.',
    });
  }
  const already = new Set(
    (await findUnsigned(project, reviewers)).flatMap(({ rulings }) =>
      rulings.map(({ event }) => event),
    ),
  );
  const lost = (await findUnsigned(project, rest))
    .map((unsigned) => ({
      ...unsigned,
      rulings: unsigned.rulings.filter(({ event }) => !already.has(event)),
    }))
    .filter(({ rulings }) => rulings.length > 0);
  if (!dryRun) await writeSettings(project, { reviewers: rest });
  return lost;
}

function resolveReviewer({ repo, workspace }: Project, input: NewReviewer): Reviewer {
  let text: string;
  if (input.key === undefined) text = findSigningKey(repo)?.publicKey ?? '';
  else if (extractPublicKey(input.key) !== null) text = input.key;
  else text = readOrNull(resolveGivenPath(workspace.cwd, input.key))?.toString() ?? '';
  const key = extractPublicKey(text);
  if (key === null) {
    const cause =
      input.key === undefined
        ? 'Git has no SSH signing key for you'
        : 'That is not an SSH public key, or a file with one';
    throw new UserError('signing', `${cause}.`, {
      hint: `Name a .pub file, or set up your own key. ${SIGNING_HINT}`,
    });
  }
  const comment = text.slice(text.indexOf(key.slice(-20)) + 20).split('\n')[0];
  const name = toOneLine(
    input.name ?? (input.key === undefined ? getGitIdentity(repo)?.name : comment) ?? '',
  );
  if (name !== '') return { name, key };
  throw new UserError('usage', 'The key does not say whose it is.', {
    hint: 'Give the name with --name.',
  });
}
