// The formats that most hosts have copied from Claude Code.
import type { JsonObject } from '../domain/json.js';
import type { ServerFormat } from './host.js';
import type { HookName } from './protocol/call.js';
import type { HookAnswer } from './protocol/reply.js';

export const USUAL_SERVER: ServerFormat = {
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

export function buildUsualReply({ followUp, ...answer }: HookAnswer, step: HookName): JsonObject {
  return { ...buildBlockDecision(followUp), ...buildNestedReply(answer, step) };
}

export function buildNestedReply(answer: HookAnswer, step: HookName): JsonObject {
  return {
    ...buildHookSpecificOutput(USUAL_EVENTS[step], buildFlatReply(answer)),
    systemMessage: answer.warning,
  };
}

export function buildFlatReply({ verdict, context, followUp }: HookAnswer): JsonObject {
  return {
    permissionDecision: verdict?.kind,
    permissionDecisionReason: verdict?.reason,
    additionalContext: context,
    ...buildBlockDecision(followUp),
  };
}

export function buildHookSpecificOutput(hookEventName: string, fields: JsonObject): JsonObject {
  const isEmpty = Object.values(fields).every((value) => value === undefined);
  return isEmpty ? {} : { hookSpecificOutput: { hookEventName, ...fields } };
}

function buildBlockDecision(reason: string | undefined): JsonObject {
  return reason ? { decision: 'block', reason } : {};
}
