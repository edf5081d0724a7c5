import { isObject, type JsonObject } from '../../domain/json.js';
import type { Message } from '../message.js';
import { JsonSplitter, type RawRecord } from './json-splitter.js';
import { type Spoken, sessionIn, spokenIn } from './record.js';

// A rollout with events shows one in its first turn. One that has none by now never will.
const ECHOES_HELD = 16;

/** Reads JSONL, arrays and wrapper objects. */
export class JsonReader {
  session: string | null = null;
  private readonly splitter = new JsonSplitter();
  private unparsed = 0;
  private followed: Spoken['copy'];
  private echoes: Message[] = [];

  get skipped(): number {
    return this.splitter.skipped + this.unparsed;
  }

  get clipped(): number {
    return this.splitter.clipped;
  }

  push(piece: string): Message[] {
    return this.splitter.push(piece).flatMap((record) => this.read(record));
  }

  end(): Message[] {
    this.splitter.end();
    return this.followed ? [] : this.echoes;
  }

  private read({ json, line }: RawRecord): Message[] {
    const record = this.parse(json);
    this.session ??= sessionIn(record);
    const spoken = spokenIn(record);
    if (!spoken?.text) return [];
    const message = { role: spoken.role, text: spoken.text, line };
    return spoken.copy ? this.once(message, spoken.copy) : [message];
  }

  private parse(json: string): JsonObject {
    try {
      const value: unknown = JSON.parse(json);
      return isObject(value) ? value : {};
    } catch {
      this.unparsed++;
      return {};
    }
  }

  private once(message: Message, copy: Spoken['copy']): Message[] {
    if (copy === 'event') this.followed ??= copy;
    if (this.followed) return copy === this.followed ? [message] : [];
    if (this.echoes.push(message) < ECHOES_HELD) return [];
    this.followed = copy;
    return this.echoes;
  }
}
