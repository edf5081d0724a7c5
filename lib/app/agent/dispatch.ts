import path from 'node:path';
import { findHookHost } from '../../agents/hosts.js';
import { type Call, HOOK_NAMES, type HookName, readCall } from '../../agents/protocol/call.js';
import { type HookAnswer, replyText } from '../../agents/protocol/reply.js';
import { toFailure } from '../../domain/errors.js';
import { IN_MODEL_COMMAND } from '../../domain/settings.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { toOneLine } from '../../prose/text.js';
import type { LoadCommands } from '../../system/command-line.js';
import { guardHook } from './guard.js';

export interface AgentHookInput {
  step: HookName;
  /** The host that the hook was installed for. */
  host: string | undefined;
  payload: string;
  commands: LoadCommands;
}

export interface AgentReply {
  /** In the form of the host that called. */
  reply: string;
  /** What went wrong, if anything did. The reply also holds the warning if the host can show it. */
  warning: string | undefined;
}

type Hook = (workspace: Workspace, call: Call, commands: LoadCommands) => Promise<HookAnswer>;

// The guard runs before every edit, so it is the only hook that is imported statically.
const HOOKS: Record<HookName, () => Promise<Hook>> = {
  guard: async () => guardHook,
  nudge: async () => {
    const { afterToolHook } = await import('./after-tool.js');
    return afterToolHook;
  },
  start: async () => {
    const { startHook } = await import('./start.js');
    return startHook;
  },
  prompt: async () => {
    const { promptHook } = await import('./prompt.js');
    return promptHook;
  },
  stop: async () => {
    const { stopHook } = await import('./stop.js');
    return stopHook;
  },
  subagent: async () => {
    const { subagentHook } = await import('./start.js');
    return subagentHook;
  },
  failure: () => HOOKS.nudge(),
};

export function isAgentHook(name: string): name is HookName {
  return HOOK_NAMES.some((step) => step === name);
}

/** Never throws: a hook that cannot do its job warns, and the agent goes on. */
export async function answerAgentHook(
  workspace: Workspace,
  input: AgentHookInput,
): Promise<AgentReply> {
  const { payload, commands } = input;
  let { step } = input;
  let host = findHookHost(input.host);
  let answer: HookAnswer = {};
  try {
    const call = readCall(payload, step, host, workspace.env);
    const cwd = path.resolve(workspace.cwd, call.cwd ?? '');
    host = call.host;
    step = call.step ?? step;
    // An agent that `study` started gets a single prompt, which its stop hook would otherwise
    // submit as a transcript.
    const isMuted = step !== 'guard' && Boolean(workspace.env[IN_MODEL_COMMAND]);
    if (call.step && !isMuted) {
      const hook = await HOOKS[step]();
      answer = await hook({ ...workspace, cwd }, call, commands);
    }
  } catch (error) {
    const { message, hint } = toFailure(error);
    const outcome = step === 'guard' ? 'this was not checked' : `the ${step} hook did not finish`;
    notify(workspace, { message: `${outcome}. ${message}`, hint });
  }
  const lines = workspace.notices.map(({ message, hint = '' }) =>
    toOneLine(`git decide: ${message} ${hint}`),
  );
  const warning = lines.join('\n') || undefined;
  return { reply: replyText(host, step, { ...answer, warning }), warning };
}
