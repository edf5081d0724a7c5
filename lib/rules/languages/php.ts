import { isUnder, joinPath } from '../paths.js';
import { blankExtents } from '../syntax/nodes.js';
import {
  type FileInTree,
  getFirstSegment,
  type Import,
  type SourceFile,
  type SourceLanguage,
  toSlashedName,
} from './language.js';
import {
  BLOCK_COMMENT,
  ESCAPE,
  findMatchesInCode,
  getMatchExtent,
  type Lexed,
  type Literal,
  type LiteralTable,
  lex,
  listHiddenNames,
} from './lexer.js';
import { cachePerTree } from './own-files.js';
import { PHP_FILES, readAutoloadRoots } from './php-aliases.js';
import { Uses } from './uses.js';

const STRUCTURE =
  /(?<![\w$\\]|->|::)(?:namespace(?:\s+([\w\\]+))?\s*[;{]|use\s+([\w\\][\w\\\s,{}]*))|[{}]/gi;
const CLAUSE = /(?:(?:function|const)\s+)?([\w\\]+)(?:\s*(\{)|\s+as\s+(\w+))?/gi;
const QUALIFIED = /(?<![\w$\\])(?:[A-Za-z_]\w{0,200})?(?:\\[A-Za-z_]\w*){1,30}(?:::\w+)?/g;
const CHAIN = /(?<![\w$\\]|->|::)\w+(?:(?:\\|::)\w+){0,30}/g;
const INCLUDE =
  /(?<![\w$>:])(?:require|include)(?:_once)?[\s(]{0,99}(__DIR__\s*\.\s*|dirname\(\s*__FILE__\s*\)\s*\.\s*)?["']([^"'$\n]+)["']/gi;

// Well-known packages whose namespace follows no convention.
const NAMESPACES: Record<string, string> = {
  'aws/aws-sdk-php': 'aws',
  'fakerphp/faker': 'faker',
  'firebase/php-jwt': 'firebase/jwt',
  'fzaninotto/faker': 'faker',
  'guzzlehttp/guzzle': 'guzzlehttp',
  'guzzlehttp/promises': 'guzzlehttp/promise',
  'laravel/framework': 'illuminate',
  'nesbot/carbon': 'carbon',
  'nikic/php-parser': 'phpparser',
  'stripe/stripe-php': 'stripe',
  'vlucas/phpdotenv': 'dotenv',
};

const PAGE: Literal = { end: '<\\?(?:[pP][hH][pP]\\b|=|\\s)|(?![^])' };
const LITERALS: LiteralTable = {
  prologue: PAGE,
  openings: [
    [/\?>/, PAGE],
    [/\/\/|#(?!\[)/, { end: '$|(?=\\?>)', isComment: true }],
    [/\/\*/, BLOCK_COMMENT],
    [/<<<[ \t]*["']?\w+["']?/, (opening) => ({ end: `^[ \\t]*${opening.replace(/\W/g, '')}\\b` })],
    [/'/, { end: "'", skip: ESCAPE }],
    [/["`]/, (end) => ({ end, skip: ESCAPE, hole: '\\{(?=\\$)' })],
  ],
};

const listOwnNamespaces = cachePerTree(async (tree) => {
  const manifests = (await tree.paths()).filter((path) =>
    /^(?!(?:.*\/)?vendor\/)(?:.*\/)?composer\.json$/.test(path),
  );
  const mappings = await Promise.all(manifests.map((path) => readAutoloadRoots(path, tree)));
  return mappings.flat().map(([prefix]) => prefix);
});

export const php: SourceLanguage = {
  files: PHP_FILES,
  interpreters: ['php'],
  pack: null,
  importSites: null,
  imports: readPhpImports,
  code: ({ text }) => lex(text, LITERALS).uncommented,
  omittedInImports: { extension: /\.php$/, index: null },
  toSlashed: toSlashedName,
  ownRoot: null,
  listModules: guessPhpNamespaces,
  isPackage: isPhpPackage,
  nickname: null,
};

async function readPhpImports({ path, text, tree }: SourceFile): Promise<Import[]> {
  const lexed = lex(text, LITERALS);
  const roots = await readAutoloadRoots(path, tree);
  const resolve = (name: string): Pick<Import, 'names' | 'paths' | 'members'> => {
    const holding = roots.filter(([prefix]) => prefix === '' || isUnder(name, prefix));
    const paths = holding.map(([prefix, folder]) => joinPath(folder, name.slice(prefix.length)));
    return { names: [name], paths, members: 1 };
  };
  const { statements, namespaces } = findHeaders(lexed.code);
  const code = blankExtents(lexed.code, [...statements, ...namespaces].map(getMatchExtent));
  const uses = new Uses(() => ({ code, chain: CHAIN }));
  const clauses = statements.flatMap(parseUseClauses);
  const declared = clauses.map(({ name, local, ...place }): Import => {
    const base = resolve(name);
    const listUses = (): Import[] => uses.findByName(local, base, ({ rest }) => rest.length > 0);
    return { ...place, ...base, maybeOwn: !name.includes('/'), uses: listUses };
  });
  const locals = new Set(clauses.map(({ local }) => local));
  const inline = [...code.matchAll(QUALIFIED)].flatMap(({ 0: statement, index }): Import[] => {
    const [written = '', member] = statement.split('::');
    if (locals.has(getFirstSegment(toSlashedName(written)))) return [];
    // A name with no backslash before it starts in the file's own namespace.
    const around = written.startsWith('\\')
      ? ''
      : namespaces.findLast((header) => header.index < index)?.[1];
    const name = joinPath(toSlashedName(around ?? ''), toSlashedName(written));
    const used = member ? [{ start: index, statement, ...resolve(`${name}/${member}`) }] : [];
    return [
      {
        start: index,
        statement: written,
        ...resolve(name),
        maybeOwn: !name.includes('/'),
        uses: () => used,
      },
    ];
  });
  return [...declared, ...inline, ...findIncludes(path, lexed), ...listHiddenNames(text, lexed)];
}

/**
 * Finds the `use` and `namespace` statements. Inside a class, `use` adds a trait and imports
 * nothing.
 */
function findHeaders(code: string): Record<'statements' | 'namespaces', RegExpExecArray[]> {
  const statements: RegExpExecArray[] = [];
  const namespaces: RegExpExecArray[] = [];
  let depth = 0;
  for (const match of code.matchAll(STRUCTURE)) {
    if (/^n/i.test(match[0])) namespaces.push(match);
    else if (depth === 0 && match[2]) statements.push(match);
    else depth = Math.max(depth + match[0].split('{').length - match[0].split('}').length, 0);
  }
  return { statements, namespaces };
}

/** Splits a statement into its names: `use A\{B, function c as d}` imports A\B and A\c. */
function parseUseClauses({
  0: statement,
  2: list = '',
  index: start,
}: RegExpExecArray): (Pick<Import, 'start' | 'statement'> & Record<'name' | 'local', string>)[] {
  let prefix = '';
  return [...list.matchAll(CLAUSE)].flatMap(([, written = '', opens, alias]) => {
    if (opens) prefix = written;
    const name = joinPath(toSlashedName(prefix + written));
    return opens ? [] : [{ start, statement, name, local: alias ?? name.replace(/.*\//, '') }];
  });
}

/**
 * Finds `require` and `include`. A path with no `__DIR__` is looked for beside the file, and from
 * the root.
 */
function findIncludes(path: string, lexed: Lexed): Import[] {
  return findMatchesInCode(lexed, INCLUDE).map(({ 0: statement, 1: here, 2: file = '', index }) => {
    const module = file.replace(/\.php$/, '');
    const paths = [joinPath(path, '..', module), ...(here ? [] : [joinPath(module)])];
    return { start: index, statement, names: [], paths };
  });
}

/** By convention `symfony/http-client` is Symfony\HttpClient, or under Symfony\Component. */
function guessPhpNamespaces(name: string, found?: Import): string[] {
  // Guzzle's namespace also contains the namespaces of its sister packages.
  const isSister = /^guzzlehttp\/(?:psr7|promise)\b/i.test(found?.names[0] ?? '');
  if (name === 'guzzlehttp/guzzle' && isSister) return [];
  if (Object.hasOwn(NAMESPACES, name)) return [NAMESPACES[name] ?? ''];
  const [, vendor, project = ''] = /^([\w-]+)\/([\w-]+|\*)$/.exec(name) ?? [];
  if (vendor === undefined) return [name];
  const [top, joined] = [vendor, project].map((part) => part.replace(/[-_]/g, ''));
  if (top === joined) return [`${top}`];
  return [
    `${top}/${joined}`,
    `${top}/component/${joined}`,
    `${top}/${project.replaceAll('-', '/')}`,
  ];
}

async function isPhpPackage({ names }: Import, { text, tree }: FileInTree): Promise<boolean> {
  const prefixes = await listOwnNamespaces(tree);
  // With no autoloader to list them, the repository's own names are those that start like the
  // file's namespace.
  const own = prefixes.length > 0 ? prefixes : (/\bnamespace\s+(\w+)/.exec(text)?.slice(1) ?? []);
  return !own.some((prefix) => isUnder(names[0] ?? '', prefix));
}
