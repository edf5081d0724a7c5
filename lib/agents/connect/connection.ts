import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isUserError, UserError } from '../../domain/errors.js';
import { isInside } from '../../install/disk.js';
import { JsonFile } from '../../install/formats/json.js';
import type { Plan } from '../../install/plan.js';
import { formatNameList } from '../../prose/text.js';
import { USUAL_SERVER } from '../conventions.js';
import type { Host, UserFolders } from '../host.js';
import { HOSTS } from '../hosts.js';
import { addApprovals, listHiddenApprovals, removeApprovals } from './approvals.js';
import {
  addHooks,
  type InstalledHooks,
  readInstalledHooks,
  removeHooks,
  renewMatchers,
  type SettingsLevel,
} from './hook-entries.js';
import { addScript, removeScript } from './host-script.js';
import { addInstructions, describeUnreadInstructions } from './instructions.js';
import {
  addPlugin,
  addSkill,
  hasPluginFormat,
  isPluginListed,
  listPluginFiles,
  removePlugin,
  removeSkill,
} from './plugin.js';
import { addServer, chooseToolArguments, readServerLaunch, removeServer } from './server-entry.js';

/** The paths that are needed to connect a host. */
export interface AgentSetup {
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

/** Something that keeps a connected host from doing all that it should, and that only the user can mend. */
export interface Shortfall {
  message: string;
  fix: string;
}

/** Sets up the files that most agents can use, where no host is known: AGENTS.md and `.mcp.json`. */
export function connectAnyAgent(plan: Plan, root: string): void {
  const launch = [...buildProjectLaunchCommand(plan, root), ...chooseToolArguments(null)];
  addServer(plan, projectFile(root, ['.mcp.json']), USUAL_SERVER, launch);
  addInstructions(plan, root);
}

/** Unless it is given `tools`, a new entry starts the server with its default set. */
export function connectServer(
  plan: Plan,
  setup: AgentSetup,
  host: Host,
  level: SettingsLevel,
  tools: string[] = [],
): void {
  const files = findHostFiles(setup, host, level);
  if (!files) throw noProjectLevelError(setup, host);
  const launch = [...buildLaunchCommand(plan, setup, host, level), ...tools];
  addServer(plan, files.server, host.server, launch);
}

export function connectHost(plan: Plan, setup: AgentSetup, host: Host, level: SettingsLevel): void {
  const files = findHostFiles(setup, host, level);
  const tools = chooseToolArguments(files && readServerLaunch(plan, files.server, host.server));
  connectServer(plan, setup, host, level, tools);
  const root = level === 'project' ? setup.root : null;
  if (files?.hooks) {
    const { hooks, script, approvals } = host;
    const owner = root
      ? { level: 'project' as const, isDependency: hasGitDecideDependency(plan, root) }
      : { level: 'user' as const };
    if (hooks) addHooks(plan, files.hooks, hooks, owner);
    if (script) addScript(plan, files.hooks, join(setup.templates, script), owner);
    if (approvals)
      addApprovals(plan, files.hooks, approvals, { prefix: approvals.prefix.server, tools });
  }
  if (root) addInstructions(plan, root, host);
  for (const { message, fix } of listShortfalls(plan, setup, host, level))
    plan.warn(`${message} ${fix}`);
}

/** Brings the matchers in the project's hooks up to date, if the host is connected. */
export function renewHost(plan: Plan, setup: AgentSetup, host: Host): void {
  const path = isConnected(plan, setup, host) && findHostFiles(setup, host, 'project')?.hooks;
  if (path && host.hooks) renewMatchers(plan, path, host.hooks);
}

export function listShortfalls(
  plan: Plan,
  setup: AgentSetup,
  host: Host,
  level: SettingsLevel,
): Shortfall[] {
  const root = level === 'project' ? setup.root : null;
  return [
    describeUnguardedTools(plan, setup, host, level),
    root === null ? null : describeHiddenApprovals(plan, setup, host),
    root === null ? null : describeUnreadInstructions(plan, root, host),
  ].filter((shortfall) => shortfall !== null);
}

function describeUnguardedTools(
  plan: Plan,
  setup: AgentSetup,
  host: Host,
  level: SettingsLevel,
): Shortfall | null {
  const path = findHostFiles(setup, host, level)?.hooks;
  const tools = path ? (readHostHooks(plan, path, host)?.unguarded ?? []) : [];
  if (tools.length === 0) return null;
  return {
    message: `The guard's matcher for ${host.name} has been edited, and leaves out ${formatNameList(tools)}.`,
    fix: `To have every edit and command checked, add \`|${tools.join('|')}\` to it in ${path}.`,
  };
}

/**
 * For a host that takes a script, the script serves as the plugin, and the skill goes beside it.
 */
export function connectPlugin(plan: Plan, setup: AgentSetup, host: Host, version: string): void {
  const settings = findHostFiles(setup, host, 'user')?.hooks;
  if (host.script && settings) {
    connectHost(plan, setup, host, 'user');
    addSkill(plan, join(settings, '../..'), setup.templates);
    return;
  }
  if (!hasPluginFormat(host)) throw noPluginError(host);
  const tools = addPlugin(plan, setup.folders, host, { version, templates: setup.templates });
  if (host.approvals && settings)
    addApprovals(plan, settings, host.approvals, { prefix: host.approvals.prefix.plugin, tools });
}

function supportsPlugin(host: Host): boolean {
  return hasPluginFormat(host) || host.script !== null;
}

/** At the user level, this also removes the plugin. */
export function disconnectHost(
  plan: Plan,
  setup: AgentSetup,
  host: Host,
  level: SettingsLevel,
): void {
  const files = findHostFiles(setup, host, level);
  if (files) removeServer(plan, files.server, host.server);
  if (!files?.hooks) return;
  const { hooks, script, approvals } = host;
  if (hooks) removeHooks(plan, files.hooks, hooks);
  if (script) removeScript(plan, files.hooks);
  if (approvals) removeApprovals(plan, files.hooks, approvals, approvals.prefix.server);
  if (level === 'project') return;
  if (script) removeSkill(plan, join(files.hooks, '../..'));
  if (approvals) removeApprovals(plan, files.hooks, approvals, approvals.prefix.plugin);
  if (hasPluginFormat(host)) removePlugin(plan, setup.folders, host);
}

export function readConnection(
  plan: Plan,
  setup: AgentSetup,
  host: Host,
  level: SettingsLevel,
): Connection {
  const files = findHostFiles(setup, host, level);
  return {
    launch: files && readServerLaunch(plan, files.server, host.server),
    hooks: files?.hooks ? readHostHooks(plan, files.hooks, host) : null,
  };
}

/** Returns null if the plugin is not installed, or is switched off. */
export function readPluginConnection(plan: Plan, setup: AgentSetup, host: Host): Connection | null {
  if (!hasPluginFormat(host)) return null;
  const files = listPluginFiles(setup.folders, host);
  const launch = readServerLaunch(plan, files.server, USUAL_SERVER);
  const hooks = readHostHooks(plan, files.hooks, host);
  return (launch || hooks) && isPluginListed(plan, setup.folders, host) ? { launch, hooks } : null;
}

/** Returns a warning if the project's list of approved tools hides the user's own list. */
function describeHiddenApprovals(plan: Plan, setup: AgentSetup, host: Host): Shortfall | null {
  const project = findHostFiles(setup, host, 'project')?.hooks;
  const user = findHostFiles(setup, host, 'user')?.hooks;
  if (!host.approvals || !project || !user) return null;
  if (listHiddenApprovals(plan, { project, user }, host.approvals).length === 0) return null;
  const key = host.approvals.place.join('.');
  return {
    message: `In this project ${host.name} uses the ${key} of its settings, and not your own.`,
    fix: `Copy your entries there from ${user}, or delete the project's list and run \`git decide connect ${host.name} --plugin\`.`,
  };
}

/** Whether the project has the host's hooks or, for a host without hooks, its server entry. */
export function isConnected(plan: Plan, setup: AgentSetup, host: Host): boolean {
  try {
    const { launch, hooks } = readConnection(plan, setup, host, 'project');
    return (host.hooks ? hooks : launch) !== null;
  } catch (error) {
    if (isUserError(error)) return false;
    throw error;
  }
}

/** Returns the hosts that the project appears to use, and those that the user does. */
export function detectHosts({ root, folders }: AgentSetup): Record<SettingsLevel, Host[]> {
  if (!root) return { project: [], user: [] };
  return {
    project: HOSTS.filter(({ markers }) => markers.some((name) => existsSync(join(root, name)))),
    user: HOSTS.filter((host) => host.userMarkers(folders).some((path) => existsSync(path))),
  };
}

function readHostHooks(plan: Plan, path: string, { hooks }: Host): InstalledHooks | null {
  if (hooks) return readInstalledHooks(plan, path, hooks);
  return plan.mentions(path, 'git-decide')
    ? { missing: [], isOutdated: false, unguarded: [] }
    : null;
}

function findHostFiles(
  { root, folders }: AgentSetup,
  host: Host,
  level: SettingsLevel,
): { server: string; hooks: string | null } | null {
  if (level === 'user') {
    const { server, hooks } = host.user(folders);
    return { server: pickExistingPath(server), hooks: hooks && pickExistingPath(hooks) };
  }
  if (!root || !host.project) return null;
  const { server, hooks } = host.project;
  return { server: projectFile(root, server), hooks: hooks && projectFile(root, hooks) };
}

function pickExistingPath(paths: string[]): string {
  return paths.find((path) => existsSync(path)) ?? paths.at(-1) ?? '';
}

// A symbolic link in a cloned repository must not redirect a write to elsewhere on the machine.
function projectFile(root: string, names: string[]): string {
  const path = pickExistingPath(names.map((name) => join(root, name)));
  if (isInside(root, path)) return path;
  throw new UserError('bad-input', `${path} leads outside the repository, through a link.`, {
    hint: 'Replace the link, or use `git decide connect HOST --user`.',
  });
}

function buildLaunchCommand(
  plan: Plan,
  { root, program }: AgentSetup,
  host: Host,
  level: SettingsLevel,
): string[] {
  if (host.server.needsAbsolutePaths) return [...program, 'mcp', ...(root ? ['--repo', root] : [])];
  return root && level === 'project'
    ? buildProjectLaunchCommand(plan, root)
    : ['git-decide', 'mcp'];
}

function buildProjectLaunchCommand(plan: Plan, root: string): string[] {
  return [
    ...(hasGitDecideDependency(plan, root) ? ['npx', '--no-install'] : []),
    'git-decide',
    'mcp',
  ];
}

function hasGitDecideDependency(plan: Plan, root: string): boolean {
  const path = join(root, 'package.json');
  const manifest = new JsonFile(path, plan.mentions(path, '"git-decide"') ? plan.text(path) : null);
  return ['dependencies', 'devDependencies'].some((key) => manifest.get([key, 'git-decide']));
}

function noPluginError({ name }: Host): UserError {
  const others = HOSTS.filter(supportsPlugin).map((host) => host.name);
  return new UserError('usage', `There is no plugin for ${name}, only for ${others.join(', ')}.`, {
    hint: `\`git decide connect ${name} --user\` connects it for every repository.`,
  });
}

function noProjectLevelError({ root }: AgentSetup, { name }: Host): UserError {
  const cause = root ? `${name} has no project settings.` : 'There is no working tree to write to.';
  return new UserError('usage', cause, { hint: `Run \`git decide connect ${name} --user\`.` });
}
