import { blankExtents, findNodes, getExtent } from '../syntax/nodes.js';
import { buildJvmImports, isJvmPackage, type JvmImport, listJvmModules } from './jvm.js';
import {
  type Import,
  locateStatement,
  type SourceFile,
  type SourceLanguage,
  toSlashedName,
} from './language.js';

const COMMENTS = ['line_comment', 'block_comment'];
const TEXT = [...COMMENTS, 'string_literal', 'package_declaration'];

export const java: SourceLanguage = {
  files: /\.java$/,
  interpreters: [],
  pack: 'java',
  importSites: null,
  findImportAnchor: () => /\b(?:import|requires)\b/g,
  imports: readJavaImports,
  code: ({ text, parse }) =>
    blankExtents(text, findNodes(parse('java'), ...COMMENTS).map(getExtent)),
  omittedInImports: { extension: /\.java$/, index: null },
  toSlashed: toSlashedName,
  ownRoot: null,
  listModules: listJvmModules,
  isPackage: isJvmPackage,
  nickname: null,
};

function readJavaImports({ path, text, parse }: SourceFile): Import[] {
  const root = parse('java');
  // In module-info.java, a module by convention has the same name as its main package.
  const declarations = findNodes(root, 'import_declaration', 'requires_module_directive');
  const code = blankExtents(text, [...declarations, ...findNodes(root, ...TEXT)].map(getExtent));
  const declared = declarations.map((node): JvmImport => {
    const parts = node.children().filter((child) => child.isNamed());
    const name = parts.find((part) => String(part.kind()).endsWith('identifier'))?.text() ?? '';
    const isWhole =
      node.kind() !== 'import_declaration' || parts.some((part) => part.kind() === 'asterisk');
    return { ...locateStatement(node), name, local: isWhole ? '*' : undefined };
  });
  return buildJvmImports(path, code, declared);
}
