import { posix } from 'node:path';
import { LIMITS } from '../../domain/limits.js';
import type { DiskEntry } from '../disk.js';

/** The earlier releases did not install this hook, and only a rule about messages needs it. */
export const MESSAGE_HOOK = 'commit-msg';
export const GIT_HOOKS = [
  'pre-commit',
  MESSAGE_HOOK,
  'pre-push',
  'post-commit',
  'post-merge',
  'post-rewrite',
];
/** The first release also installed this hook. */
export const RETIRED_HOOK = 'reference-transaction';
/** This hook is installed only where a new worktree needs a file of ours. */
export const WORKTREE_HOOK = 'post-checkout';
export const SHIM = 'git-decide.sh';
export const SHIM_PATH = `"\${0%/*}/${SHIM}"`;
/**
 * The line that makes a hook call the shim. It is the same on every machine, so it can be tracked.
 */
export const SHIM_CALL = `[ ! -f ${SHIM_PATH} ] || . ${SHIM_PATH}`;
// The pre-commit framework on Windows puts a backslash before the hook's name, and has no /bin/sh.
const WINDOWS_SHIM_CALL = SHIM_CALL.replaceAll('%/*', '%\\\\*');
const WINDOWS_SHEBANG = '#!/usr/bin/env sh\n';
export const HOOK_PURPOSE = 'git hook';
/** The first line of whatever is added to a file that is not a hook. */
export const MARK = '# Added by git decide init';

const SHEBANG = '#!/bin/sh\n';
// The shim looks for this line, to know that it took the place of git-lfs's hook.
const CREATED_MARK = '# Created by git decide init. Add your own commands below.\n';
/** The line by which hooks/kept-hook.sh is recognised. */
export const MOVED_MARK = '# git decide init moved the hook that was here';
// zsh is left out, because it changes $0 inside a sourced file.
const SHELLS = ['sh', 'bash', 'dash', 'ash', 'ksh'];

/** Returns a hook's text, or '' for anything that is not a script. */
export function scriptText(entry: DiskEntry): string {
  if (!entry || 'link' in entry || entry.bytes.length > LIMITS.documentBytes) return '';
  return entry.bytes.includes(0) ? '' : entry.bytes.toString('latin1');
}

export function callsShim(script: string): boolean {
  return script.split('\n').some((line) => line.includes(`. ${SHIM_PATH}`) && !/^\s*#/.test(line));
}

export function isExecutable(entry: DiskEntry): boolean {
  const hasModes = process.platform !== 'win32';
  return entry !== null && 'mode' in entry && (!hasModes || (entry.mode & 0o100) !== 0);
}

/**
 * Whether a line of shell can be added: the hook does not exist, or is a shell script that git
 * runs.
 */
export function canAddCall(entry: DiskEntry): boolean {
  const script = scriptText(entry);
  if (!entry) return true;
  if (callsShim(script)) return isExecutable(entry);
  const lines = script.split(/\r?\n/);
  // A script that restarts itself in another interpreter may not be shell throughout.
  const restarts = lines.some(
    (line) => line.includes('exec') && line.includes('"$0"') && !line.includes('name'),
  );
  return (
    script !== '' &&
    isExecutable(entry) &&
    SHELLS.includes(parseInterpreter(lines[0] ?? '')) &&
    !restarts
  );
}

/** The call goes first, since the rest of a script may exit, `exec` or drain its input. */
export function withCall(script: string | null): string {
  if (script === null) return `${SHEBANG}${CREATED_MARK}${SHIM_CALL}\n`;
  const lines = script.split(/\r?\n/);
  if (callsShim(script)) return lines.join('\n');
  // Before version 9, the line that sources husky restarts the script, so the call goes after it.
  const husky = lines.findIndex((line) => line.startsWith('. ') && line.includes('/_/husky.sh'));
  const index = Math.max(husky + 1, script.startsWith('#!') ? 1 : 0);
  return lines.toSpliced(index, 0, SHIM_CALL).join('\n');
}

/**
 * Adapts a hook that calls the shim to the pre-commit framework on Windows. A first line that the
 * user wrote is kept.
 */
export function adaptForWindows(script: string): string {
  const isOurs =
    script.startsWith(`${SHEBANG}${CREATED_MARK}`) || script.startsWith(`${SHEBANG}${MOVED_MARK}`);
  const adapted = isOurs ? script.replace(SHEBANG, WINDOWS_SHEBANG) : script;
  if (adapted.includes(WINDOWS_SHIM_CALL)) return adapted;
  return adapted.replace(`${SHIM_CALL}\n`, () => `${SHIM_CALL}\n${WINDOWS_SHIM_CALL}\n`);
}

/** Returns null for a hook that `withCall` created and that nobody has added to. */
export function withoutCall(script: string): string | null {
  const lines = script
    .split('\n')
    .filter((line) => ![SHIM_CALL, WINDOWS_SHIM_CALL].includes(line.trim()));
  const rest = lines.join('\n').replace(`${SHIM_CALL}; `, '');
  const isEmpty = [SHEBANG, WINDOWS_SHEBANG].includes(
    rest.replaceAll('\r', '').replace(CREATED_MARK, ''),
  );
  return isEmpty && rest.includes(CREATED_MARK.trim()) ? null : rest.replace(CREATED_MARK, '');
}

function parseInterpreter(firstLine: string): string {
  if (!firstLine.startsWith('#!')) return 'sh';
  const words = firstLine
    .slice(2)
    .split(/[ \t]+/)
    .map((word) => posix.basename(word));
  return words.find((word) => word !== '' && word !== 'env' && !word.startsWith('-')) ?? '';
}
