import { isObject, type JsonObject } from '../../domain/json.js';
import { CannotCheck } from '../unchecked.js';
import type { Import, SourceFile, SourceLanguage } from './language.js';
import { listDoubtfulNames } from './lexer.js';
import { python, readPythonImports } from './python.js';

const MAGIC = /^\s*[%!]/;
const OTHER_LANGUAGE = /^\s*%%(?!time|capture|prun)/;

/** One line of a code cell. */
interface CellLine {
  text: string;
  /** The offset of the line in the notebook's JSON. */
  start: number;
  isPython: boolean;
}

/** Jupyter notebooks. The code cells are read as one Python file. */
export const notebook: SourceLanguage = {
  ...python,
  files: /\.ipynb$/i,
  interpreters: [],
  importSites: null,
  imports: readNotebookImports,
  code: ({ text }) => text,
  omittedInImports: { extension: null, index: null },
};

function readNotebookImports(file: SourceFile): Import[] {
  const lines = listCodeLines(file.text);
  const script = lines
    .map(({ text, isPython }) => (isPython && !MAGIC.test(text) ? text : ''))
    .join('\n');
  const starts = [0, ...Array.from(script.matchAll(/\n/g), ({ index }) => index + 1)];
  const locateInNotebook = (found: Import): Import => ({
    ...found,
    start: lines[starts.findLastIndex((start) => start <= found.start)]?.start ?? 0,
    uses: () => found.uses?.().map(locateInNotebook) ?? [],
  });
  const unread = lines.filter(
    ({ text, isPython }) =>
      !isPython || (MAGIC.test(text) && /\b(?:install|add|import)\b/.test(text)),
  );
  const doubtful = unread.flatMap(({ text, start }) =>
    listDoubtfulNames(text, 0, 'part of the notebook is not Python').map((found) => ({
      ...found,
      start,
    })),
  );
  return [...readPythonImports({ ...file, text: script }).map(locateInNotebook), ...doubtful];
}

function listCodeLines(json: string): CellLine[] {
  const { cells, metadata } = parseNotebook(json);
  const kernel =
    isObject(metadata) && isObject(metadata.kernelspec) && metadata.kernelspec.language;
  const hasPython = typeof kernel !== 'string' || /python/i.test(kernel);
  let offset = 0;
  return cells.filter(isObject).flatMap((cell) => {
    offset = Math.max(json.indexOf('"source"', offset + 1), offset);
    const source = [cell.source]
      .flat()
      .filter((part) => typeof part === 'string')
      .join('');
    if (cell.cell_type !== 'code') return [];
    const isPython = hasPython && !OTHER_LANGUAGE.test(source);
    return source.split('\n').map((text) => {
      // Programs that write notebooks differ in what they escape, so a line is found by its first
      // run of plain characters.
      const plain = /[\w .,=()]{1,80}/.exec(text)?.[0] ?? '';
      const start = Math.max(json.indexOf(plain, offset), offset);
      offset = start + plain.length;
      return { text, start, isPython };
    });
  });
}

function parseNotebook(json: string): JsonObject & { cells: unknown[] } {
  try {
    const parsed = JSON.parse(json);
    if (Array.isArray(parsed.cells)) return parsed;
  } catch {}
  throw new CannotCheck('syntax', 'it is not a notebook in the format of Jupyter 4 or later');
}
