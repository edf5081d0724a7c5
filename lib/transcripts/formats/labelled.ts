import { parseSpeaker } from '../message.js';
import { ChatFences } from './chat-fences.js';
import type { LineReader, SpokenLine, TextFormat } from './format.js';

// These match `user: …`, `**User:** …`, `[10:02] user: …`, `10:02 user: …`, `[user] …` and `## 👤
// User`.
const LABELS = [
  /^(?:\[[\d :./TZ+-]{4,32}\] ?|\d[\d :./TZ+-]{4,32} )?[#*_ ]{0,6}([a-z][a-z_ ]{1,18}?)(?: \([^()]{1,40}\))?(?: said)?[*_]{0,2}:[*_]{0,2}(?: |$)/i,
  /^([Uu]ser|USER|[Aa]ssistant|ASSISTANT):(?=[A-Z])/,
  /^\[([a-z_ ]{2,20})\]:?(?: |$)/i,
  /^(?:#{1,4} |\*\*)(?:[^ -~]{1,8} )?([a-z_ ]{2,20}?)(?: \([^()]{1,60}\))?(?:\*\*)? ?$/i,
];
const NAME_LABEL = /^[A-Z][\w.-]{1,20}(?: [A-Z][\w.-]{1,20})?: /;

/**
 * Plain text in which each turn opens with its speaker. Text before the first label is the
 * person's.
 */
export const labelledText: TextFormat = {
  recognises: (line) => parseRoleLabel(line) !== null,
  preamble: 'user',
  open,
};

function open(): LineReader {
  const fences = new ChatFences();
  /** The person's label, such as `Alice: `, if the text opens with a name in place of a role. */
  let person: string | null | undefined;
  let speaker: SpokenLine['starts'] = 'user';
  return (line, ahead) => {
    if (person === undefined) person = NAME_LABEL.exec(line)?.[0] ?? null;
    const label =
      parseRoleLabel(line) ?? (speaker === 'user' ? null : parseNameLabel(person, line));
    const spoken = label && !fences.encloses(line, ahead) ? label : { text: line };
    speaker = spoken.starts ?? speaker;
    fences.take(spoken.text ?? '');
    return spoken;
  };
}

function parseRoleLabel(line: string): SpokenLine | null {
  for (const label of LABELS) {
    const [whole = '', name] = label.exec(line) ?? [];
    // "Summary" and "Thought" are not labels here, since people write them as headings.
    const starts = name && !/^(?:summary|thought)$/i.test(name) && parseSpeaker(name);
    if (starts) return { starts, text: line.slice(whole.length) };
  }
  return null;
}

function parseNameLabel(person: string | null, line: string): SpokenLine | null {
  if (!person || !line.startsWith(person)) return null;
  return { starts: 'user', text: line.slice(person.length) };
}
