import type { Tree } from '../../domain/change.js';
import { isObject, jsonOrNull } from '../../domain/json.js';
import { joinPath, nearest } from '../paths.js';
import { slashedName } from './language.js';

export const PHP_FILES = /\.(?:php|phtml)$/i;

/** Returns each namespace that the nearest composer.json maps to a folder, with that folder. */
export async function autoloaded(
  path: string,
  tree: Tree,
): Promise<[prefix: string, folder: string][]> {
  const file = await nearest(path, ['composer.json'], tree);
  if (file === null) return [];
  const manifest = jsonOrNull((await tree.read(file)) ?? '');
  const tables = isObject(manifest) ? [manifest.autoload, manifest['autoload-dev']] : [];
  const mappings = tables.map((table) => isObject(table) && table['psr-4']).filter(isObject);
  return mappings
    .flatMap(Object.entries)
    .flatMap(([prefix, folders]) =>
      [folders]
        .flat()
        .map((folder): [string, string] => [
          joinPath(slashedName(prefix)),
          joinPath(file, '..', String(folder)),
        ]),
    );
}
