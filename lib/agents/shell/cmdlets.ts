// What PowerShell's own commands do. Their names and parameters may be in any case.
import { getOptionValues, type ShellArguments } from '../../system/shell-arguments.js';

const ALIASES = Object.entries({
  'set-location': 'cd chdir sl',
  'push-location': 'pushd',
  'pop-location': 'popd',
  'invoke-expression': 'iex',
  'start-process': 'start saps',
  'remove-item': 'rm ri del erase rd rmdir',
  'move-item': 'mv mi move',
  'copy-item': 'cp cpi copy',
  'rename-item': 'ren rni',
  'new-item': 'ni',
  'add-content': 'ac',
});
const PATHS = ['-path', '-literalpath', '-filepath'];
/** The parameters that take a value. */
const PARAMETERS = PATHS.concat(
  ['-destination', '-value', '-encoding', '-itemtype', '-newname', '-inputobject', '-erroraction'],
  ['-argumentlist', '-args', '-workingdirectory', '-windowstyle', '-verb', '-command', '-ea'],
  ['-redirectstandardoutput', '-redirectstandarderror', '-stackname', '-exclude', '-include'],
);
const CHANGES_PATH =
  /^(?:(?:remove|move|rename|new)-item|(?:set|add|clear)-content|out-file|tee-object)$/;
const HOST_OPTION_WITH_VALUE = /^-(?:ex\w*|ep|w\w*|(?:in|out)putformat|v|version)$/i;

export function findAliasedCmdlet(name: string): string | undefined {
  return ALIASES.find(([, aliases]) => aliases.split(' ').includes(name))?.[0];
}

/** Returns a cmdlet's path, and its other arguments. A parameter's name may be cut short. */
export function readCmdletArguments(words: string[]): ShellArguments & { path?: string } {
  const parsed: ShellArguments = { options: [], operands: [] };
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as string;
    const [, given = '', attached] = /^(-\w+)(?::(.+))?$/s.exec(word) ?? [];
    // `-r` and `-f` are most often the switches `-Recurse` and `-Force`.
    const name = given.length > 2 && PARAMETERS.find((one) => one.startsWith(given.toLowerCase()));
    if (name) parsed.options.push([name, attached ?? words[++index] ?? '']);
    else if (!given) parsed.operands.push(word);
  }
  const path = getOptionValues(parsed, ...PATHS)[0] ?? parsed.operands.shift();
  return path === undefined ? parsed : { ...parsed, path };
}

/** Returns the paths that a cmdlet changes, and where it copies or moves them to. */
export function listCmdletPaths(program: string, args: string[]): string[] {
  if (program !== 'copy-item' && !CHANGES_PATH.test(program)) return [];
  const parsed = readCmdletArguments(args);
  const paths = parsed.path?.split(/,\s*/) ?? [];
  if (!/^(?:copy|move)/.test(program)) return paths;
  return paths.concat(getOptionValues(parsed, '-destination')[0] ?? parsed.operands[0] ?? '.');
}

/** Returns the line that `pwsh`, `cmd` or a cmdlet would run, and the folder that it names for it. */
export function findPowerShellLine(
  program: string,
  args: string[],
  stdin: string | undefined,
): { line: string | undefined; folders?: string[] } | null {
  if (program === 'cmd') {
    const index = args.findIndex((word) => /^\/+[ck]$/i.test(word));
    return index < 0 ? null : { line: args.slice(index + 1).join(' ') };
  }
  if (program === 'pwsh' || program === 'powershell') {
    const index = args.findIndex(
      (word, at) => !word.startsWith('-') && !HOST_OPTION_WITH_VALUE.test(args[at - 1] ?? ''),
    );
    if (index < 0) return { line: stdin };
    const folders = args.filter((_, at) => at < index && /^-w[do]/i.test(args[at - 1] ?? ''));
    return { line: args.slice(index).join(' '), folders };
  }
  if (program !== 'invoke-expression' && program !== 'start-process') return null;
  const { path, ...parsed } = readCmdletArguments(args);
  if (program === 'invoke-expression')
    return { line: getOptionValues(parsed, '-command')[0] ?? path ?? stdin };
  const list = getOptionValues(parsed, '-argumentlist', '-args').concat(parsed.operands);
  return {
    line: `& '${path}' ${list.join(' ').replaceAll(',', ' ')}`,
    folders: getOptionValues(parsed, '-workingdirectory'),
  };
}
