import { canonicalJson, isObject } from '../../domain/json.js';
import { JsonFile } from '../../install/formats/json.js';
import { TomlFile } from '../../install/formats/toml.js';
import type { Plan } from '../../install/plan.js';
import type { ServerFormat } from '../host.js';

const NAME = 'git-decide';
const PURPOSE = 'MCP server';

/**
 * `launch` is the command and its arguments. An existing entry is kept, since the user may have
 * adjusted it. Only its absolute paths are updated, because they go stale.
 */
export function addServer(plan: Plan, path: string, form: ServerFormat, launch: string[]): void {
  const file = openSettings(plan, path, form.format);
  const place = findEntryKeys(file, form);
  const present = file.get(place);
  const entry = form.entry(launch);
  const wanted =
    form.needsAbsolutePaths && isObject(present) ? { ...present, ...entry } : (present ?? entry);
  if (canonicalJson(wanted) !== canonicalJson(present)) file.set(place, wanted);
  plan.write(path, file.text, PURPOSE);
}

export function removeServer(plan: Plan, path: string, form: ServerFormat): void {
  if (!plan.mentions(path, NAME)) return;
  const file = openSettings(plan, path, form.format);
  file.remove(findEntryKeys(file, form));
  plan.write(path, file.text, PURPOSE);
}

/** Returns the command and arguments of the server's entry, or null if there is no entry. */
export function readServerLaunch(plan: Plan, path: string, form: ServerFormat): string[] | null {
  if (!plan.mentions(path, NAME)) return null;
  const file = openSettings(plan, path, form.format);
  const entry = file.get(findEntryKeys(file, form));
  return isObject(entry)
    ? [entry.command, entry.args].flat().filter((word) => typeof word === 'string')
    : null;
}

/**
 * Returns the arguments that choose the server's tools. A new connection gets the `core` set, and
 * one that exists, whose command is `present`, keeps what it has.
 */
export function chooseToolArguments(present: string[] | null): string[] {
  if (present === null) return ['--tools', 'core'];
  return present.filter(
    (word, index) => word.startsWith('--tools') || present[index - 1] === '--tools',
  );
}

export function openSettings(
  plan: Plan,
  path: string,
  format: ServerFormat['format'],
): JsonFile | TomlFile {
  return new (format === 'toml' ? TomlFile : JsonFile)(path, plan.text(path));
}

function findEntryKeys(file: JsonFile | TomlFile, form: ServerFormat): string[] {
  return form.place(NAME, (keys) => file.get(keys));
}
