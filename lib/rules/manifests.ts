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
  type ComputedDeclaration,
  type Declaration,
  type Ecosystem,
  type Installer,
  type ManifestFormat,
  matchesName,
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
import { findUnreadDeclarations } from './manifests/unread.js';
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

// No manifest format has one of these extensions. Testing them first saves a hook the 2 ms that
// compiling every format's pattern would cost.
const NEVER_A_MANIFEST =
  /\.(?:[cm]?[jt]sx?|go|rs|java|kt|php|dart|vue|svelte|html|s?css|md|sql|c|h|cpp)$/;

export interface Package {
  ecosystem: Ecosystem;
  /** The name as the manifest spells it. */
  name: string;
  /** The version or the range, in the ecosystem's own syntax. */
  version?: string | undefined;
}

export interface Dependency extends Package {
  /** The offset of the declaration in the manifest. */
  start: number;
}

/** Everything that a manifest declares. A package may appear several times. */
export interface ManifestReading {
  direct: Dependency[];
  /** The packages that are listed only because another package needs them. */
  indirect: Dependency[];
  /** The packages that are listed only to set their version, in case something needs them. */
  pinned: Dependency[];
  computed: ComputedDeclaration[];
}

export interface InstallerUse {
  ecosystem: Ecosystem;
  installer: Installer;
  /** The words that follow the program. */
  words: string[];
}

/**
 * Returns the manifest format of a file. Without `text`, only the file's name can identify a
 * manifest.
 */
export function findManifestFormat(
  path: string,
  text?: string,
): { manifest: ManifestFormat; ecosystem: Ecosystem } | undefined {
  if (NEVER_A_MANIFEST.test(path)) return undefined;
  const fits = ({ files, mark }: ManifestFormat): boolean =>
    files.test(path) && (mark === undefined || text?.includes(mark) === true);
  for (const ecosystem of ECOSYSTEMS) {
    const manifest = ecosystem.manifests.find(fits);
    if (manifest) return isInstalled(path) ? undefined : { manifest, ecosystem };
  }
  return undefined;
}

/**
 * Returns a manifest's direct dependencies, each package once, or nothing for any other file.
 * Throws `CannotCheck` for a manifest that does not parse.
 */
export async function listDependencies(path: string, text: string): Promise<Dependency[]> {
  const { direct } = await readManifest(path, text);
  return firstOfEach(direct, packageKey);
}

export async function readManifest(path: string, text: string): Promise<ManifestReading> {
  const reading: ManifestReading = { direct: [], indirect: [], pinned: [], computed: [] };
  const found = findManifestFormat(path, text);
  if (!found)
    return { ...reading, computed: isInstalled(path) ? [] : findUnreadDeclarations(path, text) };
  if (text.trim() === '') return reading;
  for (const declaration of await readDeclarations(found.manifest, text)) {
    if ('clues' in declaration) reading.computed.push(declaration);
    else {
      const { name, start = findNameOffset(name, text), ecosystem = found.ecosystem } = declaration;
      reading[declaration.role ?? 'direct'].push({
        ecosystem,
        name,
        start,
        version: declaration.version,
      });
    }
  }
  return reading;
}

/**
 * Returns the packages that a change to a manifest adds and removes. A version change is neither.
 */
export async function diffDependencies(
  change: Pick<FileChange, 'path' | 'before' | 'after'>,
): Promise<{ added: Dependency[]; removed: Dependency[] }> {
  try {
    const before = await listDependencies(change.path, change.before ?? '');
    const after = await listDependencies(change.path, change.after ?? '');
    return {
      added: subtractDependencies(after, before),
      removed: subtractDependencies(before, after),
    };
  } catch (error) {
    if (error instanceof CannotCheck) return { added: [], removed: [] };
    throw error;
  }
}

/**
 * Returns the installers that a command may be running. Most commands have no installer's verb, so
 * the verbs are tested first.
 */
export function findInstallers({ program, args }: AgentCommand): InstallerUse[] {
  return ECOSYSTEMS.flatMap((ecosystem) =>
    ecosystem.installers.flatMap((installer) => {
      const hasVerb = installer.verbs.some((verb) => args.includes(verb.split(' ')[0] ?? ''));
      const prefix = hasVerb && installer.program.exec([program, ...args, ''].join(' '));
      return prefix
        ? { ecosystem, installer, words: args.slice(prefix[0].split(' ').length - 2) }
        : [];
    }),
  );
}

export function normalizePackageName({ ecosystem, name }: Package): string {
  return ecosystem.identity(name);
}

/**
 * Returns a key that is the same for every spelling of a package, and differs between ecosystems.
 */
export function packageKey(pkg: Package): string {
  return `${pkg.ecosystem.name} ${normalizePackageName(pkg)}`;
}

/** Returns true if `value`, the value of a FORBID_DEPENDENCY rule, names the package. */
export function matchesPackage(
  value: string,
  { ecosystem, name }: Package,
  exact = false,
): boolean {
  const { isNamed, identity } = ecosystem;
  return isNamed
    ? isNamed(value, name, exact)
    : matchesName(identity(name), identity(value), exact);
}

function isInstalled(path: string): boolean {
  return isVendored(path) || INSTALLED.test(path);
}

async function readDeclarations(manifest: ManifestFormat, text: string): Promise<Declaration[]> {
  try {
    return await manifest.read(text);
  } catch {
    throw new CannotCheck('syntax', 'it is not a valid manifest, so its dependencies are unknown');
  }
}

/**
 * Finds a package's name in the text, because TOML parsers keep no positions. In a declaration, the
 * name is a key or starts a string.
 */
function findNameOffset(name: string, text: string): number {
  const artifact = name.slice(name.indexOf(':') + 1);
  for (
    let offset = text.indexOf(artifact);
    offset >= 0;
    offset = text.indexOf(artifact, offset + 1)
  ) {
    const before = text.slice(Math.max(offset - 200, 0), offset).replace(/^.*\n/s, '');
    const isWhole = !/[\w-]/.test(text.charAt(offset + artifact.length));
    const isCommentOrMetadata = /#|^\s*(?:description|keywords|name) ?=/.test(before);
    if (isWhole && !isCommentOrMetadata && /(?:^[\s-]*|["'.:])$/.test(before)) return offset;
  }
  return 0;
}

function subtractDependencies(all: Dependency[], others: Dependency[]): Dependency[] {
  const known = new Set(others.map(packageKey));
  return all.filter((dependency) => !known.has(packageKey(dependency)));
}
