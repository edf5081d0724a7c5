import type { JsonObject } from '../../domain/json.js';
import type { HookHost } from '../host.js';
import type { AgentStep, HookName } from './call.js';

/**
 * A hook's answer. A hook never approves a tool call, because the host would then skip asking the
 * person.
 */
export interface HookAnswer {
  verdict?: { kind: 'deny' | 'ask'; reason: string } | undefined;
  /** Text for the model. */
  context?: string | undefined;
  /** Text for the model, which then continues the turn. */
  followUp?: string | undefined;
  /** Text for the person. */
  warning?: string | undefined;
  /** The arguments that start a subagent, for a host that can pass context only through them. */
  task?: JsonObject | undefined;
}

/**
 * Codex truncates a text at about 2,500 tokens, and Claude Code moves a text of over 10,000
 * characters to a file.
 */
const MAX_TEXT_LENGTH = 8000;

export function canPassContext({ protocol }: HookHost, step: AgentStep): boolean {
  return !protocol.stepsWithoutContext.includes(step);
}

/** Returns the text that the hook prints. */
export function replyText({ protocol }: HookHost, step: HookName, answer: HookAnswer): string {
  const { verdict, context, followUp, warning, task } = answer;
  const truncated = {
    verdict: verdict && { ...verdict, reason: truncate(verdict.reason) },
    context: context && truncate(context),
    followUp: followUp && truncate(followUp),
    warning: warning && truncate(warning),
    task,
  };
  const text = JSON.stringify(protocol.reply(truncated, step));
  return text === '{}' && !protocol.needsReply ? '' : `${text}\n`;
}

/** Turns `ask` into `deny`, because a host that cannot ask would let the edit run. */
export function denyInsteadOfAsking(answer: HookAnswer): HookAnswer {
  if (answer.verdict?.kind !== 'ask') return answer;
  const reason = `This needs a person's consent, and this host cannot ask for it.\n${answer.verdict.reason}`;
  return { verdict: { kind: 'deny', reason }, warning: answer.warning };
}

function truncate(text: string): string {
  if (text.length <= MAX_TEXT_LENGTH) return text;
  return `${text.slice(0, Math.max(text.lastIndexOf('\n', MAX_TEXT_LENGTH), MAX_TEXT_LENGTH / 2))}\n…`;
}
