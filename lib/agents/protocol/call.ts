import { UserError } from '../../domain/errors.js';
import { isObject, type JsonObject, jsonObjectIn } from '../../domain/json.js';
import type { Caller, UserFolders } from '../host.js';
import { callers } from '../hosts.js';
import { actionOf, firstText, type ToolAction } from './tools.js';

export const STEPS = ['guard', 'nudge', 'start', 'prompt', 'stop'] as const;

export type AgentStep = (typeof STEPS)[number];

/**
 * `subagent` and `failure` do the work of a step at a different event. They have their own names so
 * that a teammate's earlier release ignores them instead of answering them as that step.
 */
export const HOOK_NAMES = [...STEPS, 'subagent', 'failure'] as const;

export type HookName = (typeof HOOK_NAMES)[number];

const KIN: Partial<Record<HookName, AgentStep>> = { subagent: 'start', failure: 'nudge' };

/** One hook call, in the same terms for every host. */
export interface Call {
  host: Caller;
  /** Null for an event that this hook should not answer. */
  step: HookName | null;
  session: string | undefined;
  /** Set inside a subagent, which has a context of its own. */
  subagent: string | undefined;
  /** The arguments of the tool that is about to start a subagent. */
  task: JsonObject | undefined;
  /** The host's id for the tool call. */
  id: string | undefined;
  /** When the host made the call, in milliseconds. NaN if the host does not say. */
  sentAt: number;
  cwd: string | undefined;
  transcript: string | undefined;
  /** What the tool does, if it writes a file or runs a command. */
  action: ToolAction | null;
  prompt: string;
  /** Why the session starts, such as `resume` or `compact`. */
  source: string;
  /** The agent's last message in the turn. */
  summary: string;
  /** False if a stop hook must let the turn end. */
  mayContinue: boolean;
  /**
   * True if the turn continued because a stop hook, ours or another, sent the agent back to work.
   */
  wasSentBack: boolean;
}

/** `installed` is the host that the hook was installed for, which may not be the calling host. */
export function readCall(
  text: string,
  name: HookName,
  installed: Caller,
  env: UserFolders['env'] = {},
): Call {
  const sent = parsePayload(text);
  const protocols = callers().map(({ protocol }) => protocol);
  const payload = protocols.reduce((fields, { translate }) => translate(fields), sent);
  const event = firstText(payload, 'hook_event_name')?.toLowerCase() ?? '';
  const isOwnEvent = installed.hooks?.extras[name]?.event.toLowerCase() === event;
  const eventStep = isOwnEvent ? name : stepOf(event);
  let step: HookName | null = null;
  if (eventStep === undefined) step = name;
  else if (eventStep && [eventStep, KIN[eventStep]].includes(name)) step = eventStep;
  const input = payload.tool_input;
  return {
    host: callerOf(sent, event, installed, env),
    step,
    session: firstText(payload, 'session_id'),
    subagent: firstText(payload, 'agent_id'),
    task: step === 'subagent' && isObject(input) && firstText(input, 'prompt') ? input : undefined,
    id: firstText(payload, 'tool_use_id'),
    sentAt: Date.parse(firstText(payload, 'timestamp') ?? ''),
    cwd: firstText(payload, 'cwd'),
    transcript: firstText(payload, 'transcript_path'),
    action: step ? actionOf(payload, protocols) : null,
    prompt: firstText(payload, 'prompt') ?? '',
    source: firstText(payload, 'source') ?? 'startup',
    summary: firstText(payload, 'last_assistant_message') ?? '',
    mayContinue: event !== 'sessionend' && !payload.stop_hook_active,
    wasSentBack: payload.stop_hook_active === true,
  };
}

function parsePayload(text: string): JsonObject {
  // On Windows, Cursor starts with a byte order mark, which counts as white space here.
  const payload = jsonObjectIn(text.trimStart());
  if (payload) return payload;
  throw new UserError('bad-input', "The hook's input is not a JSON object.", {
    hint: 'An agent host passes its event on stdin. `git decide doctor` checks the set-up.',
  });
}

/** Returns undefined for an event that no host is known to send. */
function stepOf(event: string): HookName | null | undefined {
  for (const { hooks, protocol } of callers()) {
    if (Object.hasOwn(protocol.events, event)) return protocol.events[event];
    const step = STEPS.find((name) => hooks?.events[name].toLowerCase() === event);
    if (step) return step;
  }
  return undefined;
}

function callerOf(
  payload: JsonObject,
  event: string,
  installed: Caller,
  env: UserFolders['env'],
): Caller {
  return (
    callers().find(({ protocol }) => protocol.isUnmistakable(payload, event)) ??
    callers().find(({ protocol }) => protocol.guestOf[installed.name]?.(payload, env)) ??
    installed
  );
}
