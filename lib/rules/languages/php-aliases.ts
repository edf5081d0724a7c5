import type { Tree } from '../../domain/change.js';
import { isObject, parseJsonOrNull } from '../../domain/json.js';
import { findNearestFile, joinPath } from '../paths.js';
import { toSlashedName } from './language.js';

export const PHP_FILES = /\.(?:php|phtml)$/i;

/** Returns each namespace that the nearest composer.json maps to a folder, with that folder. */
export async function readAutoloadRoots(
  path: string,
  tree: Tree,
): Promise<[prefix: string, folder: string][]> {
  const file = await findNearestFile(path, ['composer.json'], tree);
  if (file === null) return [];
  const manifest = parseJsonOrNull((await tree.read(file)) ?? '');
  const tables = isObject(manifest) ? [manifest.autoload, manifest['autoload-dev']] : [];
  const mappings = tables.map((table) => isObject(table) && table['psr-4']).filter(isObject);
  return mappings
    .flatMap(Object.entries)
    .flatMap(([prefix, folders]) =>
      [folders]
        .flat()
        .map((folder): [string, string] => [
          joinPath(toSlashedName(prefix)),
          joinPath(file, '..', String(folder)),
        ]),
    );
}
