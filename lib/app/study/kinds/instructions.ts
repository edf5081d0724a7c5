import { findInstructionFiles, type InstructionFile } from '../../../discover/instruction-files.js';
import { openDiskTree } from '../../../git/changes/trees.js';
import { splitIntoParts } from '../../../prose/parts.js';
import { computeTaskId, type ReadingTask, TASK_PRIORITY, type TaskKind } from '../task.js';

const PART_LENGTH = 10_000;

export const instructionsKind: TaskKind = {
  guide: `\`text\` is a file of instructions for agents or contributors, or a part of one. Give one finding for each separate decision. Where the task has \`paths\`, the file speaks only for those: they are each finding's default, and you may narrow them. The file may name paths from its own folder, but yours start at the repository root.`,

  async *tasks({ repo }) {
    if (repo.root === null) return;
    for (const file of await findInstructionFiles(openDiskTree(repo)))
      yield* makeInstructionTasks(file);
  },
};

function makeInstructionTasks({
  path,
  folder,
  paths,
  text: whole,
}: InstructionFile): ReadingTask[] {
  return splitIntoParts(whole, PART_LENGTH).map(({ text, line, under }) => ({
    id: computeTaskId('instructions', folder, text),
    kind: 'instructions',
    source: path,
    // A later part starts with the headings that it is under, since they may say whom it is for.
    text: [...under, text].join('\n'),
    worth: /contributing[^/]*$/i.test(path)
      ? TASK_PRIORITY.contributorGuide
      : TASK_PRIORITY.agentInstructions,
    // A text such as "@AGENTS.md" only points to another file.
    isNeedless: !/\s/.test(text.trim()) && /\.\w+$/.test(text),
    folder,
    defaults: { paths },
    placeOf: (offset) => ({ source: path, line: line + Math.max(offset - under.length, 0) }),
    isSourceOf: ({ source }) => source === path,
  }));
}
