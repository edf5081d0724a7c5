// Encodes and decodes a ruling file, which has text for a reviewer to read and then the events.
import { findWrongField, isFromLaterRelease } from '../../domain/event-schema.js';
import { canonicalJson, isObject } from '../../domain/json.js';
import { requireShallow } from '../../domain/limits.js';
import { decodeEvent } from '../../store/codec.js';
import type { Trust } from '../../store/log.js';
import { sha256 } from '../../system/hash.js';
import type { RulingFileEvents } from './choose-events.js';
import { chooseCaption, escapeInvisible, formatShownText, type HeldEvent } from './shown.js';

export interface RulingFile extends RulingFileEvents<HeldEvent> {
  path: string;
  decision: string;
  /** A hash that is equal for files that hold the same events, whatever their names and layout. */
  key: string;
}

export interface UnsoundFile {
  path: string;
  /** A clause, as in "PATH does not count: ...". */
  fault: string;
  /** True if a later release may be able to read the file. */
  isLater?: boolean;
}

const FORMAT = 1;
const DATA_FENCE = /\n(?:```+|~~~+) ?json[ \t]*\n/g;

/** Returns true for a Markdown file directly in the folder, other than a README or index page. */
export function isRulingPath(path: string, folder: string): boolean {
  const name = path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : '';
  return /^[^/]+\.md$/i.test(name) && !/^(?:readme|_?index)\.md$/i.test(name);
}

/** Parses an event from its stored bytes, given as text. */
export function parseHeldEvent(text: string): HeldEvent {
  return { id: sha256(text), value: JSON.parse(text), text };
}

/** The name is made from the content, so that two branches never write different files under one. */
export function encodeRulingFile(contents: RulingFileEvents<HeldEvent>): {
  name: string;
  text: string;
} {
  const { rulings, context } = contents;
  const [verb, title] = chooseCaption(rulings, context);
  const day = /^\d{4}-\d\d-\d\d/.exec(
    String(rulings.findLast((ruling) => ruling.value.at)?.value.at),
  );
  const words = title
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .match(/[a-z0-9]+/g);
  const slug = words?.join('-').slice(0, 40).replace(/-$/, '');
  const name = [day?.[0], verb, slug, computeFileKey(contents).slice(0, 12)]
    .filter(Boolean)
    .join('-');
  return { name: `${name}.md`, text: formatRulingFile(contents) };
}

function formatRulingFile({ rulings, context }: RulingFileEvents<HeldEvent>): string {
  // An event that is not in canonical JSON is written as a string, since its id is the hash of its
  // exact bytes.
  const formatEvent = ({ value, text }: HeldEvent): string =>
    escapeInvisible(text === `${canonicalJson(value)}\n` ? text.trimEnd() : JSON.stringify(text));
  const formatList = (events: HeldEvent[]): string =>
    `[${events.map((event) => `\n${formatEvent(event)}`)}\n]`;
  const data = `{"format":${FORMAT},"sum":"${computeFileKey({ rulings, context })}","rulings":${formatList(rulings)},"context":${formatList(context)}}`;
  return `${formatShownText(rulings, context)}\n\n\`\`\`json\n${data}\n\`\`\`\n`;
}

function computeFileKey({ rulings, context }: RulingFileEvents<HeldEvent>): string {
  return sha256(JSON.stringify([rulings, context].map((events) => events.map(({ id }) => id))));
}

/** Never throws. `text` must have LF line ends. */
export async function decodeRulingFile(
  path: string,
  text: string,
): Promise<RulingFile | UnsoundFile> {
  const block = [...text.matchAll(DATA_FENCE)].at(-1);
  const end = text.trimEnd().lastIndexOf('\n');
  const isClosed = /^(?:```+|~~~+)$/.test(text.slice(end + 1).trimEnd());
  const contents =
    block && isClosed ? parseDataBlock(text.slice(block.index + block[0].length, end)) : null;
  if (contents === 'later') return { path, fault: 'it comes from a later release', isLater: true };
  if (contents === 'edited') return { path, fault: 'it was edited after it was written' };
  if (!block || !contents) return { path, fault: 'its hidden data cannot be read' };
  if (text !== formatRulingFile(contents)) {
    const { listRenderedParts } = await import('../../prose/rendered.js');
    // The data block was checked above, so an empty block stands in for it to compare its position.
    const render = (shown: string): string =>
      listRenderedParts(`${shown}\n\`\`\`json\n\`\`\`\n`).join('\n');
    const actual = text.slice(0, block.index);
    const expected = formatShownText(contents.rulings, contents.context);
    if (render(actual) !== render(expected))
      return { path, fault: 'its text does not match its hidden data' };
  }
  return {
    path,
    ...contents,
    decision: String(contents.rulings[0]?.value.decision),
    key: computeFileKey(contents),
  };
}

function parseDataBlock(json: string): RulingFileEvents<HeldEvent> | 'later' | 'edited' | null {
  try {
    const data = JSON.parse(json);
    requireShallow('a ruling', data);
    if (data.format > FORMAT) return 'later';
    const read = (entry: unknown): HeldEvent =>
      parseHeldEvent(typeof entry === 'string' ? entry : `${canonicalJson(entry)}\n`);
    const contents: RulingFileEvents<HeldEvent> = {
      rulings: data.rulings.map(read),
      context: data.context.map(read),
    };
    const all = [...contents.rulings, ...contents.context];
    if (all.some(({ value }) => isFromLaterRelease(value))) return 'later';
    // The sum catches a search and replace, which would change the text and the data alike.
    if (data.sum !== computeFileKey(contents)) return 'edited';
    const isSound = ({ value }: HeldEvent): boolean =>
      isObject(value) &&
      findWrongField(value) === null &&
      value.decision === all[0]?.value.decision;
    const hasItsRevision = ({ value }: HeldEvent): boolean =>
      value.revision === undefined || all.some(({ id }) => id === value.revision);
    const isKnown = data.format === FORMAT && Object.keys(data).length === 4;
    if (!isKnown || contents.rulings.length === 0) return null;
    return all.every(isSound) && contents.rulings.every(hasItsRevision) ? contents : null;
  } catch {
    return null;
  }
}

export function isSoundFile(file: RulingFile | UnsoundFile): file is RulingFile {
  return !('fault' in file);
}

/**
 * Returns true if the file holds any of these events. Purge events are ignored, because a purge is
 * never purged itself.
 */
export function holdsAnyEvent({ rulings, context }: RulingFile, events: string[]): boolean {
  return [...rulings, ...context].some(
    ({ id, value }) => value.type !== 'purged' && events.includes(id),
  );
}

/** Returns the purges in these files that have whatever signature they need. */
export function listValidPurges(
  files: RulingFile[],
  trust: Trust,
): { id: string; decision: string; events: string[] }[] {
  const purges = files.flatMap(({ rulings }) =>
    rulings.filter(({ value }) => value.type === 'purged'),
  );
  return purges.flatMap(({ id, text }) => {
    const { event, counts } = decodeEvent(id, Buffer.from(text), trust).logged ?? {};
    return counts && event?.type === 'purged'
      ? [{ id, decision: event.decision, events: event.events }]
      : [];
  });
}
