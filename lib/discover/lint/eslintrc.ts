// Reads the older form of ESLint's config, with `extends` and `overrides`, which oxlint uses too.

import { asList, asTable, asTexts } from '../../domain/json.js';
import type { FileSet, LintLayer } from './ban.js';
import type { ConfigFile, Configs } from './configs.js';
import { readRuleLayers } from './eslint-rules.js';
import { addContentsGlob, findCommonFolder, toRootGlobAtAnyDepth } from './globs.js';
import type { ScriptCheck } from './script-bans.js';
import { readConfigOrScript, resolveOwnModule } from './scripts.js';
import { PartlyKnownText } from './unknown-values.js';

const MAX_DEPTH = 6;

/** Globs are relative to `folder`, even if they are in a file that the config extends. */
export async function readRcLayers(
  data: unknown,
  file: ConfigFile,
  folder: string,
  outer: FileSet | null,
  configs: Configs,
  dialect: ScriptCheck['dialect'] = 'eslint',
  depth = 0,
): Promise<LintLayer[]> {
  const block = asTable(data);
  const fileSet =
    outer && applyIgnores(outer, asTexts(block.ignorePatterns), folder, toRootGlobAtAnyDepth);
  const layers: LintLayer[] = [];
  for (const base of depth < MAX_DEPTH ? asList(block.extends) : []) {
    const path = typeof base === 'string' && (await resolveBaseConfig(base, file.path, configs));
    const from = path ? await readConfigOrScript(path, configs) : file;
    const given = path ? from.data : base;
    layers.push(...(await readRcLayers(given, from, folder, fileSet, configs, dialect, depth + 1)));
  }
  layers.push(...readRuleLayers(block.rules, fileSet, file, configs, dialect));
  for (const override of depth < MAX_DEPTH ? asList(block.overrides) : []) {
    const { files, excludedFiles, excludeFiles } = asTable(override);
    const inner = narrowFileSet(
      fileSet,
      files,
      excludedFiles ?? excludeFiles,
      folder,
      toRootGlobAtAnyDepth,
    );
    layers.push(
      ...(await readRcLayers(override, file, folder, inner, configs, dialect, depth + 1)),
    );
  }
  return layers;
}

type GlobConverter = (folder: string, glob: string) => string;

/** Narrows `outer` by a block's `files` and `ignores`. Returns null if any of them is not known. */
export function narrowFileSet(
  outer: FileSet | null,
  files: unknown,
  ignores: unknown,
  folder: string,
  toGlob: GlobConverter,
): FileSet | null {
  const given = [files, ignores].map((list) => asList(list).map(toKnownGlob));
  if (!outer || given.flat().includes(undefined)) return null;
  const [listed = [], ignored = []] = given.map(asTexts);
  const wanted = listed.filter((glob) => !glob.startsWith('!'));
  const unwanted = listed.flatMap((glob) => (glob.startsWith('!') ? [glob.slice(1)] : []));
  const caveats = [
    ...(outer.caveats ?? []),
    ...(asList(files).some((glob) => glob instanceof PartlyKnownText)
      ? ['The config computes which files of its folders to check. The rule covers them all.']
      : []),
  ];
  // Inside a block that covers one folder, a glob for any folder applies only to that folder.
  const within = findCommonFolder(outer.include);
  const include = wanted.map((glob) =>
    toGlob(toGlob('', glob).startsWith('**/') && within.startsWith(folder) ? within : folder, glob),
  );
  const inner = { ...outer, caveats, include: include.length > 0 ? include : outer.include };
  return applyIgnores(inner, [...unwanted, ...ignored], folder, toGlob);
}

/** A glob whose end is computed is treated as covering its whole folder. */
function toKnownGlob(given: unknown): string | undefined {
  if (given instanceof PartlyKnownText)
    return /\/$/.test(given.start) ? `${given.start}**` : undefined;
  return typeof given === 'string' && !given.includes('!(') ? given : undefined;
}

export function applyIgnores(
  fileSet: FileSet,
  ignores: string[],
  folder: string,
  toGlob: GlobConverter,
): FileSet {
  const lines = ignores.filter((glob) => !glob.startsWith('!'));
  const negated = ignores
    .filter((glob) => /^!(?!\.|\*\*\/\*$)/.test(glob))
    .map((glob) => glob.slice(1));
  // A final `!**/*` cancels everything that was ignored before it.
  const isUndone = ignores.at(-1) === '!**/*';
  const exclude = lines
    .filter((glob) => !/^(?:\*\*\/|\/)?\*+$/.test(glob) || ignores.length === lines.length)
    .flatMap((glob) => addContentsGlob(toGlob(folder, glob)));
  const caveat = `The config ignores files with the exception ${negated[0]}, which the rule cannot follow.`;
  return {
    include: fileSet.include,
    exclude: isUndone ? [] : [...fileSet.exclude, ...exclude],
    caveats: [...(fileSet.caveats ?? []), ...(negated.length > 0 ? [caveat] : [])],
  };
}

/** `acme` is short for eslint-config-acme, and `@acme` for @acme/eslint-config. */
async function resolveBaseConfig(
  base: string,
  from: string,
  configs: Configs,
): Promise<string | undefined> {
  const [, scope = '', rest = ''] = /^(@[^/]+\/?)?(.*)/.exec(base) ?? [];
  const full = rest ? `${scope}eslint-config-${rest}` : `${scope}/eslint-config`;
  const isPath = /\.jsonc?$/.test(base) && !scope;
  return (
    (await resolveOwnModule(base, from, configs)) ??
    resolveOwnModule(isPath ? `./${base}` : full, from, configs)
  );
}
