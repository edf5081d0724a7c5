import { UserError } from '../../domain/errors.js';
import { isObject, type JsonObject, parseJsonObject } from '../../domain/json.js';
import type { HookHost, UserFolders } from '../host.js';
import { listHookHosts } from '../hosts.js';
import { firstText, parseToolAction, type ToolAction } from './tools.js';

export const STEPS = ['guard', 'nudge', 'start', 'prompt', 'stop'] as const;

export type AgentStep = (typeof STEPS)[number];

/**
 * `subagent` and `failure` do the work of a step at a different event. They have their own names so
 * that a teammate's earlier release ignores them instead of answering them as that step.
 */
export const HOOK_NAMES = [...STEPS, 'subagent', 'failure'] as const;

export type HookName = (typeof HOOK_NAMES)[number];

const EQUIVALENT_STEP: Partial<Record<HookName, AgentStep>> = {
  subagent: 'start',
  failure: 'nudge',
};

/** One hook call, in the same terms for every host. */
export interface Call {
  host: HookHost;
  /** Null for an event that this hook should not answer. */
  step: HookName | null;
  session: string | undefined;
  /** Set inside a subagent, which has a context of its own. */
  subagent: string | undefined;
  /** The host's name for the kind of subagent, or else ''. */
  subagentType: string;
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
  installed: HookHost,
  env: UserFolders['env'] = {},
): Call {
  const sent = parsePayload(text);
  const protocols = listHookHosts().map(({ protocol }) => protocol);
  const payload = protocols.reduce((fields, { translate }) => translate(fields), sent);
  const event = firstText(payload, 'hook_event_name')?.toLowerCase() ?? '';
  const isOwnEvent = installed.hooks?.extras[name]?.event.toLowerCase() === event;
  const eventStep = isOwnEvent ? name : findStepForEvent(event);
  let step: HookName | null = null;
  if (eventStep === undefined) step = name;
  else if (eventStep && [eventStep, EQUIVALENT_STEP[eventStep]].includes(name)) step = eventStep;
  const input = payload.tool_input;
  return {
    host: identifyHost(sent, event, installed, env),
    step,
    session: firstText(payload, 'session_id'),
    subagent: firstText(payload, 'agent_id'),
    subagentType: firstText(payload, 'agent_type') ?? '',
    task: step === 'subagent' && isObject(input) && firstText(input, 'prompt') ? input : undefined,
    id: firstText(payload, 'tool_use_id'),
    sentAt: Date.parse(firstText(payload, 'timestamp') ?? ''),
    cwd: firstText(payload, 'cwd'),
    transcript: firstText(payload, 'transcript_path'),
    action: step ? parseToolAction(payload, protocols) : null,
    prompt: firstText(payload, 'prompt') ?? '',
    source: firstText(payload, 'source') ?? 'startup',
    summary: firstText(payload, 'last_assistant_message') ?? '',
    mayContinue: event !== 'sessionend' && !payload.stop_hook_active,
    wasSentBack: payload.stop_hook_active === true,
  };
}

function parsePayload(text: string): JsonObject {
  // On Windows, Cursor starts with a byte order mark, which counts as white space here.
  const payload = parseJsonObject(text.trimStart());
  if (payload) return payload;
  throw new UserError('bad-input', "The hook's input is not a JSON object.", {
    hint: 'An agent host passes its event on stdin. `git decide doctor` checks the set-up.',
  });
}

/** Returns undefined for an event that no host is known to send. */
function findStepForEvent(event: string): HookName | null | undefined {
  for (const { hooks, protocol } of listHookHosts()) {
    if (Object.hasOwn(protocol.events, event)) return protocol.events[event];
    const step = STEPS.find((name) => hooks?.events[name].toLowerCase() === event);
    if (step) return step;
  }
  return undefined;
}

function identifyHost(
  payload: JsonObject,
  event: string,
  installed: HookHost,
  env: UserFolders['env'],
): HookHost {
  return (
    listHookHosts().find(({ protocol }) => protocol.isUnmistakable(payload, event)) ??
    listHookHosts().find(({ protocol }) =>
      protocol.borrowedHooks[installed.name]?.(payload, env),
    ) ??
    installed
  );
}
