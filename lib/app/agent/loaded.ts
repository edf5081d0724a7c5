// Reads the instructions that a host gives its model when a session starts. A file that only may be
// loaded does not count, since saying a decision twice costs less than never saying it.
import type { HookHost, StartFiles } from '../../agents/host.js';
import { type InstructionFile, readInstructionFile } from '../../discover/instruction-files.js';
import type { Tree } from '../../domain/change.js';
import { openDiskTree } from '../../git/changes/trees.js';
import { pathInRepository } from '../../git/repository.js';
import type { Project } from '../../project/project.js';
import { dropHtmlComments } from '../../prose/text.js';
import { parseJsonWithComments } from '../../rules/manifests/tables.js';
import { joinPath, listParentFolders } from '../../rules/paths.js';

export async function readLoadedInstructions(project: Project, host: HookHost): Promise<string> {
  const { rules, importers } = host.protocol.startFiles;
  const tree = openLinkedTree(project);
  const rulePaths = rules ? (await tree.paths()).filter((path) => rules.test(path)) : [];
  const files = [
    ...(await readMainFiles(project, host, tree)),
    ...(await readFiles(tree, rulePaths)).filter((rule) => !rule.isOnRequest && !rule.paths[0]),
  ];
  for (const file of files.filter(
    ({ path, text }) => importers?.test(path) && text.includes('@'),
  )) {
    const { findImportedDocuments } = await import('../../discover/linked-documents.js');
    files.push(...(await findImportedDocuments(tree, file)));
  }
  const bytes = Buffer.from(files.map(({ text }) => text).join('\n'));
  return dropHtmlComments(bytes.subarray(0, host.instructions?.maxBytes ?? undefined).toString());
}

/** Hosts follow a symlink, as from CLAUDE.md to AGENTS.md. We follow it inside the repository. */
function openLinkedTree({ repo }: Project): Tree {
  const { read, paths, followLink } = openDiskTree(repo);
  return { paths, read: (file) => read(followLink?.(file) ?? file) };
}

async function readMainFiles(
  { repo, workspace }: Project,
  { protocol: { startFiles }, instructions }: HookHost,
  tree: Tree,
): Promise<InstructionFile[]> {
  const here = pathInRepository(repo, workspace.cwd, '.') ?? '';
  const folders = listParentFolders(joinPath(here, 'file')).reverse();
  const names = await readNames(startFiles, tree);
  const files: InstructionFile[] = [];
  for (const group of startFiles.fallsBackByFolder ? folders.map((one) => [one]) : [folders]) {
    const read = (names: string[]): Promise<InstructionFile[]> =>
      readFiles(
        tree,
        group.flatMap((folder) => names.map((name) => joinPath(folder, name))),
      );
    const own = (await read(names)).filter(({ text }) => text.trim() || !instructions?.skipsEmpty);
    files.push(...(own.length > 0 ? own : await read(startFiles.fallback)));
  }
  return files;
}

async function readNames({ names, setting }: StartFiles, tree: Tree): Promise<string[]> {
  const text = setting && (await tree.read(setting.file));
  if (!text) return names;
  const configured = setting.read(await parseJsonWithComments(text).catch(() => null));
  return configured.length > 0 ? configured : names;
}

/** Reads the files that exist. Their text keeps our own block, which counts towards a host's limit. */
async function readFiles(tree: Tree, paths: string[]): Promise<InstructionFile[]> {
  const files: InstructionFile[] = [];
  for (const path of paths) {
    const text = await tree.read(path);
    if (text !== null) files.push({ ...(await readInstructionFile(tree, path)), text });
  }
  return files;
}
