import type { Chunk, FileEdit } from './edit.js';

const SECTION = /^\*\*\* (Add|Update|Delete) File: */m;

/** Returns the edits in an `apply_patch` envelope. Lines with no meaning in it are skipped. */
export function readPatch(text: string): FileEdit[] {
  const [, ...parts] = text.replaceAll('\r\n', '\n').split(SECTION);
  const edits: FileEdit[] = [];
  for (let index = 0; index < parts.length; index += 2) {
    const [body = ''] = (parts[index + 1] ?? '').split('\n*** End Patch');
    const [name = '', ...lines] = body.split('\n');
    if (name.trim() !== '') edits.push(toFileEdit(parts[index], name.trim(), lines));
  }
  return edits;
}

/** Returns the edits in a unified diff, as `git apply` and `patch -p1` read it. */
export function readDiff(text: string): FileEdit[] {
  const [, ...parts] = text.replaceAll('\r\n', '\n').split(/^--- (.+)\n\+\+\+ (.+)\n/m);
  const edits: FileEdit[] = [];
  for (let index = 0; index < parts.length; index += 3) {
    const [from = null, to = null] = parts.slice(index, index + 2).map(parseDiffPath);
    const [hunks = ''] = (parts[index + 2] ?? '').split('\ndiff ');
    const lines = hunks.split('\n').map((line) => (line.startsWith('@@') ? '@@' : line));
    if (from === null && to !== null) edits.push(toFileEdit('Add', to, lines));
    else if (from !== null && to === null) edits.push(toFileEdit('Delete', from, lines));
    else if (to !== null) edits.push(toFileEdit('Update', to, lines));
  }
  return edits;
}

function parseDiffPath(header: string): string | null {
  const [name = ''] = header.split('\t');
  return name === '/dev/null' ? null : name.replace(/^[ab]\//, '');
}

function toFileEdit(verb: string | undefined, path: string, lines: string[]): FileEdit {
  if (verb === 'Delete') return { path, kind: 'delete' };
  if (verb === 'Add') {
    const added = lines.filter((line) => line.startsWith('+'));
    return { path, kind: 'write', content: added.map((line) => `${line.slice(1)}\n`).join('') };
  }
  const moveTo = /^\*\*\* Move to:(.+)/.exec(lines[0] ?? '')?.[1]?.trim();
  return { path, kind: 'patch', chunks: parseChunks(lines), moveTo };
}

function parseChunks(lines: string[]): Chunk[] {
  const createChunk = (): Chunk => ({ anchors: [], from: [], to: [], atEnd: false });
  const hasLines = ({ from, to }: Chunk): boolean => from.length + to.length > 0;
  const chunks = [createChunk()];
  for (const line of lines.slice(0, lines.findLastIndex(Boolean) + 1)) {
    if (line.startsWith('@@') && hasLines(chunks.at(-1) as Chunk)) chunks.push(createChunk());
    addLineToChunk(chunks.at(-1) as Chunk, line);
  }
  return chunks.filter(hasLines);
}

function addLineToChunk(chunk: Chunk, line: string): void {
  const mark = line.charAt(0) || ' ';
  if (line.startsWith('@@ ')) chunk.anchors.push(line.slice(3));
  if (line.startsWith('*** End of File')) chunk.atEnd = true;
  if (mark === ' ' || mark === '-') chunk.from.push(line.slice(1));
  if (mark === ' ' || mark === '+') chunk.to.push(line.slice(1));
}
