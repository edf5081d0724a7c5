/** Something that a person or an agent said. Tool calls, their output and reasoning are not. */
export interface Message {
  role: 'user' | 'assistant';
  text: string;
  /** Where it starts in the file that was submitted. */
  line: number;
}

const PEOPLE = /^(?:user|human|customer|person|me|you|user[_.]?(?:message|input)|prompt)$/;
const AGENTS =
  /^(?:assistant|ai|agent|model|bot|claude|codex|gemini|copilot|cursor|chatgpt|gpt|(?:agent|assistant|ai)[_.]?(?:message|response))$/;
const MACHINERY =
  /^(?:system|developer|tool|function|reasoning|thinking|thought|observation|summary)(?:[ _-]?(?:call|use|result|output|response|prompt|message))?$/;

/** Null for a name that no transcript format gives to a speaker. */
export function roleNamed(name: string): Message['role'] | 'machinery' | null {
  if (name === 'user' || name === 'assistant') return name;
  const plain = name.toLowerCase();
  if (PEOPLE.test(plain)) return 'user';
  if (AGENTS.test(plain)) return 'assistant';
  return MACHINERY.test(plain) ? 'machinery' : null;
}
