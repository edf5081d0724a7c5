import { parseDocument } from 'yaml';
import { isObject, type JsonObject } from '../domain/json.js';
import { LIMITS, overLimitError, requireShallow, requireSize } from '../domain/limits.js';

export interface FrontMatter {
  data: JsonObject;
  /** The document after the front matter. */
  body: string;
  /** True if the front matter is not valid YAML, and was read a line at a time. */
  broken: boolean;
}

const PLAIN_LINE = /^[\w-]+: +(?:\w[\w ./,()-]*|"[^"\\]*")$/;

/** Splits off YAML front matter, or the flat TOML that Hugo puts between `+++` lines. */
export function splitFrontMatter(text: string): FrontMatter {
  const opening = /^\s{0,20}(---|\+\+\+)[ \t]*\n/.exec(text);
  const rest = text.slice(opening?.[0].length);
  const closing = opening && /^(?:---|\+\+\+|\.\.\.)[ \t]*$/m.exec(rest);
  if (!closing) return { data: {}, body: text, broken: false };
  const source = rest.slice(0, closing.index);
  const body = rest.slice(closing.index + closing[0].length);
  const lines = source.split('\n').filter((line) => line !== '' && !line.startsWith('#'));
  // Flat front matter skips the YAML parser, which costs more than all the rest of reading a short
  // record.
  const isFlat = opening[1] === '+++' || lines.every((line) => PLAIN_LINE.test(line));
  const data = isFlat ? parsePairs(lines) : readYaml(source);
  const pairs = data ?? parsePairs(lines);
  if (!data && Object.keys(pairs).length === 0) return { data: {}, body: text, broken: false };
  return { data: pairs, body, broken: data === null };
}

/** Every scalar stays a string, so that `id: 012` and `date: 2020-01-02` are read as written. */
export function readYaml(source: string): JsonObject | null {
  requireSize('The front matter', source, 4 * LIMITS.fieldBytes);
  const document = parseDocument(source, {
    schema: 'failsafe',
    uniqueKeys: false,
    logLevel: 'silent',
    prettyErrors: false,
  });
  if (document.errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION')) {
    throw overLimitError(
      'The nesting of the front matter',
      `${LIMITS.nesting} levels`,
      'Flatten it.',
    );
  }
  const data = document.errors.length > 0 ? null : toPlainValue(document);
  requireShallow('the front matter', data);
  return isObject(data) ? data : null;
}

function toPlainValue(document: ReturnType<typeof parseDocument>): unknown {
  try {
    return document.toJS();
  } catch {
    // This throws for an alias that names no anchor, or for too many aliases.
    return null;
  }
}

function parsePairs(lines: string[]): JsonObject {
  const pairs = lines.flatMap((line) => {
    const [, key, value = ''] = /^([\w-]+) ?[:=](.*)$/.exec(line) ?? [];
    return key ? [[key, value.trim().replace(/^(["'])(.*)\1$/, '$2')]] : [];
  });
  return Object.fromEntries(pairs);
}
