import { type InstructionFile, instructionFiles } from '../../../discover/instruction-files.js';
import { diskTree } from '../../../git/changes/trees.js';
import { partsWithin } from '../../../prose/parts.js';
import { type ReadingTask, type TaskKind, taskIdOf, WORTH } from '../task.js';

const PART_LENGTH = 10_000;

export const instructionsKind: TaskKind = {
  guide: `\`text\` is a file of instructions for agents or contributors, or a part of one. Give one finding for each separate decision. Where the task has \`paths\`, the file speaks only for those: they are each finding's default, and you may narrow them. The file may name paths from its own folder, but yours start at the repository root.`,

  async *tasks({ repo }) {
    if (repo.root === null) return;
    for (const file of await instructionFiles(diskTree(repo))) yield* tasksOf(file);
  },
};

function tasksOf({ path, folder, paths, text: whole }: InstructionFile): ReadingTask[] {
  return partsWithin(whole, PART_LENGTH).map(({ text, line, under }) => ({
    id: taskIdOf('instructions', folder, text),
    kind: 'instructions',
    source: path,
    // A later part starts with the headings that it is under, since they may say whom it is for.
    text: [...under, text].join('\n'),
    worth: /contributing[^/]*$/i.test(path) ? WORTH.contributorGuide : WORTH.agentInstructions,
    // A text such as "@AGENTS.md" only points to another file.
    isNeedless: !/\s/.test(text.trim()) && /\.\w+$/.test(text),
    folder,
    defaults: { paths },
    placeOf: (offset) => ({ source: path, line: line + Math.max(offset - under.length, 0) }),
    isSourceOf: ({ source }) => source === path,
  }));
}
