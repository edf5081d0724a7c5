/** Where a job gets git-decide: a packed build that the repository tracks, or a repository of its source. */
export type BuildSource = { packed: string } | { url: string; revision: string };

export interface CiHost {
  name: string;
  /** The file that holds the job, relative to the repository root. */
  file: string;
  /** Where the packed build is kept. The name avoids `.tgz`, since many projects ignore `*.tgz`. */
  packed: string;
  /** True if the project's other jobs are in the same file. */
  sharesFile: boolean;
  /** Returns the job's lines. `stages` are the stages that the file declares. */
  job(source: BuildSource, stages: string[]): string[];
  /** What the user still has to do in the CI host's own settings. */
  step: string;
  /** How to let the job read a followed repository that is private. */
  followStep: string;
}

/** The command that runs the guard, once the lines of `buildInstallScript` have run. */
export const GUARD_COMMAND = 'node "$tool/bin/git-decide.cjs" guard';

/**
 * Returns shell lines that install git-decide in the empty folder `$tool`. npm runs in that folder
 * so that it reads no `.npmrc` from the change. npm is given no URL, because npm 12 would refuse
 * it.
 */
export function buildInstallScript(source: BuildSource): string[] {
  const flags = '--ignore-scripts --no-audit --no-fund';
  if ('url' in source) {
    return [
      'git init --quiet "$tool"',
      `git -C "$tool" fetch --quiet --depth 1 '${source.url}' '${source.revision}'`,
      'git -C "$tool" checkout --quiet FETCH_HEAD',
      `(cd "$tool" && npm ci --include=dev ${flags} && npm run build)`,
    ];
  }
  return [
    '# The build comes from the default branch, so that a change cannot choose its judge.',
    'git fetch --quiet --no-tags origin HEAD',
    'take_build() {',
    `  git cat-file blob "$1:${source.packed}" >"$tool/build.tgz" &&`,
    '    tar -tzf - bin/git-decide.cjs <"$tool/build.tgz" >/dev/null',
    '}',
    'if ! take_build FETCH_HEAD 2>/dev/null; then',
    '  echo "warning: the default branch has no sound build of git-decide, so this change brings its own." >&2',
    '  if ! take_build HEAD; then',
    `    echo "error: ${source.packed} is missing or damaged. Run git decide doctor." >&2`,
    '    exit 2',
    '  fi',
    'fi',
    '# All that npm fetches is the parsers.',
    `(cd "$tool" && tar -xzf build.tgz && npm install ${flags})`,
  ];
}

export function indentLines(lines: string[], spaces: number): string[] {
  return lines.map((line) => ' '.repeat(spaces) + line);
}
