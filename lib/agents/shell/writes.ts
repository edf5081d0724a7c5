import path from 'node:path';
import { hasOption, readArguments } from '../../system/shell-arguments.js';
import type { FileEdit } from '../protocol/edit.js';
import { readDiff, readPatch } from '../protocol/patch.js';
import { listCmdletPaths } from './cmdlets.js';
import { expandPath } from './folders.js';
import type { Invocation } from './invocations.js';
import { predictOutput } from './printed.js';

const CHANGES_ALL_OPERANDS = [
  'rm',
  'unlink',
  'mv',
  'tee',
  'truncate',
  'sponge',
  'git-rm',
  'git-mv',
];
const CHANGES_LAST_OPERAND = ['cp', 'ln', 'install', 'rsync'];
const EDIT_IN_PLACE = ['sed', 'gsed', 'perl', 'ruby', 'yq'];

/** Returns the edits whose text is in the command itself. Paths are relative to its folder. */
export function listCommandEdits(call: Invocation): FileEdit[] {
  const { program, args, stdin } = call;
  if (program === 'apply_patch' || program === 'applypatch')
    return readPatch(stdin ?? args[0] ?? '');
  const parsed = readArguments(args, '');
  if (program === 'patch' || program === 'git-apply') {
    const isTrial = hasOption(parsed, '--check', '--dry-run', '--stat', '-R', '--reverse');
    return isTrial ? [] : readDiff(stdin ?? '');
  }
  const content = predictOutput({ words: [program].concat(args), stdin });
  if (content === undefined) return [];
  const append = hasOption(parsed, '-a', '--append');
  const copies = program === 'tee' ? parsed.operands.map((file) => ({ file, append })) : [];
  return [...call.outputs, ...copies]
    .map(({ file, append }) => ({ file: expandPath(call, file), append }))
    .filter(({ file }) => !/^~|^\/dev\/|\$/.test(file))
    .map(({ file, append }) => ({ path: file, kind: append ? 'append' : 'write', content }));
}

/** Returns the absolute paths that a command would change or remove, whatever the new content. */
export function listFilesChangedByCommand(call: Invocation): string[] {
  const files = call.outputs.map(({ file }) => file).concat(listChangedOperands(call));
  return files.map((file) => resolveOperand(call, file)).concat(listFilesEditedInPlace(call));
}

/** Returns the absolute paths whose text a command rewrites as its own arguments say. */
export function listFilesEditedInPlace(call: Invocation): string[] {
  const { program, args } = call;
  if (/^(?:set|add)-content$/.test(program))
    return listCmdletPaths(program, args).map((file) => resolveOperand(call, file));
  const parsed = readArguments(args, '-e --expression');
  if (!EDIT_IN_PLACE.includes(program) || !hasOption(parsed, '-i', '--in-place', '--inplace'))
    return [];
  // Without `-e`, the first operand is the script. On macOS, an empty one follows `-i`.
  const files = parsed.operands
    .filter(Boolean)
    .slice(hasOption(parsed, '-e', '--expression') ? 0 : 1);
  return files.map((file) => resolveOperand(call, file));
}

function resolveOperand(call: Invocation, file: string): string {
  return path.resolve(call.folder, expandPath(call, file).replace(/^\$\(\)\//, ''));
}

function listChangedOperands({ program, args }: Invocation): string[] {
  const paths = listCmdletPaths(program, args);
  if (paths.length > 0) return program === 'copy-item' ? listCopyTargets(paths) : paths;
  const parsed = readArguments(args, '-e');
  const { operands } = parsed;
  if (CHANGES_ALL_OPERANDS.includes(program)) return operands;
  if (CHANGES_LAST_OPERAND.includes(program)) return listCopyTargets(operands);
  if (program === 'chmod') return /^[ugoa]*\+|^0?7\d\d$/.test(args[0] ?? '') ? [] : operands;
  if (program === 'dd') return operands.flatMap((word) => /^of=(.+)/.exec(word)?.[1] ?? []);
  // Taking a file from another revision changes it. Dropping its uncommitted changes is harmless.
  if (program === 'git-checkout') return operands.slice(args[0] === '--' ? operands.length : 1);
  return program === 'git-restore' && hasOption(parsed, '-s', '--source') ? operands : [];
}

/** The last operand may be the target file, or the folder that the files are copied into. */
function listCopyTargets(operands: string[]): string[] {
  const target = operands.at(-1) ?? '';
  return [target].concat(
    operands.slice(0, -1).map((file) => path.join(target, path.basename(file))),
  );
}
