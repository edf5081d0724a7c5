import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../domain/errors.js';
import type { Followed } from '../../domain/settings.js';
import { followedPathBase, isLocalPath, requireSafeUrl } from '../../git/foreign.js';
import { withoutCredentials } from '../../git/network.js';
import { requireWorkTree } from '../../git/repository.js';
import { writeSettings } from '../../project/edit-settings.js';
import type { Project } from '../../project/project.js';
import { OWN_SOURCE } from '../../project/read.js';
import type { Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import { followedMirrorPath } from '../../store/mirror.js';
import { isSourceName } from '../../store/settings-file.js';
import { openProject } from '../open/project.js';
import { type Fetched, fetchFollowed } from './fetch-followed.js';

export interface FollowInput {
  name: string;
  url: string;
  /** If the name is already followed, leaving this out keeps the current value. */
  binding?: boolean | undefined;
  /** A commit, or `HEAD` for the commit that the followed repository is at now. */
  pin?: string | undefined;
}

/** Fetches first, so that `.decide.yml` never lists what could not be read. */
export async function follow(
  workspace: Workspace,
  input: FollowInput,
): Promise<Fetched & { pinned: boolean }> {
  const project = await openProject(workspace);
  requireWorkTree(project.repo);
  requireValidInput(input);
  const { name, pin } = input;
  const url = makeUrlRelativeToRoot(followedPathBase(project.repo), workspace.cwd, input.url);
  const old = project.settings.follow.find(
    (followed) => followed.name.toLowerCase() === name.toLowerCase(),
  );
  const wanted: Followed = {
    name,
    url,
    binding: input.binding ?? old?.binding ?? false,
    pin: null,
  };
  const fetched = await fetchPinned(project, wanted, pin).catch((error: unknown) => {
    if (old?.url !== url) removeMirror(project, wanted);
    throw error;
  });
  const entry = { ...wanted, pin: pin === undefined ? null : fetched.commit };
  const list = project.settings.follow.map((followed) => (followed === old ? entry : followed));
  await writeSettings(project, { follow: old ? list : [...list, entry] });
  if (old && (old.url !== url || old.name !== name)) removeMirror(project, old);
  return { ...fetched, pinned: entry.pin !== null };
}

export async function unfollow(workspace: Workspace, name: string): Promise<Followed> {
  const project = await openProject(workspace);
  const list = project.settings.follow;
  const old = list.find((followed) => followed.name.toLowerCase() === name.toLowerCase());
  if (!old) {
    const hint =
      list.length > 0
        ? `It follows ${list.map((followed) => followed.name).join(', ')}.`
        : 'It follows none.';
    throw new UserError('not-found', `This repository does not follow "${excerpt(name, 40)}".`, {
      hint,
    });
  }
  await writeSettings(project, { follow: list.filter((followed) => followed !== old) });
  removeMirror(project, old);
  return old;
}

async function fetchPinned(project: Project, wanted: Followed, pin?: string): Promise<Fetched> {
  const commit =
    pin === 'HEAD' ? (await fetchFollowed(project, wanted)).commit : pin?.toLowerCase();
  return fetchFollowed(project, { ...wanted, pin: commit ?? null });
}

/** A relative path is typed from the current folder, and is read later from the root. */
function makeUrlRelativeToRoot(root: string, cwd: string, url: string): string {
  const here = path.relative(root, fs.realpathSync(cwd));
  return here === '' || !isLocalPath(url) || path.isAbsolute(url) ? url : path.join(here, url);
}

function removeMirror({ repo }: Project, followed: Followed): void {
  fs.rmSync(followedMirrorPath(repo, followed), { recursive: true, force: true });
}

function requireValidInput({ name, url, pin }: FollowInput): void {
  if (!isSourceName(name) || name === OWN_SOURCE) {
    throw new UserError('bad-input', `"${excerpt(name, 40)}" cannot name a followed repository.`, {
      hint: `Use a short word of letters, digits, - and _, other than "${OWN_SOURCE}".`,
    });
  }
  requireSafeUrl(url);
  if (withoutCredentials(url) !== url) {
    throw new UserError(
      'secret',
      'The URL holds a credential, and would be written to .decide.yml.',
      {
        hint: "Leave it out: git's credential helpers work here.",
      },
    );
  }
  if (pin !== undefined && !/^(?:HEAD|[0-9a-fA-F]{7,64})$/.test(pin)) {
    throw new UserError('bad-input', `"${excerpt(pin, 40)}" is not a commit id.`, {
      hint: 'Give at least seven digits of one, or HEAD for the commit that it is at now.',
    });
  }
}
