// The readable text that a ruling file shows of its events. This text is part of the stored format:
// a file is sound only while its text matches what this module writes. So the module imports no
// wording that could change. Any change of words needs a new `format`, and this format must be
// kept.
import { isObject, type JsonObject } from '../../domain/json.js';
import { chooseBackticks, fencedText } from '../../prose/fences.js';

/** An event as a ruling file holds it. */
export interface HeldEvent {
  id: string;
  value: JsonObject;
  /** The event's stored bytes, as text. */
  text: string;
}

export const DATA_HEADING = '## The same ruling, as data for git-decide';

/**
 * The fields that only order and prove an event. Every other field is shown, even one that this
 * release does not know.
 */
const HIDDEN_FIELDS = [
  'v',
  'type',
  'decision',
  'after',
  'sig',
  'hash',
  'reader',
  'patches',
  'trunk',
];
const FIRST_FIELDS =
  'title kind value option why chosen rationale rejected rules paths until reason status path number successor revision'.split(
    ' ',
  );
const LAST_FIELDS = ['date', 'by', 'at'];
const LABELS = new Map([
  ['at', 'On'],
  ['body', 'Document'],
  ['rationale', 'Why'],
  ['revision', 'Text ruled on'],
]);
/** The fields that a person wrote as sentences. Other fields are shown character for character. */
const SENTENCE_FIELDS =
  'title chosen rationale reason option why constraints consequences quote name'.split(' ');
// The ranges are spelt out, because Unicode's classes grow from one release of Node to the next.
const INVISIBLE =
  // biome-ignore lint/suspicious/noMisleadingCharacterClass: these are ranges of code units
  /[^\n -~\u00a1-\u00ac\u00ae-\u034e\u0350-\u061b\u061d-\u115e\u1161-\u167f\u1681-\u17b3\u17b6-\u180a\u1810-\u1fff\u2010-\u2027\u2030-\u205e\u2070-\u2fff\u3001-\u3163\u3165-\ud7ff\uf900-\ufdff\ufe10-\ufefe\uff00-\uff9f\uffa1-\uffef]/g;
const MARKUP = /[\\`*_[\]<>|~$#{}@^]|[:&]\S|^www\.|^(?:[-+=:]+|\d+[.)])$/;

/** Replaces each invisible character with its JSON escape. */
export function escapeInvisible(text: string): string {
  return text.replace(
    INVISIBLE,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Returns the type of the last ruling, and the decision's title if any of the events has it. */
export function chooseCaption(
  rulings: HeldEvent[],
  context: HeldEvent[],
): [verb: string, title: string] {
  const last = rulings.findLast(({ value }) => !value.before_format && value.type !== 'connected');
  const all = [...context, ...rulings];
  const named = all.filter(({ id }) => id === last?.value.revision);
  const { content } = [...all, ...named].findLast((event) => event.value.content)?.value ?? {};
  return [String((last ?? rulings[0])?.value.type), isObject(content) ? String(content.title) : ''];
}

export function formatShownText(rulings: HeldEvent[], context: HeldEvent[]): string {
  const all = [...rulings, ...context];
  const [verb, title] = chooseCaption(rulings, context);
  const decision = formatCode(String(rulings[0]?.value.decision));
  const sections = all.flatMap(({ id, value }, index) => {
    const isRuledOn = rulings.some((ruling) => ruling.value.revision === id);
    const contextNote = isRuledOn ? ' (the text ruled on)' : ' (for reference)';
    const note = index < rulings.length ? '' : contextNote;
    return [
      `## ${index + 1}: ${formatLabel(String(value.type))}${note}`,
      ...formatSection(value, all),
    ];
  });
  return [
    `# ${formatLabel(verb)}: ${formatSentence(title) || decision}`,
    `A ruling on decision ${decision}. It counts for everyone once this file is merged. To change it, rule again with ${formatCode('git decide')}: the file is never edited.`,
    ...sections,
    DATA_HEADING,
  ].join('\n\n');
}

