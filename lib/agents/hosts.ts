import { UserError } from '../domain/errors.js';
import type { HookHost, Host } from './host.js';
import { claude } from './hosts/claude.js';
import { claudeDesktop } from './hosts/claude-desktop.js';
import { codex } from './hosts/codex.js';
import { copilot } from './hosts/copilot.js';
import { cursor } from './hosts/cursor.js';
import { gemini } from './hosts/gemini.js';
import { opencode } from './hosts/opencode.js';
import { vscode } from './hosts/vscode.js';
import { windsurf } from './hosts/windsurf.js';

export const HOSTS: readonly Host[] = [
  claude,
  codex,
  cursor,
  gemini,
  vscode,
  copilot,
  opencode,
  windsurf,
  claudeDesktop,
];

export function listHookHosts(): HookHost[] {
  return HOSTS.filter((host): host is HookHost => host.protocol !== null);
}

/** Returns the host that a hook's `--host` names. An unknown host is treated as Claude Code. */
export function findHookHost(flag: string | undefined): HookHost {
  return listHookHosts().find(({ name }) => name === flag) ?? claude;
}

/** Accepts names, comma-separated lists of names, and `none`. */
export function parseHostNames(lists: readonly string[]): Host[] {
  const names = lists
    .flatMap((list) => list.split(','))
    .filter((name) => !/^\s*(none)?$/.test(name));
  return [...new Set(names.map(requireHost))];
}

function requireHost(text: string): Host {
  const name = text.trim().toLowerCase();
  const host = HOSTS.find((known) => known.name === name || known.aliases.includes(name));
  if (host) return host;
  throw new UserError('usage', `No host is called "${text}".`, {
    hint: `The hosts are ${HOSTS.map((known) => known.name).join(', ')}.`,
  });
}
