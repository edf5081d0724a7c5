import { isObject } from '../domain/json.js';

export interface Secret {
  start: number;
  end: number;
  /** The kind of credential that the text looks like. This is never the text itself. */
  kind: string;
}

export const REDACTED = '[redacted]';

// Patterns for the secrets that secretlint's preset misses. The last group of each pattern is the
// secret.
const PATTERNS: [kind: string, pattern: RegExp][] = [
  [
    'private key',
    /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:[^-]|-(?!----)){40,20000}(?:-----END[A-Z ]{0,50}-----)?)/dg,
  ],
  [
    'token',
    /(?<![\w-])((?:gh[pousr]_|github_pat_|glpat-|npm_|xox[abeprs]-|[sr]k_(?:live|test)_|sk-|hf_|AIza|pypi-)(?=[\w-]{0,200}\d)[\w-]{20,400})/dg,
  ],
  ['AWS key', /\b((?:AKIA|ASIA)[A-Z\d]{16})\b/dg],
  ['JSON web token', /(?<![\w-])(eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{8,2000})/dg],
  [
    'authorization header',
    /(?:\bBearer|Authorization["']?: {0,3}["']?(?:Basic|Token)) {1,3}((?=[\w.~+/-]{0,200}[\d=])[\w.~+/-]{12,4000}={0,2})/dgi,
  ],
  ['password in a URL', /:\/\/[^\s/:@]{0,100}:([^\s/@]{3,200})@/dg],
  [
    'password or key',
    /(?:passw(?:or)?d|passphrase|secret|token|(?:api|access|secret|private)[_-]?key)["']? {0,3}(?:=|:|is\b) {0,3}["'`]?([^\s"'`,;()<>]{6,400})(?![^\s"'`,;)])/dgi,
  ],
];

const LOGIN = /(?<=:\/\/)[\w.<>{}$-]{0,19}:([^\s/@]{1,60})@/g;
const STOCK_PASSWORD =
  /^(?:(?:my|your|db|test|dev)?[_-]?(?:pass(?:word|wd)?|pwd|secret)|changeme|postgres|mysql|mongo|redis|root|admin|guest|user|test|dev|example|x+|\*+|<[\w-]+>|\$?\{+[\w.]+\}+)$/i;

// Secretlint takes as long to load as Node takes to start, so it is loaded only for a text that
// matches this pattern or LONG_TOKEN. Every secret that it can find matches one of the two.
const SECRETLINT_TRIGGERS = /:\/\/[^\s/@]{1,300}@|PRIVATE KEY|_authToken/;
// Matches a run of 32 token characters with a digit in it. Starting at the digit lets the search
// skip over prose.
const LONG_TOKEN = /\d(?<=(?<![\w+/-])(?=[\w+/-]{32})[\w+/-]{1,81})/;

/** Returns the parts of a text that look like credentials, in order and without overlaps. */
export async function findSecrets(original: string): Promise<Secret[]> {
  const text = blankStockLogins(original);
  const found = PATTERNS.flatMap(([kind, pattern]) => findMatches(text, kind, pattern));
  if (SECRETLINT_TRIGGERS.test(text) || LONG_TOKEN.test(text)) {
    const { runSecretlint } = await import('./secretlint.js');
    found.push(...(await runSecretlint(text)));
  }
  const secrets: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (last && secret.start <= last.end) last.end = Math.max(last.end, secret.end);
    else secrets.push(secret);
  }
  return secrets;
}

/** Blanks a URL's login whose password is a placeholder, or a server's well-known default. */
function blankStockLogins(text: string): string {
  return text.replace(LOGIN, (login, password: string) =>
    STOCK_PASSWORD.test(password) ? ' '.repeat(login.length) : login,
  );
}

/** As `findSecrets`, over all the strings of some JSON data at once. */
export function findSecretsInData(value: unknown): Promise<Secret[]> {
  return findSecrets(collectStrings(value).join('\n'));
}

function collectStrings(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null
    ? Object.values(value).flatMap(collectStrings)
    : [];
}

export async function redact(text: string): Promise<string> {
  let result = '';
  let offset = 0;
  for (const { start, end } of await findSecrets(text)) {
    result += text.slice(offset, start) + REDACTED;
    offset = end;
  }
  return result + text.slice(offset);
}

/**
 * Redacts every string in some JSON data. Returns the same object if there was nothing to redact.
 */
export async function redactAll<T>(value: T): Promise<T> {
  if ((await findSecretsInData(value)).length === 0) return value;
  if (typeof value === 'string') return (await redact(value)) as T;
  if (Array.isArray(value)) return (await Promise.all(value.map(redactAll))) as T;
  if (!isObject(value)) return value;
  const members = Object.entries(value).map(async ([key, member]) => [
    key,
    await redactAll(member),
  ]);
  return Object.fromEntries(await Promise.all(members));
}

function findMatches(text: string, kind: string, pattern: RegExp): Secret[] {
  const secrets: Secret[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [start = 0, end = 0] = match.indices?.at(-1) ?? [];
    const value = text.slice(start, end);
    const isProseOrCode = kind === 'password or key' && !looksLikeRealSecret(match[0], value);
    if (!isProseOrCode && !isPlaceholder(value)) secrets.push({ start, end, kind });
  }
  return secrets;
}

function isPlaceholder(value: string): boolean {
  return /^[$%{<[*]|^(?:pass(?:word|wd)?|secret|changeme)$|x{4}|\.\.\.|example|your[_-]|\[redacted]/i.test(
    value,
  );
}

/** "token: rotated" is prose and "secret = config.key" is code; "DB_PASSWORD=swordfish" is neither. */
function looksLikeRealSecret(assignment: string, value: string): boolean {
  if (/^[A-Za-z_]+(?:\.\w+)+|^[A-Z_]+$|^\w+:\/\/|^[./~]|[[{]/.test(value)) return false;
  if (/^[A-Z_]+=/.test(assignment)) return /[a-z]/i.test(value);
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value);
  const minLength = /^pass/i.test(assignment) ? 7 : 16;
  return (
    isMixed &&
    value.length >= minLength &&
    !/^[\w]+-(?:[a-z]+-?){1,9}\.?$|^(?:argon|pbkdf|sha|base)/i.test(value)
  );
}
