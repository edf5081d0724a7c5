import type { AgentCommand } from '../../domain/change.js';
import { programName } from '../../system/shell.js';
import { readArguments } from '../../system/shell-arguments.js';
import {
  type Invocation,
  parseInvocations,
  RUNNER_OPTIONS,
  RUNNERS,
  SHELLS,
} from './invocations.js';

/** Returns the programs that `line` would start in the absolute `folder`, as the rules see them. */
export function parseAgentCommands(line: string, folder: string): AgentCommand[] {
  return parseInvocations(line, folder).flatMap(listAgentCommands);
}

/** Returns each wrapper of `call`, then the program itself: `sudo npm ci` is also `npm ci`. */
export function listAgentCommands(call: Invocation): AgentCommand[] {
  const layers = [...call.wrappers, call];
  // What follows `npm run` or `node` is the project's own script, whatever its name.
  const last = layers.findIndex(runsScript);
  return layers
    .slice(0, last < 0 ? undefined : last + 1)
    .filter((layer, index) => layer.program !== '' && !isImpliedNpx(layer, layers[index - 1]))
    .filter((layer) => layer.program !== 'git' || layer === call)
    .flatMap(({ program, args, folder }) => {
      const [, verb] = /^git-(.+)/.exec(program) ?? [];
      const command = verb
        ? toAgentCommand('git', [verb, ...args], folder)
        : toAgentCommand(program, args, folder);
      return [command, ...listIndirectCommands(command)];
    });
}

function toAgentCommand(program: string, args: string[], folder: string): AgentCommand {
  const optionsWithValue = RUNNERS.includes(program) ? RUNNER_OPTIONS : '';
  // To pnpm, -w is the workspace's root, and takes no value.
  const { operands } = readArguments(
    args,
    program === 'pnpm' ? optionsWithValue.replace(' -w', '') : optionsWithValue,
  );
  return { program, args, operands, folder };
}

function runsScript({ program, args, folder }: Invocation): boolean {
  const [first = ''] = toAgentCommand(program, args, folder).operands;
  if (program === 'node') return !first.includes('node_modules');
  return RUNNERS.includes(program) && first === 'run';
}

/** The shell reader treats `pnpm dlx` as a call of `npx`, which is not on the command line. */
function isImpliedNpx({ program }: Invocation, outer: Invocation | undefined): boolean {
  return program === 'npx' && RUNNERS.includes(outer?.program ?? '');
}

/** `python -m pip` is `pip`, and `bash deploy.sh` is `deploy.sh`. */
function listIndirectCommands({ program, args, folder }: AgentCommand): AgentCommand[] {
  const [first = '', ...rest] = args.slice(
    args.findIndex((word) => /^(?:-[mcn]$|[^-])/.test(word)),
  );
  if (SHELLS.includes(program) && /^[^-]/.test(first))
    return [toAgentCommand(programName(first), rest, folder)];
  const isModule = /^(?:python[\d.]*|py)$/.test(program) && first === '-m';
  return isModule ? [toAgentCommand(rest[0] ?? '', rest.slice(1), folder)] : [];
}
