import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isUserError, UserError } from '../../domain/errors.js';
import { isInside } from '../../install/disk.js';
import { JsonFile } from '../../install/formats/json.js';
import type { Plan } from '../../install/plan.js';
import { USUAL_SERVER } from '../conventions.js';
import type { Host, UserFolders } from '../host.js';
import { HOSTS } from '../hosts.js';
import { addApprovals, hiddenApprovals, removeApprovals } from './approvals.js';
import {
  addHooks,
  type InstalledHooks,
  installedHooks,
  removeHooks,
  type SettingsLevel,
} from './hook-entries.js';
import { addScript, removeScript } from './host-script.js';
import { addInstructions } from './instructions.js';
import {
  addPlugin,
  addSkill,
  hasPluginForm,
  isPluginListed,
  pluginFiles,
  removePlugin,
  removeSkill,
} from './plugin.js';
import { addServer, removeServer, serverLaunch } from './server-entry.js';

/** The paths that are needed to connect a host. */
export interface AgentSite {
  /** The working tree, if there is one. */
  root: string | null;
  folders: UserFolders;
  /** The absolute paths of Node and of this program. */
  program: readonly [string, string];
  /** The installed package's `hooks/` folder. */
  templates: string;
}

export interface Connection {
  /** The MCP server's command and arguments, or null if it has no entry. */
  launch: string[] | null;
  hooks: InstalledHooks | null;
}

/** Sets up the files that every agent can use: AGENTS.md and `.mcp.json`. */
export function connectAnyAgent(plan: Plan, root: string): void {
  addServer(plan, projectFile(root, ['.mcp.json']), USUAL_SERVER, projectLaunch(plan, root));
  addInstructions(plan, root);
}

export function connectServer(
  plan: Plan,
  setup: AgentSite,
  host: Host,
  level: SettingsLevel,
): void {
  const files = filesOf(setup, host, level);
  if (!files) throw noProjectLevel(setup, host);
  addServer(plan, files.server, host.server, launchFor(plan, setup, host, level));
}

export function connectHost(plan: Plan, setup: AgentSite, host: Host, level: SettingsLevel): void {
  connectServer(plan, setup, host, level);
  const files = filesOf(setup, host, level);
  const root = level === 'project' ? setup.root : null;
  if (files?.hooks) {
    const { hooks, script, approvals } = host;
    const owner = root
      ? { level: 'project' as const, isDependency: dependsOnUs(plan, root) }
      : { level: 'user' as const };
    if (hooks) addHooks(plan, files.hooks, hooks, owner);
    if (script) addScript(plan, files.hooks, join(setup.templates, script), owner);
    if (approvals) addApprovals(plan, files.hooks, approvals, approvals.prefix.server);
  }
  if (!root) return;
  addInstructions(plan, root, host);
  const hidden = approvalsHiddenBy(plan, setup, host);
  if (hidden) plan.warn(`${hidden.message} ${hidden.fix}`);
}

/**
 * For a host that takes a script, the script serves as the plugin, and the skill goes beside it.
 */
export function connectPlugin(plan: Plan, setup: AgentSite, host: Host, version: string): void {
  const settings = filesOf(setup, host, 'user')?.hooks;
  if (host.script && settings) {
    connectHost(plan, setup, host, 'user');
    addSkill(plan, join(settings, '../..'), setup.templates);
    return;
  }
  if (!hasPluginForm(host)) throw noPlugin(host);
  addPlugin(plan, setup.folders, host, { version, templates: setup.templates });
  if (host.approvals && settings)
    addApprovals(plan, settings, host.approvals, host.approvals.prefix.plugin);
}

function takesPlugin(host: Host): boolean {
  return hasPluginForm(host) || host.script !== null;
}

/** At the user level, this also removes the plugin. */
export function disconnectHost(
  plan: Plan,
  setup: AgentSite,
  host: Host,
  level: SettingsLevel,
): void {
  const files = filesOf(setup, host, level);
  if (files) removeServer(plan, files.server, host.server);
  if (!files?.hooks) return;
  const { hooks, script, approvals } = host;
  if (hooks) removeHooks(plan, files.hooks, hooks);
  if (script) removeScript(plan, files.hooks);
  if (approvals) removeApprovals(plan, files.hooks, approvals, approvals.prefix.server);
  if (level === 'project') return;
  if (script) removeSkill(plan, join(files.hooks, '../..'));
  if (approvals) removeApprovals(plan, files.hooks, approvals, approvals.prefix.plugin);
  if (hasPluginForm(host)) removePlugin(plan, setup.folders, host);
}

export function connectionOf(
  plan: Plan,
  setup: AgentSite,
  host: Host,
  level: SettingsLevel,
): Connection {
  const files = filesOf(setup, host, level);
  return {
    launch: files && serverLaunch(plan, files.server, host.server),
    hooks: files?.hooks ? hooksIn(plan, files.hooks, host) : null,
  };
}

