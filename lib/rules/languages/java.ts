import { blanked, extentOf, nodesOf } from '../syntax/nodes.js';
import { isJvmPackage, type JvmImport, jvmImports, jvmModules } from './jvm.js';
import {
  type Import,
  placeOf,
  type SourceFile,
  type SourceLanguage,
  slashedName,
} from './language.js';

const COMMENTS = ['line_comment', 'block_comment'];
const TEXT = [...COMMENTS, 'string_literal', 'package_declaration'];

export const java: SourceLanguage = {
  files: /\.java$/,
  interpreters: [],
  pack: 'java',
  importSites: null,
  imports: javaImports,
  code: ({ text, parse }) => blanked(text, nodesOf(parse('java'), ...COMMENTS).map(extentOf)),
  unspoken: { extension: /\.java$/, index: null },
  slashed: slashedName,
  ownRoot: null,
  modulesOf: jvmModules,
  isPackage: isJvmPackage,
  nickname: null,
};

function javaImports({ path, text, parse }: SourceFile): Import[] {
  const root = parse('java');
  // In module-info.java, a module by convention has the same name as its main package.
  const declarations = nodesOf(root, 'import_declaration', 'requires_module_directive');
  const code = blanked(text, [...declarations, ...nodesOf(root, ...TEXT)].map(extentOf));
  const declared = declarations.map((node): JvmImport => {
    const parts = node.children().filter((child) => child.isNamed());
    const name = parts.find((part) => String(part.kind()).endsWith('identifier'))?.text() ?? '';
    const isWhole =
      node.kind() !== 'import_declaration' || parts.some((part) => part.kind() === 'asterisk');
    return { ...placeOf(node), name, local: isWhole ? '*' : undefined };
  });
  return jvmImports(path, code, declared);
}
