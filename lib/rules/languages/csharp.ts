import { blankExtents } from '../syntax/nodes.js';
import { hasWordSequence } from '../words.js';
import {
  type FileInTree,
  getFirstSegment,
  type Import,
  isUnderAny,
  type SourceFile,
  type SourceLanguage,
  toSlashedName,
} from './language.js';
import {
  BLOCK_COMMENT,
  ESCAPE,
  getMatchExtent,
  LINE_COMMENT,
  type LiteralTable,
  lex,
  listHiddenNames,
  ONE_LINE,
} from './lexer.js';
import { type Chain, Uses } from './uses.js';

const RAZOR = /\.(?:razor|cshtml)$/i;
const USING =
  /(?<![\w.])using\s+(static\s+)?(?:unsafe\s+)?(?:(\w+)\s*=\s*)?(?:\w+::)?([\w@]+(?:\s{0,80}\.\s{0,80}[\w@]+){0,30})[ \t]*([;<[?*]|$)/gm;
const NAMESPACE = /(?<![\w.])namespace\s+([\w.]+)/g;
// Names that start in lower case are usually variables, but a few libraries have them too: log4net,
// iTextSharp.
const QUALIFIED = /(?<![\w.])(?:[A-Z]|[a-z]+[A-Z\d])\w{0,80}(?:\.[A-Z]\w{0,80}){1,30}/g;
const MEMBER = /(?<=[\w>\]?][ \t]{1,9})[A-Z]\w*(?=\s{0,200}(?:\{\s{0,200}(?:get|set)\b|=))/g;
const RAZOR_CODE = /@[\w.]+$|@$|^\W?\s*@(?:inject|model|inherits|implements|attribute|layout)\b/;

// `using System` imports the types of System but not these namespaces, whose names are common as
// property names.
const UNDER_SYSTEM = `Buffers Collections ComponentModel Configuration Data Diagnostics Drawing
  Dynamic Globalization IO Linq Management Media Messaging Net Numerics Reflection Resources Runtime
  Security Text Threading Timers Transactions Web Windows Xml`;
const STANDARD = 'System Windows Microsoft/CSharp Microsoft/VisualBasic Microsoft/Win32';

// Well-known packages whose namespace is not their name.
const NAMESPACES: Record<string, string> = {
  entityframework: 'system.data.entity',
  'mstest.testframework': 'microsoft.visualstudio.testtools.unittesting',
  sharpziplib: 'icsharpcode.sharpziplib',
  epplus: 'officeopenxml',
  dotnetzip: 'ionic.zip',
  'ssh.net': 'renci.sshnet',
};

const LITERALS: LiteralTable = {
  openings: [
    LINE_COMMENT,
    [/\/\*/, BLOCK_COMMENT],
    [/#[ \t]*(?:region|endregion|error|warning|pragma)\b.*|'(?:[^'\\\n]|\\.\w{0,8})'/, {}],
    [
      /\${0,9}"{3,99}/,
      (opening) => {
        const dollars = opening.indexOf('"');
        return {
          end: opening.slice(dollars),
          ...(dollars > 0 && { hole: `\\{{${dollars}}(?!\\{)` }),
        };
      },
    ],
    [/(?:\$@|@\$)"/, { end: '"', skip: '""|\\{\\{', hole: '\\{(?!\\{)' }],
    [/\$"/, { ...ONE_LINE, skip: `${ESCAPE}|\\{\\{`, hole: '\\{(?!\\{)' }],
    [/@"/, { end: '"', skip: '""' }],
    [/"/, ONE_LINE],
  ],
};

const RAZOR_LITERALS: LiteralTable = { openings: [[/@\*/, { end: '\\*@', isComment: true }]] };

/** C#, including Razor pages and components. */
export const csharp: SourceLanguage = {
  files: /\.(?:csx?|razor|cshtml)$/i,
  interpreters: [],
  pack: null,
  importSites: null,
  imports: readCsharpImports,
  code: ({ path, text }) => lex(text, RAZOR.test(path) ? RAZOR_LITERALS : LITERALS).uncommented,
  omittedInImports: { extension: null, index: null },
  toSlashed: toSlashedName,
  ownRoot: null,
  listModules: (name) => [
    toSlashedName(
      (Object.hasOwn(NAMESPACES, name) && NAMESPACES[name]) || name.replace(/^awssdk\./, 'amazon.'),
    ),
  ],
  isPackage: isCsharpPackage,
  explainUnreadAlias: explainUnknownFolder,
  nickname: null,
};

function readCsharpImports({ path, text }: SourceFile): Import[] {
  const isRazor = RAZOR.test(path);
  const lexed = lex(text, isRazor ? RAZOR_LITERALS : LITERALS);
  // `using List<int> a = b;` is a statement, and in a page only `@using` is code.
  const usings = [...lexed.code.matchAll(USING)].filter(
    ({ 1: isStatic, 2: alias, 4: end, index }) =>
      (isStatic || alias || end === ';' || (isRazor && !end)) &&
      (!isRazor || text[index - 1] === '@'),
  );
  const headers = [...usings, ...lexed.code.matchAll(NAMESPACE)];
  const code = blankExtents(lexed.code, headers.map(getMatchExtent));
  const taken = [...usings.flatMap(([, , alias]) => alias ?? []), ...(code.match(MEMBER) ?? [])];
  const uses = new Uses(() => ({ code }));
  const listWildcardUses = (name: string, isStatic: boolean): Import[] =>
    uses.findByWildcard({ names: [name], paths: [] }, taken, (chain) => {
      if (isRazor && !isRazorCode(code, chain.start)) return false;
      return (
        isStatic ||
        (mayBeType(chain, code) && !(name === 'System' && isUnderAny(chain.head, UNDER_SYSTEM)))
      );
    });
  const declared = usings.map(
    ({ 0: statement, 1: isStatic, 2: alias, 3: dotted = '', index }): Import => {
      const name = toSlashedName(dotted.replace(/[\s@]/g, ''));
      const base = { names: [name], paths: [] };
      const listUses = (): Import[] =>
        alias ? uses.findByName(alias, base) : listWildcardUses(name, !!isStatic);
      return {
        start: index,
        statement,
        ...base,
        members: alias || isStatic ? 1 : 0,
        uses: listUses,
      };
    },
  );
  const own = new Set(taken);
  const inline = [...code.matchAll(QUALIFIED)].flatMap(({ 0: statement, index }): Import[] => {
    const name = toSlashedName(statement);
    const found = { start: index, statement, names: [name], paths: [], members: 1, maybeOwn: true };
    if (own.has(getFirstSegment(name))) return [];
    return isRazor && !isRazorCode(code, index)
      ? [{ ...found, doubt: 'Razor code cannot be told from its markup' }]
      : [found];
  });
  const implicitSystem = { start: 0, statement: '', names: ['System'], paths: [], implicit: true };
  const system = declared.some(({ names }) => names[0] === 'System')
    ? []
    : [{ ...implicitSystem, uses: () => listWildcardUses('System', false) }];
  return [...declared, ...inline, ...system, ...listHiddenNames(text, lexed)];
}

/**
 * Returns false for a name that is called, which is a method unless it follows `new` or opens an
 * attribute.
 */
function mayBeType({ start, head }: Chain, code: string): boolean {
  const isMethod =
    code[start + head.length] === '(' &&
    !/(?:new\s+|\[)$/.test(code.slice(Math.max(start - 9, 0), start));
  return /^[A-Z]/.test(head) && !isMethod;
}

function isRazorCode(code: string, offset: number): boolean {
  const before = code.slice(Math.max(offset - 200, 0), offset);
  return RAZOR_CODE.test(before.slice(before.lastIndexOf('\n') + 1));
}

/**
 * A namespace is the repository's own if it starts like the file's namespace, or like a project's
 * name.
 */
async function isCsharpPackage(
  { names: [name = ''] }: Import,
  { text, tree }: FileInTree,
): Promise<boolean> {
  if (isUnderAny(name, STANDARD)) return false;
  const projects = (await tree.paths()).flatMap((path) => /([^/]+)\.csproj$/.exec(path)?.[1] ?? []);
  const namespaces = Array.from(text.matchAll(NAMESPACE), ([, namespace = '']) => namespace);
  // An extension method is often declared in the namespace of the framework that it extends.
  const getRoot = (namespace: string): string =>
    getFirstSegment(namespace) === 'Microsoft' ? namespace : getFirstSegment(namespace);
  return !isUnderAny(name, [...projects, ...namespaces].map(toSlashedName).map(getRoot).join(' '));
}

async function explainUnknownFolder(
  found: Import,
  place: string,
  { tree }: FileInTree,
): Promise<string | undefined> {
  const folder = place.replace(/.*\/|\.cs$/g, '');
  const [name = ''] = found.names;
  if (
    found.through ||
    !/^using\s/.test(found.statement) ||
    isUnderAny(name, STANDARD) ||
    !hasWordSequence(name, folder)
  )
    return undefined;
  const isSource = (await tree.paths()).some(
    (path) => path.startsWith(place) && path.endsWith('.cs'),
  );
  return isSource ? 'a C# namespace does not say which folder it is in' : undefined;
}
