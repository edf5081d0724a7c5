// Reads commit messages: those in the history, and the one that git is about to record.

import fs from 'node:fs';
import path from 'node:path';
import type { CommitMessage } from '../../domain/change.js';
import { listNewAndOldPaths } from '../../domain/change.js';
import { decodeText } from '../../system/encoding.js';
import { createLogFormat } from '../log-format.js';
import { resolveCommit } from '../refs.js';
import type { Repository } from '../repository.js';
import { git, gitOrNull } from '../run.js';
import { statOrNull } from './disk.js';
import { type Edit, listStagedEdits } from './edits.js';
import { readChangedCommits } from './history.js';

const SCISSORS = ' ------------------------ >8 ------------------------';
/** The characters that git chooses from where `core.commentChar` is `auto`. */
const AUTO_COMMENT_LINE = /^[#;@!$%^&|:]$/gm;

/** Returns a function that reads the messages of the commits that `git rev-list` selects, once. */
export function createMessageReader(repo: Repository, revisions: string[]): () => CommitMessage[] {
  let messages: CommitMessage[] | undefined;
  let edits: Map<string, Edit[]> | undefined;
  const listPaths = (id: string): string[] => {
    edits ??= new Map(readChangedCommits(repo, revisions).map((one) => [one.commit, one.edits]));
    return listNewAndOldPaths(edits.get(id) ?? []);
  };
  return () => {
    messages ??= readStoredCommits(repo, revisions).map(({ id, parents, text }) => ({
      commit: id,
      text,
      isMergeOrRevert: () => parents.includes(' ') || revertsAncestor(repo, text, id),
      listPaths: () => listPaths(id),
    }));
    return messages;
  };
}

/** Describes the commit that is being made. `text` has been through `cleanMessage`. */
export function buildPendingMessage(repo: Repository, text: string): CommitMessage {
  return {
    commit: null,
    text,
    isMergeOrRevert: () => isMerging(repo, text) || revertsAncestor(repo, text, 'HEAD'),
    listPaths: () => (isMerging(repo, text) ? [] : listNewAndOldPaths(listStagedEdits(repo))),
  };
}

/** Returns the message of a commit or merge that was tried since HEAD last moved, if there is one. */
export function listStoppedMessages(repo: Repository): CommitMessage[] {
  const modifiedAt = (name: string): number =>
    statOrNull(path.join(repo.gitDir, name))?.mtimeMs ?? 0;
  // Whether an editor was opened is not known afterwards, so only git's template can show it.
  const afterwards = { ...repo, env: { ...repo.env, GIT_EDITOR: ':' } };
  return ['COMMIT_EDITMSG', 'MERGE_MSG']
    .filter((name) => modifiedAt(name) > modifiedAt('logs/HEAD'))
    .map((name) =>
      cleanMessage(afterwards, decodeText(fs.readFileSync(path.join(repo.gitDir, name)))),
    )
    .flatMap((text) => (text ? { ...buildPendingMessage(repo, text), mayBeFixup: true } : []));
}

/** Returns the message that git will record, given the file that it hands to `commit-msg`. */
export function cleanMessage(repo: Repository, draft: string): string {
  const readSetting = (pattern: string): string | undefined =>
    gitOrNull(repo, ['config', '--get-regexp', pattern])?.split('\n').at(-1)?.replace(/^\S+ /, '');
  const text = draft.replaceAll('\r\n', '\n');
  const chosen = readSetting('^core\\.comment(char|string)$') ?? '#';
  const mark = chosen === 'auto' ? (text.match(AUTO_COMMENT_LINE)?.at(-1) ?? '#') : chosen;
  const lines = text.split('\n');
  // Git sets GIT_EDITOR to ":" if it opened no editor. A user can too, and then its template shows.
  const wasEdited = repo.env.GIT_EDITOR !== ':' || lines.includes(mark);
  const cut = wasEdited ? lines.indexOf(mark + SCISSORS) : -1;
  const mode = readSetting('^commit\\.cleanup$') ?? 'default';
  const stripsComments = mode === 'strip' || (mode === 'default' && wasEdited);
  const kept = lines.slice(0, cut < 0 ? undefined : cut);
  return tidySpace(kept.filter((line) => !stripsComments || !line.startsWith(mark)).join('\n'));
}

/** Tidies white space as git does, so that a message has one text before and after its commit. */
function tidySpace(text: string): string {
  const lines = text.split('\n').map((line) => line.trimEnd());
  return lines
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .replace(/^\n+|\n+$/g, '');
}

function readStoredCommits(
  repo: Repository,
  revisions: string[],
): { id: string; parents: string; text: string }[] {
  const { flag, parse } = createLogFormat('id', 'parents', 'message');
  const flags = ['--no-commit-header', '--encoding=UTF-8', flag];
  return parse(git(repo, ['rev-list', ...flags, ...revisions, '--'])).map(
    ({ message, ...commit }) => ({ ...commit, text: tidySpace(message) }),
  );
}

/** Git does not tell a hook of `--amend`, so an amended merge is known by keeping its subject. */
function isMerging(repo: Repository, text: string): boolean {
  if (resolveCommit(repo, 'MERGE_HEAD') !== null) return true;
  const [head] = resolveCommit(repo, 'HEAD') ? readStoredCommits(repo, ['-1', 'HEAD']) : [];
  return Boolean(head?.parents.includes(' ')) && head?.text.split('\n')[0] === text.split('\n')[0];
}

function revertsAncestor(repo: Repository, text: string, tip: string): boolean {
  const [, named] = /^This reverts commit ([0-9a-f]{7,64})\b/m.exec(text) ?? [];
  return !!named && gitOrNull(repo, ['merge-base', '--is-ancestor', named, tip]) !== null;
}
