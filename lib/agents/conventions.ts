// The formats that most hosts have copied from Claude Code.
import type { JsonObject } from '../domain/json.js';
import type { ServerForm } from './host.js';
import type { HookName } from './protocol/call.js';
import type { HookAnswer } from './protocol/reply.js';

export const USUAL_SERVER: ServerForm = {
  format: 'json',
  place: (name) => ['mcpServers', name],
  entry: ([command, ...args]) => ({ command, args }),
  needsAbsolutePaths: false,
};

export const USUAL_EVENTS: Record<HookName, string> = {
  guard: 'PreToolUse',
  nudge: 'PostToolUse',
  start: 'SessionStart',
  prompt: 'UserPromptSubmit',
  stop: 'Stop',
  subagent: 'SubagentStart',
  failure: 'PostToolUseFailure',
};

/** The plugin `git-decide`, from the marketplace of that name. */
export const PLUGIN_ID = 'git-decide@git-decide';

export function usualReply({ followUp, ...answer }: HookAnswer, step: HookName): JsonObject {
  return { ...blocking(followUp), ...nestedReply(answer, step) };
}

export function nestedReply(answer: HookAnswer, step: HookName): JsonObject {
  return { ...hookSpecific(USUAL_EVENTS[step], flatReply(answer)), systemMessage: answer.warning };
}

export function flatReply({ verdict, context, followUp }: HookAnswer): JsonObject {
  return {
    permissionDecision: verdict?.kind,
    permissionDecisionReason: verdict?.reason,
    additionalContext: context,
    ...blocking(followUp),
  };
}

export function hookSpecific(hookEventName: string, fields: JsonObject): JsonObject {
  const isEmpty = Object.values(fields).every((value) => value === undefined);
  return isEmpty ? {} : { hookSpecificOutput: { hookEventName, ...fields } };
}

function blocking(reason: string | undefined): JsonObject {
  return reason ? { decision: 'block', reason } : {};
}
