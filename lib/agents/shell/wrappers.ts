// The programs that run another program, and how to find that one among their arguments.
import { getOptionValues, hasOption, readArguments } from '../../system/shell-arguments.js';

interface WrappedCommand {
  words: string[];
  /** The changes of directory that the wrapper makes first. */
  folders?: string[];
  /** True if the wrapper supplies the project's own packages. */
  isManaged?: boolean;
}

export const PACKAGE_MANAGERS = ['npm', 'pnpm', 'yarn', 'bun'];
const NPX = '-p --package -c --call -C --dir --cwd --prefix --workspace --filter -F --registry';
const UV = `--with -w --with-editable --with-requirements --from -p --python --package --extra --group
  --no-extra --no-group --only-group --env-file --directory --project --index --default-index -i
  --index-url --extra-index-url -f --find-links --config-file --cache-dir --color --resolution
  --prerelease --exclude-newer --python-preference --python-platform --link-mode -P`;
const CONDA = '-n --name -p --prefix --cwd';
const MISE = '-C --cd -E --env -j --jobs -c --command';

/** Maps each runner that supplies the project's packages to its options that take a value. */
const ENVIRONMENTS: Record<string, string> = {
  'bundle exec': '--gemfile',
  'bundler exec': '--gemfile',
  'composer exec': '-d --working-dir',
  'uv run': UV,
  'poetry run': '-C --directory -P --project',
  'pipenv run': '--python',
  'pdm run': '-p --project --venv',
  'hatch run': '-e --env -p --project',
  'rye run': '--pyproject',
  'pixi run': '-e --environment --manifest-path',
  'conda run': CONDA,
  'mamba run': CONDA,
  'micromamba run': CONDA,
};

/** The same for every wrapper. `*` is an operand of the wrapper's own, such as a time limit. */
const WRAPPERS = Object.entries({
  ...ENVIRONMENTS,
  command: '',
  builtin: '',
  exec: '-a',
  nohup: '',
  setsid: '',
  time: '-f -o',
  nice: '-n',
  env: '-u --unset -C --chdir -S',
  sudo: '-u --user -g --group -h -D --chdir',
  doas: '-u',
  stdbuf: '-i -o -e',
  'timeout *': '-k -s --signal --kill-after',
  'flock *': '-w --timeout',
  xargs: '-a -d -E -I -L -n -P -s',
  'xvfb-run': '-n -s --server-args',
  npx: `${NPX} -w`,
  pnpx: NPX,
  bunx: NPX,
  corepack: '',
  'cross-env': '',
  node: '-r --require --import -e --eval -p --print',
  uvx: UV,
  'uv tool run': UV,
  'pipx run': '--spec --python',
  'coverage run': '--source --rcfile --include --omit',
  'mise exec': MISE,
  'mise x': MISE,
  'direnv exec *': '',
  'asdf exec': '',
  'rbenv exec': '',
  'pyenv exec': '',
  'fnm exec': '--using',
  'volta run': '--node --npm --pnpm --yarn',
  'rustup run *': '',
  'devbox run': '-c --config -e --env',
  'dotenv run': '-f --file',
  dotenv: '-e -f -v',
  'dotenvx run': '-f --env-file -e --env',
  'doppler run': '-p --project -c --config --command',
  'op run': '--env-file',
  'aws-vault exec *': '-d --duration --region',
}).map(([phrase, valued]) => ({ phrase, names: phrase.split(' '), valued }));

export function findWrappedCommand(program: string, args: string[]): WrappedCommand | null {
  if (program === 'find' || program === 'nix') {
    const starts = program === 'find' ? ['-exec', '-execdir'] : ['-c', '--command'];
    const index = args.findIndex((word) => starts.includes(word));
    return index < 0 ? null : { words: args.slice(index + 1) };
  }
  if (/^(?:python[\d.]*|py)$/.test(program)) {
    const words = args.flatMap(
      (word, at) => (at === 0 && word.match(/^(-m)(.+)/)?.slice(1)) || word,
    );
    const parsed = readArguments(words, '-c -W -X', true);
    return hasOption(parsed, '-m') ? { words: parsed.operands } : null;
  }
  if (PACKAGE_MANAGERS.includes(program)) {
    const {
      words: [verb = '', ...rest],
      folders,
    } = readManagerArguments(program, args);
    if (['exec', 'x', 'dlx', 'run'].includes(verb)) return { words: ['npx', ...rest], folders };
    return verb === 'git-decide' ? { words: [verb, ...rest], folders } : null;
  }
  const known = WRAPPERS.filter(({ names }) => names[0] === program);
  return known.map((wrapper) => readWrapper(wrapper, args)).find(Boolean) ?? null;
}

function readWrapper(
  { phrase, names: [program, ...verbs], valued }: (typeof WRAPPERS)[number],
  args: string[],
): WrappedCommand | null {
  let parsed = readArguments(args, valued, true);
  for (const verb of verbs) {
    if (verb !== '*' && verb !== parsed.operands[0]) return null;
    const { options, operands } = readArguments(parsed.operands.slice(1), valued, true);
    parsed = { options: parsed.options.concat(options), operands };
  }
  if (program === 'command' && hasOption(parsed, '-v', '-V')) return null;
  const folders = getOptionValues(parsed, '-C', '--chdir', '--cd', '--cwd', '--directory');
  // To these two, -c names a config.
  const short = program === 'doppler' || program === 'devbox' ? [] : ['-c'];
  const [line] = getOptionValues(parsed, ...short, '-S', '--call', '--command');
  if (line) return { words: ['sh', '-c', line], folders };
  // Mise first names the tools to load, and its command follows `--`.
  const words = program === 'mise' ? args.slice(args.indexOf('--') + 1) : parsed.operands;
  if (words.length === args.length && program === 'mise') return null;
  return { words, folders, isManaged: phrase in ENVIRONMENTS };
}

/**
 * Returns the words that a package manager passes on. It consumes the first `--`, and npm also
 * consumes its own flags before that.
 */
export function readManagerArguments(
  program: string,
  args: string[],
): { words: string[]; folders: string[] } {
  // To pnpm, -w is the workspace's root, and takes no value.
  const parsed = readArguments(args, `${NPX} --loglevel ${program === 'pnpm' ? '' : '-w'}`, true);
  const given = parsed.operands.slice(parsed.operands[0] === 'workspace' ? 2 : 0);
  const end = given.includes('--') ? given.indexOf('--') : given.length;
  const isNpmFlag = (word: string): boolean =>
    program === 'npm' && /^--(?:dry-run|json)$/.test(word);
  return {
    words: given.filter((word, index) => index > end || (index < end && !isNpmFlag(word))),
    folders: getOptionValues(parsed, '-C', '--dir', '--cwd'),
  };
}
