import type { AgentCommand } from '../../domain/change.js';
import { programName } from '../../system/shell.js';
import { readArguments } from '../../system/shell-arguments.js';
import { type Invocation, parseInvocations, SHELLS } from './invocations.js';
import { PACKAGE_MANAGERS, readManagerArguments } from './wrappers.js';
import { listFilesEditedInPlace } from './writes.js';

const INTERPRETER = /^(?:python[\d.]*|py|ruby|php|perl)$/;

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
    .flatMap((layer) => {
      const { program, args, folder, isManaged } = layer;
      const [, verb] = /^git-(.+)/.exec(program) ?? [];
      const command = { program, args, folder, isManaged };
      if (verb) return { ...command, program: 'git', args: [verb, ...args] };
      const edited = listFilesEditedInPlace(layer);
      return [edited[0] ? { ...command, edited } : command, ...listIndirectCommands(command)];
    });
}

function runsScript({ program, args }: Invocation): boolean {
  if (program === 'node') return !readArguments(args, '').operands[0]?.includes('node_modules');
  return (
    PACKAGE_MANAGERS.includes(program) && readManagerArguments(program, args).words[0] === 'run'
  );
}

/** The shell reader treats `pnpm dlx` as a call of `npx`, which is not on the command line. */
function isImpliedNpx({ program }: Invocation, outer: Invocation | undefined): boolean {
  return program === 'npx' && PACKAGE_MANAGERS.includes(outer?.program ?? '');
}

/** `bash deploy.sh` is `deploy.sh`, and `yarn prisma` is the project's own `prisma`. */
function listIndirectCommands(command: AgentCommand): AgentCommand[] {
  const { program, args } = command;
  if (PACKAGE_MANAGERS.includes(program) && program !== 'npm') {
    const [name = '', ...rest] = readManagerArguments(program, args).words;
    return [{ ...command, program: name, args: rest, isManaged: true }];
  }
  if (!SHELLS.includes(program) && !INTERPRETER.test(program)) return [];
  const [first = '', ...rest] = args.slice(
    args.findIndex((word) => /^(?:-[mcn]$|[^-])/.test(word)),
  );
  return /^[^-]/.test(first) ? [{ ...command, program: programName(first), args: rest }] : [];
}
