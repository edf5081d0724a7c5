import { isProse } from '../documents.js';
import { detectLanguage, findEmbeddingExtension, findUnparsedExtension } from '../languages.js';
import { findManifestFormat } from '../manifests.js';

const SCRIPT_OR_CONFIG =
  /\.(?:(?:ba|z)?sh|ps[dm]?1|bat|cmd|sql|ya?ml|toml|json[c5]?|ini|cfg|conf|env|properties|tf)$|(?:^|\/)(?:Docker|Make)file$/i;

/** Returns true if a file's name says that it is text, whatever bytes it holds. */
export function isNamedAsText(path: string): boolean {
  const finders = [
    detectLanguage,
    findUnparsedExtension,
    findEmbeddingExtension,
    findManifestFormat,
  ];
  return finders.some((find) => find(path)) || isProse(path) || SCRIPT_OR_CONFIG.test(path);
}