/** Returns null if the plugin is not installed, or is switched off. */
export function pluginConnectionOf(plan: Plan, setup: AgentSite, host: Host): Connection | null {
  if (!hasPluginForm(host)) return null;
  const files = pluginFiles(setup.folders, host);
  const launch = serverLaunch(plan, files.server, USUAL_SERVER);
  const hooks = hooksIn(plan, files.hooks, host);
  return (launch || hooks) && isPluginListed(plan, setup.folders, host) ? { launch, hooks } : null;
}

/** Returns a warning if the project's list of approved tools hides the user's own list. */
export function approvalsHiddenBy(
  plan: Plan,
  setup: AgentSite,
  host: Host,
): { message: string; fix: string } | null {
  const project = filesOf(setup, host, 'project')?.hooks;
  const user = filesOf(setup, host, 'user')?.hooks;
  if (!host.approvals || !project || !user) return null;
  if (hiddenApprovals(plan, { project, user }, host.approvals).length === 0) return null;
  const key = host.approvals.place.join('.');
  return {
    message: `In this project ${host.name} uses the ${key} of its settings, and not your own.`,
    fix: `Copy your entries there from ${user}, or delete the project's list and run \`git decide connect ${host.name} --plugin\`.`,
  };
}

/** Whether the project has the host's hooks or, for a host without hooks, its server entry. */
export function isConnected(plan: Plan, setup: AgentSite, host: Host): boolean {
  try {
    const { launch, hooks } = connectionOf(plan, setup, host, 'project');
    return (host.hooks ? hooks : launch) !== null;
  } catch (error) {
    if (isUserError(error)) return false;
    throw error;
  }
}

/** Returns the hosts that the project or the user appears to use, and that have project files. */
export function detectHosts({ root, folders }: AgentSite): Host[] {
  if (!root) return [];
  const listMarkers = (host: Host) => [
    ...host.markers.map((marker) => join(root, marker)),
    ...host.userMarkers(folders),
  ];
  return HOSTS.filter((host) => listMarkers(host).some((path) => existsSync(path)));
}

function hooksIn(plan: Plan, path: string, { hooks }: Host): InstalledHooks | null {
  if (hooks) return installedHooks(plan, path, hooks);
  return plan.mentions(path, 'git-decide') ? { missing: [], isOutdated: false } : null;
}

function filesOf(
  { root, folders }: AgentSite,
  host: Host,
  level: SettingsLevel,
): { server: string; hooks: string | null } | null {
  if (level === 'user') {
    const { server, hooks } = host.user(folders);
    return { server: firstPresent(server), hooks: hooks && firstPresent(hooks) };
  }
  if (!root || !host.project) return null;
  const { server, hooks } = host.project;
  return { server: projectFile(root, server), hooks: hooks && projectFile(root, hooks) };
}

function firstPresent(paths: string[]): string {
  return paths.find((path) => existsSync(path)) ?? paths.at(-1) ?? '';
}

// A symbolic link in a cloned repository must not redirect a write to elsewhere on the machine.
function projectFile(root: string, names: string[]): string {
  const path = firstPresent(names.map((name) => join(root, name)));
  if (isInside(root, path)) return path;
  throw new UserError('bad-input', `${path} leads outside the repository, through a link.`, {
    hint: 'Replace the link, or use `git decide connect HOST --user`.',
  });
}

function launchFor(
  plan: Plan,
  { root, program }: AgentSite,
  host: Host,
  level: SettingsLevel,
): string[] {
  if (host.server.needsAbsolutePaths) return [...program, 'mcp', ...(root ? ['--repo', root] : [])];
  return root && level === 'project' ? projectLaunch(plan, root) : ['git-decide', 'mcp'];
}

function projectLaunch(plan: Plan, root: string): string[] {
  return [...(dependsOnUs(plan, root) ? ['npx', '--no-install'] : []), 'git-decide', 'mcp'];
}

function dependsOnUs(plan: Plan, root: string): boolean {
  const path = join(root, 'package.json');
  const manifest = new JsonFile(path, plan.mentions(path, '"git-decide"') ? plan.text(path) : null);
  return ['dependencies', 'devDependencies'].some((key) => manifest.get([key, 'git-decide']));
}

function noPlugin({ name }: Host): UserError {
  const others = HOSTS.filter(takesPlugin).map((host) => host.name);
  return new UserError('usage', `There is no plugin for ${name}, only for ${others.join(', ')}.`, {
    hint: `\`git decide connect ${name} --user\` connects it for every repository.`,
  });
}

function noProjectLevel({ root }: AgentSite, { name }: Host): UserError {
  const cause = root ? `${name} has no project settings.` : 'There is no working tree to write to.';
  return new UserError('usage', cause, { hint: `Run \`git decide connect ${name} --user\`.` });
}
