// Reads the older form of ESLint's config, with `extends` and `overrides`, which oxlint uses too.

import { asList, asTable, asTexts } from '../../domain/json.js';
import type { LintLayer, LintReach } from './ban.js';
import type { ConfigFile, Configs } from './configs.js';
import { layersOfRules } from './eslint-rules.js';
import { commonFolder, globByName, withContents } from './globs.js';
import { configOrScript, ownModule } from './scripts.js';
import { UnsettledText } from './unsettled.js';

const MOST_HOPS = 6;

/** Globs are relative to `folder`, even if they are in a file that the config extends. */
export async function rcLayers(
  data: unknown,
  file: ConfigFile,
  folder: string,
  outer: LintReach | null,
  configs: Configs,
  depth = 0,
): Promise<LintLayer[]> {
  const block = asTable(data);
  const fileSet = outer && ignoring(outer, asTexts(block.ignorePatterns), folder, globByName);
  const layers: LintLayer[] = [];
  for (const base of depth < MOST_HOPS ? asList(block.extends) : []) {
    const path = typeof base === 'string' && (await basePath(base, file.path, configs));
    const from = path ? await configOrScript(path, configs) : file;
    const given = path ? from.data : base;
    layers.push(...(await rcLayers(given, from, folder, fileSet, configs, depth + 1)));
  }
  layers.push(...layersOfRules(block.rules, fileSet, file, configs));
  for (const override of depth < MOST_HOPS ? asList(block.overrides) : []) {
    const { files, excludedFiles, excludeFiles } = asTable(override);
    const inner = narrowed(fileSet, files, excludedFiles ?? excludeFiles, folder, globByName);
    layers.push(...(await rcLayers(override, file, folder, inner, configs, depth + 1)));
  }
  return layers;
}

type Globber = (folder: string, glob: string) => string;

/** Narrows `outer` by a block's `files` and `ignores`. Returns null if any of them is not known. */
export function narrowed(
  outer: LintReach | null,
  files: unknown,
  ignores: unknown,
  folder: string,
  toGlob: Globber,
): LintReach | null {
  const given = [files, ignores].map((list) => asList(list).map(knownGlob));
  if (!outer || given.flat().includes(undefined)) return null;
  const [listed = [], ignored = []] = given.map(asTexts);
  const wanted = listed.filter((glob) => !glob.startsWith('!'));
  const unwanted = listed.flatMap((glob) => (glob.startsWith('!') ? [glob.slice(1)] : []));
  const caveats = [
    ...(outer.caveats ?? []),
    ...(asList(files).some((glob) => glob instanceof UnsettledText)
      ? ['The config computes which files of its folders to check. The rule covers them all.']
      : []),
  ];
  // Inside a block that covers one folder, a glob for any folder applies only to that folder.
  const within = commonFolder(outer.include);
  const include = wanted.map((glob) =>
    toGlob(toGlob('', glob).startsWith('**/') && within.startsWith(folder) ? within : folder, glob),
  );
  const inner = { ...outer, caveats, include: include.length > 0 ? include : outer.include };
  return ignoring(inner, [...unwanted, ...ignored], folder, toGlob);
}

/** A glob whose end is computed is treated as covering its whole folder. */
function knownGlob(given: unknown): string | undefined {
  if (given instanceof UnsettledText)
    return /\/$/.test(given.start) ? `${given.start}**` : undefined;
  return typeof given === 'string' && !given.includes('!(') ? given : undefined;
}

export function ignoring(
  fileSet: LintReach,
  ignores: string[],
  folder: string,
  toGlob: Globber,
): LintReach {
  const lines = ignores.filter((glob) => !glob.startsWith('!'));
  const negated = ignores
    .filter((glob) => /^!(?!\.|\*\*\/\*$)/.test(glob))
    .map((glob) => glob.slice(1));
  // A final `!**/*` cancels everything that was ignored before it.
  const isUndone = ignores.at(-1) === '!**/*';
  const exclude = lines
    .filter((glob) => !/^(?:\*\*\/|\/)?\*+$/.test(glob) || ignores.length === lines.length)
    .flatMap((glob) => withContents(toGlob(folder, glob)));
  const caveat = `The config ignores files and takes back ${negated[0]}, which the rule cannot follow.`;
  return {
    include: fileSet.include,
    exclude: isUndone ? [] : [...fileSet.exclude, ...exclude],
    caveats: [...(fileSet.caveats ?? []), ...(negated.length > 0 ? [caveat] : [])],
  };
}

/** `acme` is short for eslint-config-acme, and `@acme` for @acme/eslint-config. */
async function basePath(base: string, from: string, configs: Configs): Promise<string | undefined> {
  const [, scope = '', rest = ''] = /^(@[^/]+\/?)?(.*)/.exec(base) ?? [];
  const full = rest ? `${scope}eslint-config-${rest}` : `${scope}/eslint-config`;
  const isPath = /\.jsonc?$/.test(base) && !scope;
  return (
    (await ownModule(base, from, configs)) ?? ownModule(isPath ? `./${base}` : full, from, configs)
  );
}
