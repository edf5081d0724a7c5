import type { LinesAhead, SpokenLine, TextFormat } from './format.js';

const PROMPT = /^[>❯]\s/;
const BULLET = /^[⏺●]\s/m;
const BANNER = /^[\s╭─│✻▐▛█▜▌]+(?:Welcome to Claude Code|Claude Code v\d)/;
const RESULT = /^\s{0,6}⎿/;
// Matches reasoning, timings, tips, frames, and shell commands that the person ran.
const STATUS = /^(?:[∴✻✽✶✳✢※›]\s|! \S|[╭─═])/;
const TOOL_CALL = /^(?:[A-Z]\w*(?: [A-Z]\w*)?\(|.{1,80} \(MCP\))/;
const COLLAPSED = /\(ctrl\+\w to expand\)$/;

/** The format of Claude Code's `/export`: the screen, with a mark in the margin at each turn. */
export const claudeExport: TextFormat = {
  recognises: (line, head) =>
    line.startsWith('⏺ ') || BANNER.test(line) || (PROMPT.test(line) && BULLET.test(head)),
  preamble: 'machinery',
  open: () => readLine,
};

function readLine(padded: string, ahead: LinesAhead): SpokenLine {
  const line = padded.trimEnd();
  const text = line.slice(2);
  if (PROMPT.test(line)) return { starts: /^\/[\w:-]+$/.test(text) ? 'machinery' : 'user', text };
  if (BULLET.test(line)) {
    const isTool = TOOL_CALL.test(text) || COLLAPSED.test(text) || RESULT.test(ahead(1)[0] ?? '');
    return { starts: isTool ? 'machinery' : 'assistant', text };
  }
  if (RESULT.test(line) || STATUS.test(line)) return { starts: 'machinery' };
  return COLLAPSED.test(line) ? {} : { text: line.replace(/^ {1,2}/, '') };
}
