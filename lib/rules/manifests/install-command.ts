import { posix } from 'node:path';
import type { AgentCommand, Tree } from '../../domain/change.js';
import { getOptionValues, hasOption, readArguments } from '../../system/shell-arguments.js';
import { findManifestFormat, type InstallerUse, type Package } from '../manifests.js';
import { joinPath, listParentFolders } from '../paths.js';
import { extractVersion } from './ecosystem.js';

const SOURCE = /:\/\/|^git(?:hub|lab)?[+@:]|\.(?:t?gz|zip|gem)$/;
const OWN_NAME = /^[ \t{]*"?name"?\s*[:=]\s*["']([^"']+)/m;

/** What one command would add to the project. */
export interface Installation extends InstallerUse {
  packages: Package[];
  /** Repositories and archives, which may hold a package of any name. */
  sources: string[];
  /** The folder to work in, from the repository root. It may also be the path of a manifest. */
  folder: string;
  members: string[];
  isOutermost: boolean;
}

/** The manifests that an installation is for. */
export interface Destination {
  paths: string[];
  /** False if the installation is for only some of the paths, and it is not known which. */
  isSure: boolean;
}

/**
 * Returns what a command would install, or null if it does something else, such as remove a package
 * or work outside the project.
 */
export function parseInstallation(command: AgentCommand, use: InstallerUse): Installation | null {
  const { ecosystem, installer, words } = use;
  const { folders = '', members = '', packages = '', valued = '', harmless = '' } = installer;
  const given = readArguments(words, [folders, members, packages, valued].join(' '));
  const listValues = (options: string): string[] => getOptionValues(given, ...options.split(' '));
  const harmlessOptions = ['-h', '--help', ...harmless.split(' ')];
  if (
    hasOption(given, ...harmlessOptions) ||
    given.options.some((option) => harmlessOptions.includes(option.join('=')))
  )
    return null;
  const verb = installer.verbs
    .map((phrase) => phrase.split(' '))
    .find((parts) => parts.every((part, index) => part === '*' || part === given.operands[index]));
  const folder = listValues(folders).reduce(
    (from, to) => resolveFolder(command, from, to),
    command.folder,
  );
  if (!verb || isOutside(folder)) return null;
  const operands = [...given.operands.slice(verb.length), ...listValues(packages)];
  const [versionOption] = listValues('-v -V --version');
  const toPackages = (operand: string): Package[] => {
    const name = installer.parseOperand(operand);
    return name
      ? [{ ecosystem, name, version: extractVersion(operand, name) || versionOption }]
      : [];
  };
  return {
    ...use,
    packages: operands.flatMap(toPackages),
    sources: [...operands, ...listValues('-e --editable')].filter(
      (operand) => SOURCE.test(operand) && !installer.parseOperand(operand),
    ),
    folder: joinPath(folder),
    members: [...listValues(members), ...given.operands.filter((_, index) => verb[index] === '*')],
    isOutermost: hasOption(given, ...(installer.outermost ?? '').split(' ')),
  };
}

export async function findDestination(
  command: AgentCommand,
  installation: Installation,
  tree: Tree,
): Promise<Destination> {
  const { ecosystem, installer, folder, members, isOutermost } = installation;
  const files = await tree.paths();
  const manifests = files.filter((path) => findManifestFormat(path)?.ecosystem === ecosystem);
  const extension = posix.extname(installer.manifest);
  const findManifestIn = (place: string): string | undefined => {
    const inFolder = manifests.filter((path) => listParentFolders(path)[0] === place);
    const usual = inFolder.find((path) => posix.basename(path) === installer.manifest);
    if (files.includes(place)) return place;
    return usual ?? inFolder.find((path) => path.endsWith(extension)) ?? inFolder[0];
  };
  const around = [folder, ...listParentFolders(folder)].flatMap(
    (place) => findManifestIn(place) ?? [],
  );
  const own = around.at(isOutermost ? -1 : 0) ?? joinPath(folder, installer.manifest);
  const peers = manifests.filter((path) => path.endsWith(extension));
  const found = await Promise.all(
    members.map(async (member) => {
      const place = joinPath(resolveFolder(command, folder, member));
      const named = await findMemberByName(member, peers, tree);
      return named ?? findManifestIn(place) ?? (isOutside(place) ? [] : undefined);
    }),
  );
  if (folder.includes('$') || found.includes(undefined))
    return { paths: [...new Set([own, ...peers])], isSure: false };
  return { paths: members.length > 0 ? found.flatMap((path) => path ?? []) : [own], isSure: true };
}

/** Returns the only manifest that gives itself this name, with or without a scope. */
async function findMemberByName(
  name: string,
  manifests: string[],
  tree: Tree,
): Promise<string | undefined> {
  const texts = await Promise.all(manifests.map((path) => tree.read(path)));
  const names = texts.map((text) => OWN_NAME.exec(text ?? '')?.[1] ?? '');
  const whole = manifests.filter((_, index) => names[index] === name);
  const unscoped = manifests.filter((_, index) => names[index]?.endsWith(`/${name}`));
  return [whole, unscoped].find((list) => list.length === 1)?.[0];
}

function resolveFolder({ root = '' }: AgentCommand, from: string, given: string): string {
  const to = given.replaceAll('\\', '/');
  if (to.startsWith('~')) return '..';
  const isAbsolute = /^(?:[a-z]:)?\//i.test(to);
  return isAbsolute ? posix.relative(root.replaceAll('\\', '/'), to) : posix.join(from, to);
}

function isOutside(path: string): boolean {
  return /^\.\.(?:\/|$)/.test(path);
}
