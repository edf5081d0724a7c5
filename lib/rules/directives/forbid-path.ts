import type { FileChange } from '../../domain/change.js';
import { toCommandOffence } from '../engine/commands.js';
import { createEarlierVersionFinder } from '../engine/lineage.js';
import { requireGlob } from '../glob.js';
import { type AppliedRule, type Directive, type Offence, toNewFileChange } from './directive.js';

export const forbidPath: Directive = {
  fields: ['except', 'on', 'by'],
  readValue: requireGlob,
  // With exceptions, `*` makes an allow-list, so it means every path and not just the top folder.
  readRule: (rule) => (rule.except && rule.value === '*' ? { ...rule, value: '**' } : rule),
  listTriggerWords: () => null,
  findUncheckedExtension: null,
  buildWitnesses: (_, path) => [toNewFileChange(path)],
  findOffences: findForbiddenFiles,
};

async function findForbiddenFiles(applied: AppliedRule): Promise<Offence[]> {
  const { rule, files, occasion, covers } = applied;
  if (rule.on === 'added' && occasion === 'standing') return [];
  if (rule.by === 'agent' && occasion !== 'edit') return [];
  const findEarlier = createEarlierVersionFinder(applied);
  const offences = rule.by === 'agent' && !rule.on ? await findEditsByCommands(applied) : [];
  for (const file of files) {
    const { change, isDocument } = file;
    const isTouched = change.rewritten || isWritten(change);
    if (isDocument || !isTouched || !(await covers(change.path))) continue;
    if (rule.on === 'added' && (await findEarlier(file)).length > 0) continue;
    offences.push({ path: change.path, line: 1, text: '' });
  }
  return offences;
}

/** The end of the turn cannot tell such an edit from a generator's output, so it is judged here. */
async function findEditsByCommands({ commands, covers }: AppliedRule): Promise<Offence[]> {
  const offences: Offence[] = [];
  for (const command of commands) {
    for (const path of command.edited ?? [])
      if (await covers(path)) offences.push({ ...toCommandOffence(command), path });
  }
  return offences;
}

/**
 * Returns true if the change writes to the file's text. A merge that only combines its parents'
 * lines does not.
 */
export function isWritten({ before, after, from, opaque, merged = [] }: FileChange): boolean {
  if (after === null) return false;
  if (opaque || from !== undefined) return true;
  if (merged.length === 0) return after !== before;
  const parentLines = new Set([before ?? '', ...merged].flatMap((text) => text.split('\n')));
  return after.split('\n').some((line) => !parentLines.has(line));
}
