import { createLocator, type Locate } from './locate.js';

export interface Replacement {
  from: string;
  to: string;
  all: boolean;
}

/** One hunk of a patch. Unchanged lines are in both `from` and `to`. */
export interface Chunk {
  /** Lines to find, in order, before looking for the hunk itself. */
  anchors: string[];
  from: string[];
  to: string[];
  atEnd: boolean;
}

/** What a tool is about to do to one file. `path` is as the host gave it. */
export type FileEdit = { path: string } & (
  | { kind: 'write' | 'append'; content: string }
  /** New lines mixed with old lines and elisions, which the host's own model will merge in. */
  | { kind: 'sketch'; content: string }
  | { kind: 'replace'; replacements: Replacement[] }
  | { kind: 'patch'; chunks: Chunk[]; moveTo?: string | undefined }
  | { kind: 'cell'; cell: string | undefined; content: string; isCode: boolean }
  | { kind: 'delete' }
);

/**
 * Returns the text after `edit`, with LF endings, or null for a deleted file. Some hosts repair an
 * edit that does not fit, so the new lines of such an edit are added at the end, where the rules
 * still see them.
 */
export function applyEdit(edit: FileEdit, before: string | null): string | null {
  const text = before ?? '';
  switch (edit.kind) {
    case 'delete':
      return null;
    case 'write':
    case 'cell':
      return normaliseText(edit.content);
    case 'append':
      return text + normaliseText(edit.content);
    case 'sketch':
      return appendNewLines(text, text.split('\n'), normaliseText(edit.content).split('\n'));
    case 'replace':
      return edit.replacements.reduce(applyReplacement, text);
    case 'patch':
      return applyChunks(text, edit.chunks);
  }
}

/** Returns the text before `edit`, or null if it cannot be worked out from the text after. */
export function undoEdit(edit: FileEdit, after: string): string | null {
  if (edit.kind === 'patch') {
    const chunks = edit.chunks.map((chunk) => ({ ...chunk, from: chunk.to, to: chunk.from }));
    const fits = chunks.every(({ from }) => from.length > 0 && after.includes(from.join('\n')));
    return fits ? applyChunks(after, chunks) : null;
  }
  if (edit.kind !== 'replace') return null;
  let text = after;
  for (const { from, to, all } of edit.replacements.toReversed()) {
    const occurrences = to === '' ? 0 : text.split(normaliseText(to)).length - 1;
    if (occurrences === 0 || (occurrences > 1 && !all)) return null;
    text = applyReplacement(text, { from: to, to: from, all });
  }
  return text;
}

function applyReplacement(text: string, replacement: Replacement): string {
  const from = normaliseText(replacement.from);
  const to = normaliseText(replacement.to);
  if (from === '') return text + to;
  const index = text.indexOf(from);
  if (index >= 0 && replacement.all) return text.split(from).join(to);
  if (index >= 0) return text.slice(0, index) + to + text.slice(index + from.length);
  const splitLines = (block: string): string[] => block.trimEnd().split('\n');
  return applyChunks(text, [
    { anchors: [], from: splitLines(from), to: splitLines(to), atEnd: false },
  ]);
}

function applyChunks(text: string, chunks: Chunk[]): string {
  const lines = text === '' ? [] : text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  const locate = createLocator(lines);
  const parts: string[][] = [];
  const unmatched: Chunk[] = [];
  let consumed = 0;
  for (const chunk of chunks) {
    const start = locateChunk(chunk, locate, consumed, lines.length);
    if (start < 0) unmatched.push(chunk);
    else {
      parts.push(lines.slice(consumed, start), chunk.to);
      consumed = start + chunk.from.length;
    }
  }
  const result = [...parts, lines.slice(consumed)]
    .flat()
    .map((line) => `${line}\n`)
    .join('');
  return appendNewLines(
    result,
    unmatched.flatMap(({ from }) => from),
    unmatched.flatMap(({ to }) => to),
  );
}

function locateChunk(
  { anchors, from, atEnd }: Chunk,
  locate: Locate,
  consumed: number,
  end: number,
): number {
  if (from.length === 0) return -1;
  const start = anchors.reduce((line, anchor) => Math.max(line, locate([anchor], line)), consumed);
  const last = atEnd ? locate(from, Math.max(start, end - from.length)) : -1;
  return last >= 0 ? last : locate(from, start);
}

function appendNewLines(text: string, old: string[], lines: string[]): string {
  const known = new Set(old.map((line) => line.trim()));
  const added = lines.filter((line) => !known.has(line.trim()));
  const gap = text === '' || text.endsWith('\n') ? '' : '\n';
  return added.length > 0 ? `${text}${gap}${added.join('\n')}\n` : text;
}

function normaliseText(text: string): string {
  const bare = text.startsWith('\ufeff') ? text.slice(1) : text;
  return bare.replaceAll('\r\n', '\n');
}
