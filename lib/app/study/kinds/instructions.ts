import { findInstructionFiles, type InstructionFile } from '../../../discover/instruction-files.js';
import { findImportedDocuments, findLinkedDocuments } from '../../../discover/linked-documents.js';
import { openDiskTree, openTrackedTree } from '../../../git/changes/trees.js';
import type { Project } from '../../../project/project.js';
import { splitIntoParts } from '../../../prose/parts.js';
import { firstOfEach } from '../../../system/lists.js';
import { computeTaskId, type ReadingTask, TASK_PRIORITY, type TaskKind } from '../task.js';

const PART_LENGTH = 10_000;
/** A longer linked document is mostly a manual, whose many tasks would hold up all the others. */
const LONG = 5 * PART_LENGTH;

export const instructionsKind: TaskKind = {
  guide: `\`text\` is a file of instructions for agents or contributors, a document that one points to, or a part of either. Give one finding for each separate decision. Where the task has \`paths\`, the file speaks only for those: they are each finding's default, and you may narrow them. The file may name paths from its own folder, but yours start at the repository root.`,

  async *tasks(project) {
    const { repo } = project;
    if (repo.root === null) return;
    const files = await findInstructionFiles(openDiskTree(repo));
    const forAgents = files.filter(({ path }) => !/contributing[^/]*$/i.test(path));
    const main = forAgents.slice(0, 1);
    const pointed = await listPointedDocuments(project, main);
    const first = [...main, ...pointed.filter(({ text }) => text.length <= LONG), ...forAgents];
    const later = [
      ...files,
      ...pointed,
      ...(await listPointedDocuments(project, forAgents.slice(1))),
    ];
    for (const file of firstOfEach([...first, ...later], ({ path }) => path)) {
      const worth = first.includes(file) ? TASK_PRIORITY.agentInstructions : TASK_PRIORITY.guide;
      yield* makeInstructionTasks(file, worth);
    }
  },
};

/**
 * Lists what each file imports, and then what it and those imports link to. A document that is a
 * decision's source is left out, since it has a task of the kind `record`.
 */
async function listPointedDocuments(
  project: Project,
  files: InstructionFile[],
): Promise<InstructionFile[]> {
  const tree = openTrackedTree(project.repo);
  const documents: InstructionFile[] = [];
  for (const file of files) {
    const imported = await findImportedDocuments(tree, file);
    const linked = [file, ...imported].map((from) => findLinkedDocuments(tree, from));
    documents.push(...imported, ...(await Promise.all(linked)).flat());
  }
  const sources = await project.read((catalog) => catalog.all().map(({ source }) => source?.path));
  return documents.filter(({ path }) => !sources.includes(path));
}

function makeInstructionTasks(
  { path, folder, paths, text: whole }: InstructionFile,
  worth: number,
): ReadingTask[] {
  return splitIntoParts(whole, PART_LENGTH).map(({ text, line, under }) => ({
    id: computeTaskId('instructions', folder, text),
    kind: 'instructions',
    source: path,
    // A later part starts with the headings that it is under, since they may say whom it is for.
    text: [...under, text].join('\n'),
    worth,
    // A text such as "@AGENTS.md" only points to another file.
    isNeedless: !/\s/.test(text.trim()) && /\.\w+$/.test(text),
    folder,
    defaults: { paths },
    placeOf: (offset) => ({ source: path, line: line + Math.max(offset - under.length, 0) }),
    isSourceOf: ({ source }) => source === path,
  }));
}
