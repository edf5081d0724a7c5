export type Ecosystem = 'npm' | 'pypi' | 'go' | 'cargo' | 'maven' | 'gem';

export interface Dependency {
  ecosystem: Ecosystem;
  /** As the manifest spells it. For Maven, `group:artifact`. */
  name: string;
  /** Its offset in the manifest. */
  start: number;
}

/** What a manifest's reader finds. Without `start`, the name is looked for in the text. */
export interface Declared {
  name: string;
  start?: number;
}

const MANIFESTS = [
  ['package.json', 'npm', /(?:^|\/)package\.json$/],
  ['requirements', 'pypi', /requirements[^/]{0,80}\.(?:txt|in)$|requirements\/[^/]+\.(?:txt|in)$/i],
  ['pyproject', 'pypi', /(?:^|\/)pyproject\.toml$/],
  ['pipfile', 'pypi', /(?:^|\/)Pipfile$/],
  ['setup.cfg', 'pypi', /(?:^|\/)setup\.cfg$/],
  ['setup.py', 'pypi', /(?:^|\/)setup\.py$/],
  ['go.mod', 'go', /(?:^|\/)go\.mod$/],
  ['cargo', 'cargo', /(?:^|\/)Cargo\.toml$/],
  ['pom', 'maven', /(?:^|\/)pom\.xml$/],
  ['gradle', 'maven', /\.gradle(?:\.kts)?$/],
  ['catalog', 'maven', /\.versions\.toml$/],
  ['gemfile', 'gem', /(?:^|\/)(?:Gemfile|gems\.rb)$|\.gem(?:spec|file)$/],
] as const;

export type Format = (typeof MANIFESTS)[number][0];

export function manifestAt(path: string): { format: Format; ecosystem: Ecosystem } | undefined {
  const found = MANIFESTS.find(([, , name]) => name.test(path));
  return found && !isVendored(path) ? { format: found[0], ecosystem: found[1] } : undefined;
}

/** Installed copies of other people's packages, whose dependencies are not the project's choice. */
export function isVendored(path: string): boolean {
  return /(?:^|\/)(?:node_modules|site-packages|vendor\/[\w-]+\.[a-z]{2,3})\//.test(path);
}
