/**
 * Something that a person or an agent said. Tool calls, tool output and reasoning are not messages.
 */
export interface Message {
  role: 'user' | 'assistant';
  text: string;
  /** The line on which the message starts in the submitted file. */
  line: number;
}

/** A plain-text turn that grows past this length continues in another message. */
export const PART_LENGTH = 64 * 1024;

/** `machinery` is whatever else a transcript holds: tools, reasoning, the host. */
export type Speaker = Message['role'] | 'machinery';

const PEOPLE = /^(?:user|human|customer|person|me|you|user[_.]?(?:message|input)|prompt)$/;
const AGENTS =
  /^(?:assistant|ai|agent|model|bot|claude(?: code)?|codex|gemini|(?:github )?copilot|cursor|chatgpt|gpt|(?:agent|assistant|ai)[_.]?(?:message|response))$/;
const MACHINERY =
  /^(?:system|developer|tool|function|reasoning|thinking|thought|observation|summary)(?:[ _-]?(?:call|use|result|output|response|prompt|message))?$/;

/** Returns null for a name that no transcript format gives to a speaker. */
export function parseSpeaker(name: string): Speaker | null {
  if (name === 'user' || name === 'assistant') return name;
  const lowerCase = name.toLowerCase();
  if (PEOPLE.test(lowerCase)) return 'user';
  if (AGENTS.test(lowerCase)) return 'assistant';
  return MACHINERY.test(lowerCase) ? 'machinery' : null;
}
