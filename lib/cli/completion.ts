import { type Command, GLOBAL_OPTIONS, type Parameter } from './command.js';
import { flagName } from './help.js';

// Each script asks the program for candidates, and falls back to file names when there are none.
// Git's completion looks for a function named after the subcommand: _git_decide, or in zsh _git-decide.
export const SCRIPTS = {
  bash: `_git_decide() {
  local line="\${COMP_LINE:0:COMP_POINT}" IFS=$'\\n'
  COMPREPLY=($(git-decide completion --line "$line" 2>/dev/null))
  if declare -F __gitcomp_direct >/dev/null && [[ $line != git-decide* ]]; then
    COMPREPLY=("\${COMPREPLY[@]/%/ }")
  fi
}
complete -o default -F _git_decide git-decide`,
  zsh: `_git-decide() {
  local -a found=(\${(f)"$(git-decide completion --line "$LBUFFER" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
_git_decide() { emulate -L zsh; _git-decide && _ret=0 }
compdef _git-decide git-decide
zstyle ':completion:*:*:git:*' user-commands decide:'keep decisions in git'`,
  fish: `function __git_decide
  git-decide completion --line (commandline -cp) 2>/dev/null
  or __fish_complete_path (commandline -ct)
end
complete -c git-decide -f -a '(__git_decide)'
complete -c git -f -n '__fish_seen_subcommand_from decide' -a '(__git_decide)'`,
};

const TAKES_A_DECISION = /^(?:id|old|by|supersedes|depends-on|related-to)$/;

/**
 * Returns the words that could complete `line`, which is a command line up to the cursor.
 * `decisions` is called only if the word at the cursor can be a decision.
 */
export async function listCompletions(
  line: string,
  commands: Command[],
  decisions: () => Promise<string[]>,
): Promise<string[]> {
  const all = line.match(/"[^"]*"?|'[^']*'?|\S+|(?<=\s)$/g) ?? [];
  const words = all.slice(all.findIndex((word) => /(?:^|git-)decide$/.test(word)) + 1);
  const current = words.pop() ?? '';
  const topics = words.join(' ') === 'help' ? ['rules', '--all'] : [];
  if (words[0] === 'help') words.shift();
  const command = commands.findLast(({ name }) => `${words.join(' ')} `.startsWith(`${name} `));
  const subcommands = commands
    .map(({ name }) => name.split(' '))
    .filter((parts) => words.every((word, index) => word === parts[index]))
    .flatMap((parts) => parts[words.length] || []);
  const rest = words.slice(command?.name.split(' ').length);
  const values = command ? await listArgumentCompletions(command, rest, current, decisions) : [];
  return [...new Set([...subcommands, ...topics, ...values])].filter((word) =>
    word.startsWith(current),
  );
}

async function listArgumentCompletions(
  command: Command,
  words: string[],
  current: string,
  decisions: () => Promise<string[]>,
): Promise<string[]> {
  const options = Object.entries({ ...command.options, ...GLOBAL_OPTIONS });
  const findValueFlag = (word: string | undefined): [string, Parameter] | undefined =>
    options.find(([name, { type }]) => flagName(name) === word && type !== 'boolean');
  const option = findValueFlag(words.at(-1));
  if (!option && current.startsWith('-')) return options.map(([name]) => flagName(name));
  const positionalCount = words.filter(
    (word, index) => !word.startsWith('-') && !findValueFlag(words[index - 1]),
  ).length;
  const positional = Object.entries(command.positionals ?? {}).find(
    ([, { many }], index) => index === positionalCount || many,
  );
  const [name = '', parameter] = option ?? positional ?? [];
  return TAKES_A_DECISION.test(name) ? decisions() : [...(parameter?.choices ?? [])];
}
