import { isUnder, joinPath } from '../paths.js';
import { nodesOf } from '../syntax/parser.js';
import { nearest } from './aliases.js';
import { type Import, placeOf, type Source } from './import.js';

export async function goImports({ path, root, tree }: Source): Promise<Import[]> {
  const file = await nearest(path, ['go.mod'], tree);
  const own = /^module[ \t]+"?([^\s"]+)/m.exec((file && (await tree.read(file))) ?? '')?.[1];
  return nodesOf(root, 'import_spec').map((node) => {
    const name = node.field('path')?.text().slice(1, -1) ?? '';
    const isOwn = file !== null && own !== undefined && isUnder(name, own);
    const paths = isOwn ? [joinPath(file, '..', name.slice(own.length))] : [];
    return { ...placeOf(node), names: [name, withoutMajor(name)], paths };
  });
}

/** Each major version of a Go module has its own path: `/v2`, or `.v2` at gopkg.in. */
export function withoutMajor(name: string): string {
  return name.replace(name.startsWith('gopkg.in/') ? /\.v\d+(?=\/|$)/ : /\/v\d+(?=\/|$)/, '');
}
