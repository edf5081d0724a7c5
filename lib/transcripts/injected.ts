// Removes text that appears under a person's name, but that a host or git-decide put there.
// Transcripts, saved requests and the check of a quote all use this module. If a record itself says
// who wrote it, the reader of its format handles that.

// Elements that hosts wrap their additions in.
const KNOWN_ELEMENT =
  /^(?:git-decide|system[-_](?:reminder|notification)|(?:local-)?command-[a-z]+|bash-(?:input|stdout|stderr)|ide_[a-z_]+|(?:task|subagent)[-_]notification|teammate-message|user-prompt-submit-hook|hook_(?:prompt|context)|session_context|current_datetime|environment_(?:context|details)|user_(?:instructions|info|shell_command)|INSTRUCTIONS|skill|timestamp|turn_aborted|attached_files|additional_data|tool_result|function_results|thinking|think)$/;
// Hosts add more elements with each release, and give them similar names. An element that only
// matches this pattern counts only at the start of a line.
const LIKELY_ELEMENT =
  /[-_](?:context|reminder|notification|instructions|hook|snapshot)$|^hook[-_]/;
const TAG = /<(\/?)([A-Za-z][\w-]{3,40})(?: [^<>]{0,400})?>/g;

// Every text that our hooks print opens in one of these ways. Hosts join the texts of several hooks
// with a line break.
const OUR_OPENING =
  '(?:git decide: |# State Brief for |The team has recorded decisions that bear on )';
const OUR_PARAGRAPH = new RegExp(`^${OUR_OPENING}.*(?:\\r?\\n.+)*`, 'gm');
const WHOLE_MESSAGE = new RegExp(
  `^\\s{0,8}(?:${OUR_OPENING}|# AGENTS\\.md instructions|This session is being continued from|\\[Request interrupted|Caveat: The messages below|Base directory for this skill|The beginning of the above subagent result|Stop hook feedback|System: (?:Please continue|Potential loop))`,
);
// Codex's editor extension puts the open files before a request. After a request, Cursor puts the
// text of a command, and Gemini puts the text of a file.
const HOST_PREFIX = /^\s{0,8}# Context from my IDE setup:[\s\S]*\n## My request for Codex:/;
const HOST_SUFFIX = /^--- (?:Cursor Command: |Content from referenced files ---)[\s\S]*/m;

/** Returns the part of a message that its speaker really said. */
export function withoutInjected(text: string): string {
  const own = (text.includes('<') ? withoutElements(text) : text).trimStart();
  if (WHOLE_MESSAGE.test(own)) return '';
  return own.replace(HOST_PREFIX, '').replace(HOST_SUFFIX, '').replace(OUR_PARAGRAPH, '').trim();
}

interface Tag {
  name: string;
  closes: boolean;
  start: number;
  end: number;
}

/**
 * An element's content may mention the element's own tags, as an instruction file can. So an
 * element is taken to end as late as possible.
 */
function withoutElements(text: string): string {
  const tags = findInjectedTags(text);
  const lastClosing = new Map(tags.flatMap((tag) => (tag.closes ? [[tag.name, tag]] : [])));
  const kept: string[] = [];
  let from = 0;
  let depth = 0;
  let element = '';
  for (const tag of tags) {
    const last = lastClosing.get(tag.name);
    if (depth > 0 || tag.closes) {
      if (tag.name !== element) continue;
      depth = tag === last ? 0 : Math.max(depth + (tag.closes ? -1 : 1), 0);
      from = tag.end;
      continue;
    }
    const startsLine = tag.start === from || text[tag.start - 1] === '\n';
    const isClosed = last !== undefined && last.start > tag.start;
    // In any other position, the speaker is only mentioning the tag.
    if (!startsLine && !(isClosed && KNOWN_ELEMENT.test(tag.name))) continue;
    kept.push(text.slice(from, tag.start));
    if (!isClosed) return kept.join('');
    depth = 1;
    element = tag.name;
  }
  return [...kept, text.slice(from)].join('').replace(/<\/?user_query>/g, '');
}

function findInjectedTags(text: string): Tag[] {
  return [...text.matchAll(TAG)].flatMap(({ 0: whole, 1: slash, 2: name = '', index }) =>
    KNOWN_ELEMENT.test(name) || LIKELY_ELEMENT.test(name)
      ? { name, closes: slash === '/', start: index, end: index + whole.length }
      : [],
  );
}
