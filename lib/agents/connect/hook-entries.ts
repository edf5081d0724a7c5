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
  /** True if `connect` would add a hook from a later release, or rewrite a command or a matcher. */
  isOutdated: boolean;
  /** The host's edit and shell tools that the guard's matcher leaves out. */
  unguarded: string[];
}

/** One of our hooks, as a host's settings list it. */
interface HookSlot {
  name: HookName;
  event: string;
  matcher?: string | undefined;
}

type JsonPath = (string | number)[];

/** A handler that calls one of our hooks. */
interface FoundHandler {
  command: string;
  matcher: unknown;
  handler: JsonPath;
  /** The entry that holds the matcher. In a flat file it is the handler itself. */
  group: JsonPath;
  /** True if the group has other handlers too. */
  isShared: boolean;
}

const PURPOSE = 'agent hooks';
const TIMEOUT_SECONDS = 30;

/**
 * Keeps an existing hook, which the user may have adjusted, apart from a command or a matcher that
 * is as an earlier release wrote it.
 */
export function addHooks(plan: Plan, path: string, form: HookFormat, owner: HookOwner): void {
  plan.write(path, withHooks(new JsonFile(path, plan.text(path)), form, owner), PURPOSE);
}

export function withHooks(file: JsonFile, form: HookFormat, owner: HookOwner): string | null {
  if (form.isFlat && file.get(['version']) === undefined) file.set(['version'], 1);
  for (const slot of listSlots(form)) {
    renewMatcher(file, form, slot);
    const [found] = listHandlers(file, slot);
    if (!found) file.push(['hooks', slot.event], buildEntry(form, slot, owner));
    else if (isFirstReleaseCommand(found.command, form, slot.name)) {
      for (const [field, line] of Object.entries(buildCommandFields(form, slot.name, owner)))
        file.set([...found.handler, field], line);
    }
  }
  return file.text;
}

/** Adds no hook and changes no command, so the host does not ask for trust again. */
export function renewMatchers(plan: Plan, path: string, form: HookFormat): void {
  const file = new JsonFile(path, plan.text(path));
  for (const slot of listSlots(form)) renewMatcher(file, form, slot);
  plan.write(path, file.text, PURPOSE);
}

/** Our handler leaves a group that it shares, so that the user's handlers get no new tools. */
function renewMatcher(file: JsonFile, form: HookFormat, slot: HookSlot): void {
  const found = listHandlers(file, slot).find((one) => hasEarlierMatcher(one, form, slot));
  if (found?.isShared) {
    file.push(['hooks', slot.event], { matcher: slot.matcher, hooks: [file.get(found.handler)] });
    file.remove(found.handler);
  } else if (found) {
    file.set([...found.group, 'matcher'], slot.matcher);
  }
}

function hasEarlierMatcher({ matcher }: FoundHandler, form: HookFormat, slot: HookSlot): boolean {
  return slot.matcher === form.matcher && form.earlierMatchers.some((old) => old === matcher);
}

export function removeHooks(plan: Plan, path: string, form: HookFormat): void {
  if (!readInstalledHooks(plan, path, form)) return;
  const file = new JsonFile(path, plan.text(path));
  for (const slot of listSlots(form)) {
    for (let [found] = listHandlers(file, slot); found; [found] = listHandlers(file, slot)) {
      file.remove(found.isShared ? found.handler : found.group);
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
  const slots = listSlots(form).map((slot) => ({ ...slot, found: listHandlers(file, slot) }));
  const absent = slots.filter(({ found }) => found.length === 0);
  if (absent.length === slots.length) return null;
  const hasEarlierHandler = slots.some((slot) =>
    slot.found.some(
      (one) =>
        isFirstReleaseCommand(one.command, form, slot.name) || hasEarlierMatcher(one, form, slot),
    ),
  );
  const guards = slots.find(({ name }) => name === 'guard')?.found ?? [];
  return {
    missing: absent
      .filter(({ name }) => STEPS.some((step) => step === name))
      .map(({ event }) => event),
    isOutdated: absent.length > 0 || hasEarlierHandler,
    unguarded: form.matcher
      .split('|')
      .filter((tool) => !guards.some(({ matcher }) => selectsTool(matcher, tool))),
  };
}

/** A matcher is a list of plain names, or else a regular expression. */
function selectsTool(matcher: unknown, tool: string): boolean {
  if (typeof matcher !== 'string' || matcher === '' || matcher === '*') return true;
  if (/^[\w|, -]+$/.test(matcher)) return matcher.split(/[|, ]/).includes(tool);
  try {
    return new RegExp(matcher).test(tool);
  } catch {
    return false;
  }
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

function listHandlers(file: JsonFile, { name, event }: HookSlot): FoundHandler[] {
  return toArray(file.get(['hooks', event])).flatMap((entry, index) => {
    if (!isObject(entry)) return [];
    const group = ['hooks', event, index];
    const isNested = 'hooks' in entry;
    const handlers = isNested ? toArray(entry.hooks) : [entry];
    return handlers.flatMap((candidate, position) => {
      const command = isObject(candidate) ? candidate.command : null;
      if (typeof command !== 'string' || !callsHook(command, name)) return [];
      const handler = isNested ? [...group, 'hooks', position] : group;
      return { command, matcher: entry.matcher, handler, group, isShared: handlers.length > 1 };
    });
  });
}

function toArray(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
