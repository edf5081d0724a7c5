import { UserError } from '../domain/errors.js';
import { isObject, type JsonObject } from '../domain/json.js';
import { isUnderAnyPath } from '../domain/places.js';
import {
  DEFAULT_SETTINGS,
  type Followed,
  GUARD_MODES,
  type Reviewer,
  RULING_MODES,
  SETTINGS_FILE,
  type Settings,
} from '../domain/settings.js';
import { extractPublicKey } from '../git/ssh-signing.js';
import { excerpt } from '../prose/text.js';
import type { LoadedSettings } from './settings.js';
import { parseYaml, parseYamlDocument } from './yaml-text.js';

const HEADER = `# Team settings for git-decide. Commit this file: it tells every clone, and CI,
# that a decision log exists. The decisions themselves are in refs/decisions/log.
`;
const SOURCE_NAME = /^[a-z][\w-]{0,39}$/i;

export function parseSettings(text: string, name: string, only?: string[]): LoadedSettings {
  const read = Object.entries(parseFields(text, name)).filter(
    ([key]) => only?.includes(key) ?? true,
  );
  const fields = Object.fromEntries(read);
  const wrong = (key: string, expected: string): never => {
    throw invalidSettingsError(name, `${key} must be ${expected}`);
  };
  const word = (key: string, pattern: RegExp, expected: string): string | null => {
    const value = toTextOrNull(fields[key]);
    return value === null || pattern.test(value) ? value : wrong(key, expected);
  };
  const guard = toTextOrNull(fields.guard)?.toLowerCase() ?? DEFAULT_SETTINGS.guard;
  const rulings = toTextOrNull(fields.rulings)?.toLowerCase() ?? DEFAULT_SETTINGS.rulings;
  const settings: Settings = {
    log: word('log', /^[\w-]+$/, 'the id that `git decide init` wrote'),
    branch: word('branch', /^\w+(?:[./-]\w+)*$/, 'a branch name'),
    adr: toList(fields.adr).map((item) => toTextOrNull(item) ?? wrong('adr', 'a list of folders')),
    guard: GUARD_MODES.find((mode) => mode === guard) ?? wrong('guard', GUARD_MODES.join(', ')),
    reviewers: toList(fields.reviewers).map(
      (item) => parseReviewer(item) ?? wrong('each reviewer', 'a name and an OpenSSH public key'),
    ),
    follow: toList(fields.follow).map(
      (item) =>
        parseFollowed(item) ??
        wrong(
          'each entry of follow',
          'a name and a url, with binding true or false and pin a commit id',
        ),
    ),
    rulings:
      RULING_MODES.find((mode) => mode === rulings) ?? wrong('rulings', RULING_MODES.join(' or ')),
    published:
      normalizeInnerFolder(toTextOrNull(fields.published) ?? DEFAULT_SETTINGS.published) ??
      wrong('published', 'a folder inside the repository, such as docs/rulings'),
  };
  if (
    settings.rulings === 'merge' &&
    settings.adr.some((folder) => isUnderAnyPath(folder, [settings.published]))
  )
    wrong('published', 'a folder of its own, with no ADRs in it');
  if (settings.reviewers.length > 0 && settings.log === null)
    wrong('log', 'set, since signatures cover it');
  const names = settings.follow.map((source) => source.name.toLowerCase());
  if (new Set(names).size < names.length) wrong('each name under follow', 'different');
  const unknown = Object.keys(fields).filter((key) => !(key in DEFAULT_SETTINGS));
  const known = Object.keys(DEFAULT_SETTINGS).join(', ');
  const warning = (key: string): string =>
    `${name}: "${excerpt(key, 40)}" is ignored. The settings are ${known}.`;
  return { settings, warnings: unknown.map(warning) };
}

/**
 * Returns `text` with `changes` made and its comments kept. Pass null for a new file. A setting
 * with an empty value is removed.
 */
export function editSettings(text: string | null, changes: Partial<Settings>): string {
  const document = parseYamlDocument(text ?? '', SETTINGS_FILE, 'bad-settings', 'core');
  const plain = (value: unknown): unknown =>
    JSON.parse(JSON.stringify(value, (_, member) => member ?? undefined) ?? 'null');
  for (const [key, value] of Object.entries(changes)) {
    if (toList(value).length > 0) document.set(key, plain(value));
    else if (document.contents) document.delete(key);
  }
  return (text === null ? HEADER : '') + document.toString({ lineWidth: 0 });
}

export function isSourceName(name: string): boolean {
  return SOURCE_NAME.test(name);
}

/**
 * Normalises a path that lies below the root, however it was spelt. Returns null for any other
 * path.
 */
export function normalizeInnerFolder(text: string): string | null {
  const parts = text.split(/[/\\]/).filter((part) => part !== '' && part !== '.');
  const isOutside = /^[/\\~[{]|[:*?\p{C}]/u.test(text);
  const isSpecial = parts.some((part) => /^\.(?:\.|git)$/i.test(part));
  return isOutside || isSpecial || parts.length === 0 ? null : parts.join('/');
}

function parseFields(text: string, name: string): JsonObject {
  const value = parseYaml(text, name, 'bad-settings') || {};
  if (!isObject(value)) throw invalidSettingsError(name, 'it must hold `key: value` lines');
  return lowerCaseKeys(value);
}

function lowerCaseKeys(fields: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [key.toLowerCase(), value]),
  );
}

function toTextOrNull(value: unknown): string | null {
  if (value === undefined || value === null) return null;
  const text = typeof value === 'string' ? value.trim() : JSON.stringify(value);
  return text === '' ? null : text;
}

function toList(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return toTextOrNull(value) === null ? [] : [value];
}

/** Accepts `{name, key}`, or a line of a .pub or allowed-signers file. */
function parseReviewer(item: unknown): Reviewer | null {
  const fields = isObject(item) ? lowerCaseKeys(item) : { key: item };
  const line = toTextOrNull(fields.key) ?? '';
  const key = extractPublicKey(line);
  if (key === null) return null;
  const otherWords = line.split(/\s+/).filter((word) => !key.includes(word));
  return {
    name: toTextOrNull(fields.name) ?? (otherWords.join(' ') || `key …${key.slice(-8)}`),
    key,
  };
}

function parseFollowed(item: unknown): Followed | null {
  const fields = isObject(item) ? lowerCaseKeys(item) : {};
  const name = toTextOrNull(fields.name);
  const url = toTextOrNull(fields.url);
  const pin = toTextOrNull(fields.pin);
  const binding = toTextOrNull(fields.binding) ?? 'false';
  if (name === null || !isSourceName(name) || url === null) return null;
  if (!/^(?:true|yes|on|false|no|off)$/i.test(binding)) return null;
  if (pin !== null && !/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/.test(pin)) return null;
  return { name, url, binding: /^(?:true|yes|on)$/i.test(binding), pin };
}

function invalidSettingsError(name: string, cause: string): UserError {
  return new UserError('bad-settings', `${name} cannot be read: ${cause}.`, {
    hint: 'Correct the file. If a branch is named above, correct it there. docs/teams.md lists the settings.',
  });
}
