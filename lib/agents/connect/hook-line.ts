// Builds the command that a host runs for a hook. The command should stay the same between
// releases, since hosts ask for trust again when it changes.
import type { JsonObject } from '../../domain/json.js';
import type { HookFormat } from '../host.js';
import { findHookHost } from '../hosts.js';
import type { HookName } from '../protocol/call.js';

/**
 * Whose settings hold the hooks. A user's hooks run in every checkout, trusted or not, so they
 * never run a program from the checkout.
 */
export type HookOwner = { level: 'user' } | { level: 'project'; isDependency: boolean };

/**
 * The git config key that is set once someone has been told how to install git-decide. The shim and
 * OpenCode's plugin use it too.
 */
export const INSTALL_ADVICE_KEY = 'advice.decideNotInstalled';

/** Returns the handler's `command`, plus a PowerShell line if the host has a field for that. */
export function buildCommandFields(form: HookFormat, name: HookName, owner: HookOwner): JsonObject {
  const call = `git-decide hook ${name} --host ${form.flag}`;
  // Cursor blocks a tool whose hook prints no JSON, and runs Claude Code's hooks too.
  let fallback = "echo '{}'";
  let windowsFallback = "'{}'";
  if (name === 'start' && owner.level === 'project') {
    const reply = buildNotInstalledReply(form, owner);
    const wasTold = `git config ${INSTALL_ADVICE_KEY}`;
    const markTold = `git config --local ${INSTALL_ADVICE_KEY} false`;
    fallback = `if ${wasTold} >/dev/null; then echo '{}'; else ${markTold}; echo '${reply}'; fi`;
    windowsFallback = `if (${wasTold}) { '{}' } else { ${markTold}; '${reply}' }`;
  }
  let path = '';
  let windowsPath = '';
  if (owner.level === 'project') {
    path = `PATH="${form.path}:${form.root}/node_modules/.bin" `;
    windowsPath = `\${env:PATH} += [IO.Path]::PathSeparator + "${powershellRootText(form)}/node_modules/.bin"; `;
  }
  const posix = `${path}${call} || ${fallback}`;
  const powershell = `${windowsPath}try { ${call} } catch { ${windowsFallback} }; exit 0`;
  return form.powershell
    ? { command: posix, [form.powershell]: powershell }
    : { command: combineForBothShells(posix, powershell) };
}

/** In a line that serves both shells, only the POSIX half is examined. */
export function callsHook(command: string, name: HookName): boolean {
  return (command.split('#>', 1)[0] ?? '').includes(`decide hook ${name}`);
}

/** Whether this is the command that the first release wrote, which fails in PowerShell. */
export function isFirstReleaseCommand(command: unknown, form: HookFormat, name: HookName): boolean {
  const { flag, root } = form;
  const fallbacks = form.powershell ? ['true'] : ['true', "echo '{}'"];
  return ['', `PATH="$PATH:${root}/node_modules/.bin" `].some((path) =>
    fallbacks.some(
      (fallback) => command === `${path}git-decide hook ${name} --host ${flag} || ${fallback}`,
    ),
  );
}

/**
 * PowerShell has no backslash escape, so it reads `\''` as a whole word and `<# … #>` as a comment.
 * To sh, `<#` is inside quotes, and `#>` starts a comment.
 */
function combineForBothShells(posix: string, powershell: string): string {
  return `echo \\'' >$null <#' >/dev/null; ${posix}; exit #>; ${powershell}`;
}

function powershellRootText({ root }: HookFormat): string {
  return root === '.' ? '$(Get-Location)' : '$(git rev-parse --show-toplevel)';
}

/** Both shells get this reply in single quotes, so it must not contain a single quote. */
function buildNotInstalledReply(
  { flag }: HookFormat,
  { isDependency }: { isDependency: boolean },
): string {
  const text = installAdviceText(isDependency);
  return JSON.stringify(
    findHookHost(flag).protocol.reply({ warning: text, context: text }, 'start'),
  );
}

export function installAdviceText(isDependency: boolean): string {
  const how = isDependency
    ? 'Install the packages of this project'
    : 'To install it, run npm pack in a clone of git-decide and npm install -g on the file that this makes';
  return `git-decide is not installed, so the decisions of this repository are not checked. ${how}, then run git decide init here.`;
}
