import { patch } from '@decimalturn/toml-patch';
import { parse, stringify } from 'smol-toml';
import { getErrorMessage } from '../../domain/errors.js';
import { canonicalJson, isObject, type JsonObject } from '../../domain/json.js';
import { requireShallow } from '../../domain/limits.js';
import { withoutParagraph, withParagraph } from './lines.js';
import { cannotEditError } from './unreadable.js';

type Path = readonly string[];

/** A TOML file, edited one second-level table at a time, keeping comments. */
export class TomlFile {
  constructor(
    private readonly name: string,
    private current: string | null,
  ) {}

  get text(): string | null {
    return this.current;
  }

  get([section = '', key = '']: Path): unknown {
    return this.getSection(this.readData(), section)[key];
  }

  set([section = '', key = '']: Path, value: unknown): void {
    const data = this.readData();
    const table = stringify({ [section]: { [key]: value } })
      .trim()
      .split('\n');
    const wanted = { ...data, [section]: { ...this.getSection(data, section), [key]: value } };
    this.rewrite(wanted, section, withParagraph(this.current, table));
  }

  remove([section = '', key = '']: Path): void {
    const data = this.readData();
    const { [key]: found, ...others } = this.getSection(data, section);
    if (found === undefined) return;
    const edited = withoutTable(this.current ?? '', stringify({ [section]: { [key]: {} } }).trim());
    this.rewrite({ ...data, [section]: others }, section, edited);
  }

  // A plain text edit is tried first, since it keeps the usual `[section.key]` style. It cannot
  // change an inline table, which toml-patch can. Either result is parsed and checked before use.
  private rewrite(wanted: JsonObject, section: string, plainEdit: string | null): void {
    for (const edit of [() => plainEdit, () => patch(this.current ?? '', wanted)]) {
      try {
        const text = edit();
        if (canonicalJson({ [section]: {}, ...parseToml(text) }) !== canonicalJson(wanted))
          continue;
        this.current = text;
        return;
      } catch {
        // This edit produced invalid TOML, so it is not used.
      }
    }
    throw cannotEditError(
      this.name,
      `"${section}" is written in a form that cannot be edited safely`,
    );
  }

  private readData(): JsonObject {
    try {
      const data = parseToml(this.current);
      requireShallow(this.name, data);
      return data;
    } catch (error) {
      throw cannotEditError(this.name, getErrorMessage(error).split('\n')[0] ?? '');
    }
  }

  private getSection(data: JsonObject, name: string): JsonObject {
    const section = data[name] ?? {};
    if (!isObject(section)) throw cannotEditError(this.name, `"${name}" is not a table`);
    return section;
  }
}

function parseToml(text: string | null): JsonObject {
  return parse((text ?? '').replace(/^\ufeff/, ''));
}

/** Drops the header and its values, but not the comments that lead into the next table. */
function withoutTable(text: string, header: string): string | null {
  const start = text.indexOf(header);
  if (start < 0) return text;
  const [first = '', ...rest] = text.slice(start).split('\n');
  const next = rest.findIndex(
    (line) => line.startsWith('[') && !line.startsWith(`${header.slice(0, -1)}.`),
  );
  const body = next < 0 ? rest : rest.slice(0, next);
  const values = body.slice(0, body.findLastIndex((line) => /^\s*[^\s#]/.test(line)) + 1);
  return withoutParagraph(text, start, start + [first, ...values].join('\n').length);
}
