// Builds a host's plugin from its entry in `HOSTS`. A plugin is one folder that holds the hooks,
// the server entry and the skill.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isUserError } from '../../domain/errors.js';
import { canonicalJson, isObject, type JsonObject } from '../../domain/json.js';
import { JsonFile } from '../../install/formats/json.js';
import type { Plan } from '../../install/plan.js';
import { USUAL_SERVER } from '../conventions.js';
import type { Host, PluginFormat, UserFolders } from '../host.js';
import { withHooks } from './hook-entries.js';
import { chooseToolArguments, openSettings, readServerLaunch } from './server-entry.js';

export type PluginHost = Host & { plugin: PluginFormat; hooks: NonNullable<Host['hooks']> };

/** What a plugin takes from the installed package. */
interface PluginSource {
  version: string;
  /** The package's `hooks/` folder. */
  templates: string;
}

const NAME = 'git-decide';
const DESCRIPTION =
  "Briefs the agent on the repository's decisions, and stops a change that breaks one";
const HOOKS = 'hooks/hooks.json';
const SKILL = `skills/${NAME}/SKILL.md`;
const MARKETPLACE = '.claude-plugin/marketplace.json';

export function hasPluginFormat(host: Host): host is PluginHost {
  return host.plugin !== null && host.hooks !== null;
}

/**
 * The plugin's files belong to git-decide alone, so they are always overwritten. Only the choice of
 * tools is kept. Returns the server's arguments that make that choice.
 */
export function addPlugin(
  plan: Plan,
  folders: UserFolders,
  host: PluginHost,
  source: PluginSource,
): string[] {
  const { plugin } = host;
  const tools = chooseToolArguments(readPluginLaunch(plan, folders, host));
  for (const folder of plugin.folders(folders)) {
    for (const [name, text, purpose] of buildPluginContents(host, source.version, tools))
      plan.write(join(folder, name), text, purpose);
    addSkill(plan, folder, source.templates);
  }
  listPlugin(plan, folders, plugin);
  return tools;
}

/** Returns null if there is no plugin, or if its file is damaged and is about to be replaced. */
function readPluginLaunch(plan: Plan, folders: UserFolders, host: PluginHost): string[] | null {
  try {
    return readServerLaunch(plan, listPluginFiles(folders, host).server, USUAL_SERVER);
  } catch (error) {
    if (isUserError(error)) return null;
    throw error;
  }
}

/** Adds the plugin to the settings of a host that loads only the plugins which they list. */
function listPlugin(plan: Plan, folders: UserFolders, plugin: PluginFormat): void {
  const listing = plugin.listing?.(folders);
  if (!listing) return;
  const marketplace = {
    name: NAME,
    owner: { name: NAME },
    plugins: [{ name: NAME, source: `./${NAME}` }],
  };
  plan.write(join(listing.marketplace, MARKETPLACE), jsonText(marketplace), 'plugin listing');
  const file = openSettings(plan, listing.file, listing.format);
  for (const [keys, value] of listing.entries) {
    if (canonicalJson(file.get(keys)) === canonicalJson(value)) continue;
    file.remove(keys);
    file.set(keys, value);
  }
  plan.write(listing.file, file.text, 'plugin listing');
}

export function removePlugin(plan: Plan, folders: UserFolders, { plugin }: PluginHost): void {
  for (const folder of plugin.folders(folders)) {
    if (!plan.mentions(join(folder, plugin.manifest), NAME)) continue;
    for (const name of [plugin.manifest, plugin.server, HOOKS])
      plan.write(join(folder, name), null, 'plugin');
    removeSkill(plan, folder);
  }
  const listing = plugin.listing?.(folders);
  if (!listing) return;
  plan.write(join(listing.marketplace, MARKETPLACE), null, 'plugin listing');
  if (!plan.mentions(listing.file, NAME)) return;
  const file = openSettings(plan, listing.file, listing.format);
  for (const [keys] of listing.entries) file.remove(keys);
  plan.write(listing.file, file.text, 'plugin listing');
}

export function addSkill(plan: Plan, folder: string, templates: string): void {
  plan.write(join(folder, SKILL), readFileSync(join(templates, 'SKILL.md'), 'utf8'), 'skill');
}

export function removeSkill(plan: Plan, folder: string): void {
  plan.write(join(folder, SKILL), null, 'skill');
}

/** Returns the files that the host loads the plugin's server and hooks from. */
export function listPluginFiles(
  folders: UserFolders,
  { plugin }: PluginHost,
): { server: string; hooks: string } {
  const [folder] = plugin.folders(folders);
  return { server: join(folder, plugin.server), hooks: join(folder, HOOKS) };
}

/** Returns false if the host's settings no longer list the plugin, or have switched it off. */
export function isPluginListed(plan: Plan, folders: UserFolders, { plugin }: PluginHost): boolean {
  const listing = plugin.listing?.(folders);
  if (!listing) return true;
  const file = openSettings(plan, listing.file, listing.format);
  return listing.entries.every(([keys]) => {
    const value = file.get(keys);
    return isObject(value) ? value.enabled !== false : Boolean(value);
  });
}

function buildPluginContents(
  { plugin, hooks, server }: PluginHost,
  version: string,
  tools: string[],
): [name: string, text: string | null, purpose: string][] {
  const manifest = { name: NAME, version, description: DESCRIPTION };
  const servers = {
    mcpServers: { [NAME]: { ...server.entry([NAME, 'mcp', ...tools]), ...plugin.serverFields } },
  };
  const isOneFile = plugin.server === plugin.manifest;
  return [
    [plugin.manifest, jsonText(manifest), 'plugin'],
    [plugin.server, jsonText({ ...(isOneFile && manifest), ...servers }), 'MCP server'],
    [HOOKS, withHooks(new JsonFile(HOOKS, null), hooks, { level: 'user' }), 'agent hooks'],
  ];
}

function jsonText(value: JsonObject): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
