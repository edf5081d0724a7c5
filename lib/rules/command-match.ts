// Compares a command's arguments with the words of a rule. Only the program knows which of its
// options take a value, so an option that is not listed here is read both ways.
import { readArguments } from '../system/shell-arguments.js';

interface Argument {
  /** Absent for an operand. */
  option?: string;
  /** The operand, or the value that surely belongs to the option. */
  value?: string | undefined;
}

const KUBE = '-n --namespace --context --kube-context --kubeconfig --cluster --user -s --server';
const COMPOSE = '--file -p --project-name --profile --env-file --project-directory';
const NODE = '-C --dir --cwd --prefix --workspace --filter -F --registry --loglevel';
/** Maps a program to options that always take a value. */
const VALUED = new Map(
  Object.entries({
    git: '-m --message -o --push-option',
    kubectl: KUBE,
    helm: KUBE,
    docker: `--context -H --host --config ${COMPOSE}`,
    'docker-compose': COMPOSE,
    make: '-C --directory -f --file -I -o -W',
    just: '-f --justfile -d --working-directory',
    gradle: '-p --project-dir -x --exclude-task --tests',
    gradlew: '-p --project-dir -x --exclude-task --tests',
    npm: `${NODE} -w`,
    pnpm: NODE,
    yarn: NODE,
    bun: NODE,
    cargo: '-p --package --manifest-path --config -Z',
    uv: '--directory --project --with --python --package --group --extra',
    aws: '--profile --region --endpoint-url --output --query',
    gcloud: '--project --account --configuration',
    gh: '-R --repo',
    alembic: '-c --config -n --name -x',
  }),
);
/** Matches the options that take no value in nearly every program. */
const SWITCH =
  /^-[qy]$|^--(?:no-.*|verbose|quiet|silent|debug|yes|force|global|recursive|all|dry-run|json|help|offline|locked|frozen)$/;
/** These words are far more often a subcommand than an option's value. */
const SUBCOMMAND = /^(?:help|run|exec|show|list|get|search|info|status)$/;
/** These programs have options such as `-delete`, which is not `-d -e -l`. */
const HAS_WORD_OPTIONS =
  /^(?:find|go|gofmt|terraform|terragrunt|tofu|packer|vault|consul|nomad|javac?|mvnw?|gcc|g\+\+|clang|cmake|ffmpeg|openssl|xcodebuild|swiftc?|dotnet|msbuild|sqlite3|pwsh|powershell)$/;
/** These programs run each of their operands, so `make build deploy` deploys. */
const RUNS_TARGETS = /^(?:g?make|rake|gradlew?|mvnw?)$/;
const CMDLET = /^(?:get|set|new|add|remove|move|copy|clear|start|stop|invoke|install|out)-[a-z]+$/;

/**
 * Returns true if the arguments start with the rule's operands, and have its options in any
 * position. So `git push origin --force` starts with `git push --force`.
 */
export function matchesArguments(program: string, args: string[], words: string[]): boolean {
  if (words.every((word, index) => args[index] === word)) return true;
  const given = splitArguments(program, args);
  const wanted = splitArguments(program, words);
  const operands: string[] = [];
  for (let index = 0; index < wanted.length; index++) {
    const { option, value } = wanted[index] as Argument;
    if (option === undefined) {
      operands.push(value ?? '');
      continue;
    }
    const values = given.flatMap((one, at) =>
      isSameOption(program, one.option, option) ? [one.value ?? findValue(program, given, at)] : [],
    );
    if (values.length === 0 || (value !== undefined && !values.includes(value))) return false;
    // In the rule `deploy --env live`, the word that follows the option in both is its value.
    const next = findValue(program, wanted, index);
    if (next !== undefined && values.includes(next)) index++;
  }
  return startsWithOperands(program, given, operands);
}

function startsWithOperands(program: string, given: Argument[], operands: string[]): boolean {
  let found = 0;
  for (const [index, { option, value = '' }] of given.entries()) {
    if (option !== undefined) continue;
    if (value === operands[found]) found++;
    else if (!RUNS_TARGETS.test(program) && findValue(program, given, index - 1) === undefined)
      break;
  }
  return found === operands.length;
}

/** Returns the operand that follows the option at `index`, if it may be that option's value. */
function findValue(program: string, list: Argument[], index: number): string | undefined {
  const { option, value } = list[index] ?? {};
  const { option: nextOption, value: next = '' } = list[index + 1] ?? { option: '' };
  if (option === undefined || value !== undefined || nextOption !== undefined) return undefined;
  // Git's own options are gone by now, and `git checkout -b topic main` does not check out main.
  if (program === 'git' || SWITCH.test(option) || SUBCOMMAND.test(next)) return undefined;
  return option === '-v' && !/^\d+$/.test(next) ? undefined : next;
}

/** A cmdlet's parameter may be in any case, and cut short. */
function isSameOption(program: string, given: string | undefined, wanted: string): boolean {
  if (given === undefined || !CMDLET.test(program)) return given === wanted;
  return wanted.toLowerCase().startsWith(given.toLowerCase());
}

function splitArguments(program: string, words: string[]): Argument[] {
  const valued = VALUED.get(program) ?? '';
  const takesValue = (option: string): boolean => valued.split(' ').includes(option);
  const hasBundles = !HAS_WORD_OPTIONS.test(program) && !CMDLET.test(program);
  const toOperand = (word: string): Argument => ({ value: word.replace(/^\.[\\/](?=.)/, '') });
  const list: Argument[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as string;
    if (word === '--') return list.concat(words.slice(index + 1).map(toOperand));
    // `cargo +nightly` names a toolchain.
    if (program === 'cargo' && word.startsWith('+')) list.push({ option: word, value: '' });
    else if (!/^-./.test(word)) list.push(toOperand(word));
    else {
      const isBundle =
        hasBundles && (/^-[a-z\d]{2,6}$/i.test(word) || takesValue(word.slice(0, 2)));
      const options = isBundle ? readArguments([word], valued).options : [word.split(/=(.*)/s)];
      for (const [option = '', attached] of options)
        list.push({ option, value: attached || (takesValue(option) ? words[++index] : undefined) });
    }
  }
  return list;
}
