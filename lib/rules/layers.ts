// Reads the stored value of REQUIRE_LAYERS, such as `src/ui, src/cli > src/app > src/core`.

export interface Layer {
  /** A path from the repository root, or a module's name. */
  name: string;
  /** Counts from the left. A layer may not import one of a lower rank. */
  rank: number;
  /** The globs of the layer's files. */
  globs: string[];
}

/** Returns the layers with the longest name first, so that a nested layer comes before its parent. */
export function parseLayers(value: string): Layer[] {
  return value
    .split(' > ')
    .flatMap((row, rank) => row.split(', ').map((name) => ({ name, rank, globs: toGlobs(name) })))
    .sort((a, b) => b.name.length - a.name.length);
}

/** Returns true for `shop.web` or `crate::web`, and false for a path. */
export function isModuleName(name: string): boolean {
  return !name.includes('/') && /\w[.:\\]/.test(name);
}

function toGlobs(name: string): string[] {
  // A Rust module keeps its first file beside its folder.
  if (!isModuleName(name)) return [name, `${name}.rs`];
  // A module's name does not say which source folder it is in. C# names a folder `Shop.Web`.
  const parts = name.replace(/^crate::/, 'src::').split(/\.|::|\\/);
  return [`**/${parts.join('/')}`, `**/${parts.join('/')}.*`, `**/${parts.join('.')}`];
}
