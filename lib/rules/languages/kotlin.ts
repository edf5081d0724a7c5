import { blankExtents } from '../syntax/nodes.js';
import { buildJvmImports, isJvmPackage, type JvmImport, listJvmModules } from './jvm.js';
import { type Import, type SourceFile, type SourceLanguage, toSlashedName } from './language.js';
import {
  BLOCK_COMMENT,
  findMatchesInCode,
  getMatchExtent,
  LINE_COMMENT,
  type LiteralTable,
  lex,
  listHiddenNames,
  ONE_LINE,
} from './lexer.js';

const HEADER =
  /\b(import|package)(?<=(?:^|[;\n\uFEFF])[ \t]{0,200}\w+)[ \t]+((?:\w+|`[^`\n]+`)(?:\s{0,80}\.\s{0,80}(?:\w+|`[^`\n]+`)){0,40})(?:\s*\.\s*(\*)|[ \t]+as\s+`?(\w+))?/g;

const LITERALS: LiteralTable = {
  openings: [
    LINE_COMMENT,
    [/\/\*/, { ...BLOCK_COMMENT, nest: '/\\*' }],
    [/`[^`\n]{1,500}`|'(?:[^'\\\n]|\\.\w{0,4})'/, {}],
    [
      /\${0,9}"(?:"")?/,
      (opening) => ({
        ...(opening.endsWith('"""') ? { end: '"{3,}' } : ONE_LINE),
        hole: `\\\${${Math.max(opening.indexOf('"'), 1)}}\\{`,
      }),
    ],
  ],
};

export const kotlin: SourceLanguage = {
  files: /\.kts?$/,
  interpreters: ['kotlin'],
  pack: null,
  importSites: null,
  imports: readKotlinImports,
  code: ({ text }) => lex(text, LITERALS).uncommented,
  omittedInImports: { extension: /\.kt$/, index: null },
  toSlashed: toSlashedName,
  ownRoot: null,
  listModules: listJvmModules,
  isPackage: isJvmPackage,
  nickname: null,
};

function readKotlinImports({ path, text }: SourceFile): Import[] {
  const lexed = lex(text, LITERALS);
  const headers = findMatchesInCode(lexed, HEADER);
  const declared = headers.flatMap(
    ({ 0: statement, 1: keyword, 2: name = '', ...match }): JvmImport[] =>
      keyword === 'import'
        ? [{ start: match.index, statement, name, local: match[3] ?? match[4] }]
        : [],
  );
  const code = blankExtents(lexed.code, headers.map(getMatchExtent));
  return [...buildJvmImports(path, code, declared), ...listHiddenNames(text, lexed)];
}
