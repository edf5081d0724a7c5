// A CI job is written between two comments. The closing comment holds a checksum, which shows
// whether anyone has edited the job.
import { checksumOfText } from '../../system/checked-file.js';
import { detectLineEnding, withoutParagraph, withParagraph } from '../formats/lines.js';

const OPENING = '# Written by `git decide init --ci`, which leaves it alone once it is edited.';
const CLOSING = '# End of the git-decide job';
const BLOCK = new RegExp(`${OPENING}\\r?\\n(.*?)\\r?\\n${CLOSING} \\((\\w+)\\)`, 's');

export interface JobBlock {
  lines: string[];
  start: number;
  end: number;
  isEdited: boolean;
}

export function findJobBlock(text: string): JobBlock | null {
  const found = BLOCK.exec(text);
  if (!found) return null;
  const [whole, body = '', sum] = found;
  const lines = body.split(/\r?\n/);
  const end = found.index + whole.length;
  // An indented line after the block still belongs to the job.
  const continuesAfterBlock = /^(?:\s*#.*(?!.))*\s*\n[ \t]+[^\s#]/.test(text.slice(end));
  return {
    lines,
    start: found.index,
    end,
    isEdited: continuesAfterBlock || sum !== checksumLines(lines),
  };
}

export function withJobBlock(text: string | null, job: string[]): string {
  const lines = [OPENING, ...job, `${CLOSING} (${checksumLines(job)})`];
  const old = text === null ? null : findJobBlock(text);
  if (text === null || old === null) return withParagraph(text, lines);
  return text.slice(0, old.start) + lines.join(detectLineEnding(text)) + text.slice(old.end);
}

/** Returns null if no text is left. */
export function withoutJobBlock(text: string, { start, end }: JobBlock): string | null {
  return withoutParagraph(text, start, end);
}

function checksumLines(lines: string[]): string {
  return checksumOfText(lines.join('\n'));
}
