/** Values by key, in git's order. Section and variable names are lower-case, as git lists them. */
export type Config = Record<string, string[]>;

/** What git says of one checkout. */
export interface Checkout {
  /** The work tree, or null in a bare repository. */
  root: string | null;
  /** This worktree's own git directory. */
  gitDir: string;
  commonDir: string;
  /** Our folder for what is never pushed, shared by all worktrees. */
  stateDir: string;
  sha256: boolean;
  reftable: boolean;
  /** The keys that we use, as they were when the repository was opened. */
  config: Config;
}

export function configValue({ config }: Pick<Checkout, 'config'>, key: string): string | null {
  return config[key]?.at(-1) ?? null;
}

export function configFlag(checkout: Pick<Checkout, 'config'>, key: string): boolean | null {
  const value = configValue(checkout, key);
  return value === null ? null : !/^(?:false|no|off|0|)$/i.test(value);
}

export function listRemoteNames({ config }: { config: Config }): string[] {
  return Object.keys(config).flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
}
