import { isVendored } from '../../domain/places.js';
import { repositoryOf, withoutMajor } from '../manifests/go.js';
import { isUnder, joinPath, nearest } from '../paths.js';
import { blanked, extentOf, nodesOf } from '../syntax/nodes.js';
import { type Import, placeOf, type SourceFile, type SourceLanguage, topOf } from './language.js';
import { filesLike, perTree } from './own-files.js';
import { type Scoping, shadowsOf } from './shadows.js';
import { Uses } from './uses.js';

const MODULE = /^module[ \t]+"?([^\s"]+)/m;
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

const ownModules = perTree(async (tree) => {
  const files = await filesLike(/(?:^|\/)go\.mod$/, tree);
  return files.flatMap(([path, text]) => (isVendored(path) ? [] : (MODULE.exec(text)?.[1] ?? [])));
});

export const go: SourceLanguage = {
  files: /\.go$/,
  interpreters: [],
  pack: 'go',
  importSites: /["'`][^"'`\n]*/g,
  imports: goImports,
  code: ({ text, parse }) => blanked(text, nodesOf(parse('go'), 'comment').map(extentOf)),
  unspoken: { extension: null, index: null },
  slashed: (module) => module,
  ownRoot: null,
  // A path with no host belongs to the standard library, which is not a dependency.
  modulesOf: (name) => (/^[^/]+\.[^/]+\//.test(name) ? [name] : []),
  isPackage: async ({ names: [name = ''] }, { tree }) =>
    topOf(name).includes('.') && !(await ownModules(tree)).some((own) => isUnder(name, own)),
  nickname: repositoryOf,
};

async function goImports({ path, text, tree, parse }: SourceFile): Promise<Import[]> {
  const file = await nearest(path, ['go.mod'], tree);
  const own = MODULE.exec((file && (await tree.read(file))) ?? '')?.[1];
  const root = parse('go');
  const specs = nodesOf(root, 'import_spec').map((node) => {
    const name = node.field('path')?.text().slice(1, -1) ?? '';
    return { node, name, local: node.field('name')?.text() ?? packageName(name) };
  });
  const locals = specs.map(({ local }) => local);
  const uses = new Uses(() => ({
    code: blanked(text, nodesOf(root, ...TEXT).map(extentOf)),
    joint: '.',
    shadows: shadowsOf(root, locals, SCOPING, []),
  }));
  return specs.map(({ node, name, local }) => {
    const isOwn = file !== null && own !== undefined && isUnder(name, own);
    const paths = isOwn ? [joinPath(file, '..', name.slice(own.length))] : [];
    const base = { names: [name], unversioned: withoutMajor(name), paths };
    const listUses = (): Import[] =>
      local === '.'
        ? uses.ofAll(base, locals, ({ head }) => /^[A-Z]/.test(head))
        : uses.of(local, base, ({ rest }) => rest.length > 0);
    return { ...placeOf(node), ...base, uses: listUses };
  });
}

/**
 * By convention, a package's name is the last part of its path, without the characters that a name
 * cannot contain.
 */
function packageName(path: string): string {
  return (withoutMajor(path).split('/').at(-1) ?? '').replace(/^go-|[.-]go$|-/g, '');
}