function formatSection({ content, ...event }: JsonObject, all: HeldEvent[]): string[] {
  const own = Object.entries(event).filter(([key]) => !HIDDEN_FIELDS.includes(key));
  const { body, ...fields } = isObject(content) ? content : { content };
  const items = orderFields([...Object.entries(fields), ...own]).map(([key, value]) => {
    const label = `- ${formatLabel(key)}:`;
    const place = key === 'revision' ? all.findIndex(({ id }) => id === value) : -1;
    if (place >= 0) return `${label} section ${place + 1}`;
    if (!Array.isArray(value)) return `${label} ${formatValue(key, value)}`;
    return [label, ...value.map((item) => `  - ${formatValue(key, item)}`)].join('\n');
  });
  return [
    items.join('\n'),
    body ? formatFencedBlock(escapeInvisible(String(body).replaceAll('\t', '  '))) : '',
  ].filter(Boolean);
}

function orderFields(entries: [string, unknown][]): [string, unknown][] {
  const rank = (key: string): number =>
    FIRST_FIELDS.includes(key)
      ? FIRST_FIELDS.indexOf(key)
      : FIRST_FIELDS.length + LAST_FIELDS.indexOf(key) + 1;
  return entries
    .filter(([, value]) => (value ?? '') !== '' && !(Array.isArray(value) && value.length === 0))
    .filter(([key, value]) => key !== 'kind' || value !== 'decision')
    .sort(([a], [b]) => rank(a) - rank(b) || Number(a > b) - Number(a < b));
}

function formatValue(key: string, value: unknown): string {
  if (Array.isArray(value))
    return value.map((item) => formatValue(key, item)).join(', ') || formatCode('');
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (!isObject(value))
    return (
      (SENTENCE_FIELDS.includes(key) && formatSentence(String(value))) || formatCode(String(value))
    );
  const lead = { rules: ['kind', 'value'], rejected: ['option'], by: ['name', 'email'] }[key];
  const first = Array.isArray(lead) ? lead.filter((name) => value[name]) : [];
  const rest = orderFields(Object.entries(value)).filter(([name]) => !first.includes(name));
  const parts = [
    first.map((name) => formatValue(name, value[name])).join(' '),
    ...rest.map(
      ([name, item]) => `${formatSentence(name.replaceAll('_', ' '))}: ${formatValue(name, item)}`,
    ),
  ];
  const text = parts.filter(Boolean).join('; ') || formatCode('');
  return ['rules', 'rejected', 'by', 'evidence', 'edges', 'edge', 'origin'].includes(key)
    ? text
    : `(${text})`;
}

function formatLabel(key: string): string {
  const words = key.replaceAll('_', ' ').replace(/^[a-z]/, (first) => first.toUpperCase());
  return LABELS.get(key) ?? (formatSentence(words) || formatCode(key));
}

/**
 * Formats as code any word that a renderer might take for markup, since code is never interpreted.
 */
function formatSentence(text: string): string {
  const words = text
    .split(/[ \t\r\n]+/)
    .filter(Boolean)
    .map(escapeInvisible);
  const isCodeAlready = (word: string): boolean => /^\(?`[^`\\]+`[.,;:)]?$/.test(word);
  return words
    .map((word) => (MARKUP.test(word) && !isCodeAlready(word) ? formatCodeSpan(word) : word))
    .join(' ');
}

/** Formats text as code, quoted if its spaces or invisible characters would otherwise be lost. */
function formatCode(text: string): string {
  const isPlain = !/^$|^[ "]| $|\n| {2}/.test(text) && escapeInvisible(text) === text;
  return formatCodeSpan(
    isPlain ? text : escapeInvisible(JSON.stringify(text)).replace(/ (?= )/g, '\\u0020'),
  );
}

function formatCodeSpan(text: string): string {
  const ticks = chooseBackticks(text, 1);
  const pad = /^`|`$/.test(text) ? ' ' : '';
  return ticks + pad + text + pad + ticks;
}

function formatFencedBlock(text: string): string {
  return fencedText(text.replace(/(?<! ) +$/gm, '').trim());
}
