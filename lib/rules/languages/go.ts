import { isVendored } from '../../domain/places.js';
import { getRepositoryName, stripMajorVersion } from '../manifests/go.js';
import { findNearestFile, isUnder, joinPath } from '../paths.js';
import { blankExtents, findNodes, getExtent } from '../syntax/nodes.js';
import {
  getFirstSegment,
  type Import,
  locateStatement,
  type SourceFile,
  type SourceLanguage,
} from './language.js';
import { cachePerTree, readMatchingFiles } from './own-files.js';
import { findShadows, type Scoping } from './shadows.js';
import { Uses } from './uses.js';

export const GO_MODULE_LINE = /^module[ \t]+"?([^\s"]+)/m;
const TEXT = ['comment', 'interpreted_string_literal', 'raw_string_literal', 'import_spec'];
const SCOPING: Scoping = {
  binders: [
    ['parameter_declaration', 'name'],
    ['var_spec', 'name'],
    ['short_var_declaration', 'left'],
  ],
  lists: ['expression_list'],
  scopes: [
    'block',
    'function_declaration',
    'method_declaration',
    'func_literal',
    'function_type',
    'method_elem',
  ],
};

const listOwnModules = cachePerTree(async (tree) => {
  const files = await readMatchingFiles(/(?:^|\/)go\.mod$/, tree);
  return files.flatMap(([path, text]) =>
    isVendored(path) ? [] : (GO_MODULE_LINE.exec(text)?.[1] ?? []),
  );
});

export const go: SourceLanguage = {
  files: /\.go$/,
  interpreters: [],
  pack: 'go',
  importSites: /["'`][^"'`\n]*/g,
  findImportAnchor: () => /\bimport\b/g,
  imports: readGoImports,
  code: ({ text, parse }) => blankExtents(text, findNodes(parse('go'), 'comment').map(getExtent)),
  omittedInImports: { extension: null, index: null },
  toSlashed: (module) => module,
  ownRoot: null,
  // A path with no host belongs to the standard library, which is not a dependency.
  listModules: (name) => (/^[^/]+\.[^/]+\//.test(name) ? [name] : []),
  isPackage: async ({ names: [name = ''] }, { tree }) =>
    getFirstSegment(name).includes('.') &&
    !(await listOwnModules(tree)).some((own) => isUnder(name, own)),
  nickname: getRepositoryName,
};

async function readGoImports({ path, text, tree, parse }: SourceFile): Promise<Import[]> {
  const file = await findNearestFile(path, ['go.mod'], tree);
  const own = GO_MODULE_LINE.exec((file && (await tree.read(file))) ?? '')?.[1];
  const root = parse('go');
  const specs = findNodes(root, 'import_spec').map((node) => {
    const name = node.field('path')?.text().slice(1, -1) ?? '';
    return { node, name, local: node.field('name')?.text() ?? guessPackageName(name) };
  });
  const locals = specs.map(({ local }) => local);
  const uses = new Uses(() => ({
    code: blankExtents(text, findNodes(root, ...TEXT).map(getExtent)),
    joint: '.',
    shadows: findShadows(root, locals, SCOPING, []),
  }));
  return specs.map(({ node, name, local }) => {
    const isOwn = file !== null && own !== undefined && isUnder(name, own);
    const paths = isOwn ? [joinPath(file, '..', name.slice(own.length))] : [];
    const base = { names: [name], unversioned: stripMajorVersion(name), paths };
    const listUses = (): Import[] =>
      local === '.'
        ? uses.findByWildcard(base, locals, ({ head }) => /^[A-Z]/.test(head))
        : uses.findByName(local, base, ({ rest }) => rest.length > 0);
    return { ...locateStatement(node), ...base, uses: listUses };
  });
}

/**
 * By convention, a package's name is the last part of its path, without the characters that a name
 * cannot contain.
 */
function guessPackageName(path: string): string {
  return (stripMajorVersion(path).split('/').at(-1) ?? '').replace(/^go-|[.-]go$|-/g, '');
}
