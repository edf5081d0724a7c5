import { isObject, type JsonObject } from '../../domain/json.js';
import { JsonFile } from '../../install/formats/json.js';
import type { Plan } from '../../install/plan.js';
import type { HookFormat } from '../host.js';
import { HOOK_NAMES, type HookName, STEPS } from '../protocol/call.js';
import {
  buildCommandFields,
  callsHook,
  type HookOwner,
  isFirstReleaseCommand,
} from './hook-line.js';

export type SettingsLevel = 'project' | 'user';

export interface InstalledHooks {
  /** The events that every release installs a hook for, but that do not call git-decide here. */
  missing: string[];
  /** True if `connect` would add a hook from a later release, or rewrite a command. */
  isOutdated: boolean;
}

/** One of our hooks, as a host's settings list it. */
interface HookSlot {
  name: HookName;
  event: string;
  matcher?: string | undefined;
}

type JsonPath = (string | number)[];

const PURPOSE = 'agent hooks';
const TIMEOUT_SECONDS = 30;

/**
 * Keeps an existing hook, which the user may have adjusted, unless an earlier release wrote its
 * command.
 */
export function addHooks(plan: Plan, path: string, form: HookFormat, owner: HookOwner): void {
  plan.write(path, withHooks(new JsonFile(path, plan.text(path)), form, owner), PURPOSE);
}

export function withHooks(file: JsonFile, form: HookFormat, owner: HookOwner): string | null {
  if (form.isFlat && file.get(['version']) === undefined) file.set(['version'], 1);
  for (const slot of listSlots(form)) {
    const found = findHandler(file, slot);
    if (!found) file.push(['hooks', slot.event], buildEntry(form, slot, owner));
    else if (isFirstReleaseCommand(found.command, form, slot.name)) {
      for (const [field, line] of Object.entries(buildCommandFields(form, slot.name, owner)))
        file.set([...found.handler, field], line);
    }
  }
  return file.text;
}

export function removeHooks(plan: Plan, path: string, form: HookFormat): void {
  if (!readInstalledHooks(plan, path, form)) return;
  const file = new JsonFile(path, plan.text(path));
  for (const slot of listSlots(form)) {
    for (let found = findHandler(file, slot); found; found = findHandler(file, slot)) {
      file.remove(found.removable);
    }
  }
  if (Object.keys(file.get([]) ?? {}).join() === 'version') file.remove(['version']);
  plan.write(path, file.text, PURPOSE);
}

/** Returns null if no event calls git-decide. */
export function readInstalledHooks(
  plan: Plan,
  path: string,
  form: HookFormat,
): InstalledHooks | null {
  if (!plan.mentions(path, 'decide hook ')) return null;
  const file = new JsonFile(path, plan.text(path));
  const slots = listSlots(form).map((slot) => ({ ...slot, found: findHandler(file, slot) }));
  if (!slots.some(({ found }) => found)) return null;
  return {
    missing: slots
      .filter(({ name, found }) => !found && STEPS.some((step) => step === name))
      .map(({ event }) => event),
    isOutdated: slots.some(
      ({ name, found }) => !found || isFirstReleaseCommand(found.command, form, name),
    ),
  };
}

function listSlots({ events, matcher, extras }: HookFormat): HookSlot[] {
  const stepSlots = STEPS.map((name) => ({
    name,
    event: events[name],
    matcher: name === 'guard' || name === 'nudge' ? matcher : undefined,
  }));
  const extraSlots = HOOK_NAMES.flatMap((name) =>
    extras[name] ? [{ name, ...extras[name] }] : [],
  );
  return [...stepSlots, ...extraSlots];
}

function buildEntry(form: HookFormat, { name, matcher }: HookSlot, owner: HookOwner): JsonObject {
  const timeout = TIMEOUT_SECONDS * form.timeoutUnitsPerSecond;
  const handler = { type: 'command', ...buildCommandFields(form, name, owner), timeout };
  const selector = matcher ? { matcher } : {};
  return form.isFlat ? { ...selector, ...handler } : { ...selector, hooks: [handler] };
}

/** `removable` is the handler's group if no other handler is in that group, or else the handler. */
function findHandler(
  file: JsonFile,
  { name, event }: HookSlot,
): { command: string; handler: JsonPath; removable: JsonPath } | null {
  for (const [index, entry] of toArray(file.get(['hooks', event])).entries()) {
    const group = ['hooks', event, index];
    const isNested = isObject(entry) && 'hooks' in entry;
    const handlers = isNested ? toArray(entry.hooks) : [entry];
    for (const [position, candidate] of handlers.entries()) {
      const command = isObject(candidate) ? candidate.command : null;
      if (typeof command !== 'string' || !callsHook(command, name)) continue;
      const handler = isNested ? [...group, 'hooks', position] : group;
      return { command, handler, removable: handlers.length > 1 ? handler : group };
    }
  }
  return null;
}

function toArray(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
