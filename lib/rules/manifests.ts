import type { AgentCommand, FileChange } from '../domain/change.js';
import { isVendored } from '../domain/places.js';
import { firstOfEach } from '../system/lists.js';
import { cargo } from './manifests/cargo.js';
import { cocoapods } from './manifests/cocoapods.js';
import { composer } from './manifests/composer.js';
import { conan } from './manifests/conan.js';
import { conda } from './manifests/conda.js';
import { deno } from './manifests/deno.js';
import {
  type Computed,
  type Declaration,
  type Ecosystem,
  type Installer,
  isCalled,
  type ManifestFormat,
} from './manifests/ecosystem.js';
import { gem } from './manifests/gem.js';
import { goModules } from './manifests/go.js';
import { maven } from './manifests/maven.js';
import { mix } from './manifests/mix.js';
import { npm } from './manifests/npm.js';
import { nuget } from './manifests/nuget.js';
import { pub } from './manifests/pub.js';
import { pypi } from './manifests/pypi.js';
import { sbt } from './manifests/sbt.js';
import { swiftPackages } from './manifests/swift.js';
import { unreadDeclarations } from './manifests/unread.js';
import { vcpkg } from './manifests/vcpkg.js';
import { CannotCheck } from './unchecked.js';

export const ECOSYSTEMS: Ecosystem[] = [
  npm,
  deno,
  pypi,
  conda,
  goModules,
  cargo,
  maven,
  sbt,
  gem,
  nuget,
  composer,
  swiftPackages,
  cocoapods,
  pub,
  mix,
  vcpkg,
  conan,
];

// Where package managers put the manifests of what they install.
const INSTALLED =
  /(?:^|\/)(?:Pods|\.build\/checkouts|Carthage\/Checkouts|\.pub-cache|bower_components|vcpkg_installed)\/|(?:^|\/)(?:vendor\/.+\/composer\.json|deps\/[^/]+\/mix\.exs|obj\/[^/]+\.nuget\.g\.\w+)$/;

// No format has one of these, and compiling every format's pattern would cost a hook 2 ms.
const NEVER = /\.(?:[cm]?[jt]sx?|go|rs|java|kt|php|dart|vue|svelte|html|s?css|md|sql|c|h|cpp)$/;

export interface Package {
  ecosystem: Ecosystem;
  /** As the manifest spells it. */
  name: string;
}

export interface Dependency extends Package {
  /** Its offset in the manifest. */
  start: number;
}

/** All that a manifest says. One package may be there several times. */
export interface ManifestReading {
  direct: Dependency[];
  /** Listed only because another package needs them. */
  indirect: Dependency[];
  computed: Computed[];
}

export interface InstallerUse {
  ecosystem: Ecosystem;
  installer: Installer;
  /** What follows the program. */
  words: string[];
}

/** Without `text`, only a file that its name shows to be a manifest is one. */
export function manifestAt(
  path: string,
  text?: string,
): { manifest: ManifestFormat; ecosystem: Ecosystem } | undefined {
  if (NEVER.test(path)) return undefined;
  const fits = ({ files, mark }: ManifestFormat): boolean =>
    (mark === undefined || text?.includes(mark) === true) && files.test(path);
  for (const ecosystem of ECOSYSTEMS) {
    const manifest = ecosystem.manifests.find(fits);
    if (manifest) return isInstalled(path) ? undefined : { manifest, ecosystem };
  }
  return undefined;
}

/**
 * What a manifest depends on, each package once. Any other file depends on nothing. Throws
 * `CannotCheck` for a manifest that does not parse.
 */
export async function dependenciesOf(path: string, text: string): Promise<Dependency[]> {
  const { direct } = await readManifest(path, text);
  return firstOfEach(direct, packageKey);
}

export async function readManifest(path: string, text: string): Promise<ManifestReading> {
  const reading: ManifestReading = { direct: [], indirect: [], computed: [] };
  const found = manifestAt(path, text);
  if (!found)
    return { ...reading, computed: isInstalled(path) ? [] : unreadDeclarations(path, text) };
  if (text.trim() === '') return reading;
  for (const one of await declaredIn(found.manifest, text)) {
    if ('clues' in one) reading.computed.push(one);
    else {
      const { name, start = offsetOf(name, text), ecosystem = found.ecosystem } = one;
      reading[one.indirect ? 'indirect' : 'direct'].push({ ecosystem, name, start });
    }
  }
  return reading;
}

/** The packages that a change to a manifest adds and removes. A new version is neither. */
export async function dependencyChanges(
  change: Pick<FileChange, 'path' | 'before' | 'after'>,
): Promise<{ added: Dependency[]; removed: Dependency[] }> {
  try {
    const before = await dependenciesOf(change.path, change.before ?? '');
    const after = await dependenciesOf(change.path, change.after ?? '');
    return { added: without(after, before), removed: without(before, after) };
  } catch (error) {
    if (error instanceof CannotCheck) return { added: [], removed: [] };
    throw error;
  }
}

/** The installers that a command may be a use of. Most commands have no verb of any. */
export function installersOf({ program, args }: AgentCommand): InstallerUse[] {
  return ECOSYSTEMS.flatMap((ecosystem) =>
    ecosystem.installers.flatMap((installer) => {
      const hasVerb = installer.verbs.some((verb) => args.includes(verb.split(' ')[0] ?? ''));
      const lead = hasVerb && installer.program.exec([program, ...args, ''].join(' '));
      return lead ? { ecosystem, installer, words: args.slice(lead[0].split(' ').length - 2) } : [];
    }),
  );
}

export function packageIdentity({ ecosystem, name }: Package): string {
  return ecosystem.identity(name);
}

/** The same for one package, and for no package of another ecosystem. */
export function packageKey(one: Package): string {
  return `${one.ecosystem.name} ${packageIdentity(one)}`;
}

/** True if `value`, as FORBID_DEPENDENCY gives it, names the package. */
export function namesPackage(value: string, { ecosystem, name }: Package, exact = false): boolean {
  const { isNamed, identity } = ecosystem;
  return isNamed ? isNamed(value, name, exact) : isCalled(identity(name), identity(value), exact);
}

function isInstalled(path: string): boolean {
  return isVendored(path) || INSTALLED.test(path);
}

async function declaredIn(manifest: ManifestFormat, text: string): Promise<Declaration[]> {
  try {
    return await manifest.read(text);
  } catch {
    throw new CannotCheck('syntax', 'it is not a valid manifest, so its dependencies are unknown');
  }
}

/** TOML parsers keep no positions. A declaration has the name as a key or at a string's start. */
function offsetOf(name: string, text: string): number {
  const artifact = name.slice(name.indexOf(':') + 1);
  for (let at = text.indexOf(artifact); at >= 0; at = text.indexOf(artifact, at + 1)) {
    const lead = text.slice(Math.max(at - 200, 0), at).replace(/^.*\n/s, '');
    const isWhole = !/[\w-]/.test(text.charAt(at + artifact.length));
    const isAside = /#|^\s*(?:description|keywords|name) ?=/.test(lead);
    if (isWhole && !isAside && /(?:^[\s-]*|["'.:])$/.test(lead)) return at;
  }
  return 0;
}

function without(all: Dependency[], others: Dependency[]): Dependency[] {
  const known = new Set(others.map(packageKey));
  return all.filter((dependency) => !known.has(packageKey(dependency)));
}
