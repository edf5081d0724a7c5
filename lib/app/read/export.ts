import fs from 'node:fs';
import path from 'node:path';
import { type Decision, formatLabel } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { byNumber } from '../../domain/order.js';
import { resolveExistingPart } from '../../git/repository.js';
import { splitTrailer } from '../../importers/exported/trailer.js';
import {
  type ExportContext,
  exportFileName,
  formatIndexPage,
  formatMadr,
} from '../../importers/exported/write.js';
import { resolveGivenPath } from '../../project/given-path.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { formatRule } from '../../rules/grammar.js';
import { decodeText } from '../../system/encoding.js';
import { writeAtomically } from '../../system/files.js';
import { sha256 } from '../../system/hash.js';
import { openProject } from '../open/project.js';

export interface Exported {
  folder: string;
  index: string;
  files: { id: string; file: string }[];
}

/** A Markdown file that is in the folder already. */
interface ExistingFile {
  /** The id of the decision that the file was exported from, if any. */
  id: unknown;
  /** True if overwriting the file loses nothing. */
  isReplaceable: boolean;
}

const INDEX = 'index.md';

/**
 * Writes every shared decision as a MADR file, with an index. Text that a person wrote is never
 * overwritten.
 */
export async function exportRecords(
  workspace: Workspace,
  input: { folder: string },
): Promise<Exported> {
  const project = await openProject(workspace);
  const decisions = await project.read(
    (catalog) =>
      catalog
        .all()
        .filter(({ local }) => !local)
        .sort(byNumber)
        .flatMap(({ id }) => catalog.get(id) ?? []),
    { reportGaps: true },
  );
  const folder = resolveExportFolder(workspace, input.folder);
  requireNotRulingFolder(project, folder);
  const existing = readExistingFiles(folder, decisions);
  const places = assignFiles(decisions, existing);
  const files = [...places].map(([id, { file }]) => ({ id, file }));
  requireReplaceable([INDEX, ...files.map(({ file }) => file)], existing, input.folder);

  const exporting: ExportContext = { find: (id) => places.get(id), formatRule };
  const texts = decisions.map((decision) => formatMadr(decision, exporting));
  for (const [index, { file }] of files.entries())
    writeAtomically(path.join(folder, file), texts[index] ?? '');
  writeAtomically(path.join(folder, INDEX), formatIndexPage(decisions, exporting));
  return { folder: input.folder, index: INDEX, files };
}

/** The absolute path of a folder to export to, which need not exist yet. */
export function resolveExportFolder({ cwd }: Workspace, given: string): string {
  const folder = resolveGivenPath(cwd, given);
  let nearest = folder;
  while (!fs.existsSync(nearest) && nearest !== path.dirname(nearest))
    nearest = path.dirname(nearest);
  if (fs.statSync(nearest).isDirectory()) return folder;
  throw new UserError('bad-input', `${nearest} is not a folder.`, {
    hint: 'Name a folder, or a new path.',
  });
}

/** Any other Markdown file among the ruling files would make every check incomplete. */
function requireNotRulingFolder({ repo, rulingFolders }: Project, folder: string): void {
  const target = resolveExistingPart(folder);
  const taken = rulingFolders.find(
    (name) => path.relative(resolveExistingPart(path.join(repo.cwd, name)), target) === '',
  );
  if (taken === undefined) return;
  throw new UserError(
    'bad-input',
    `${taken} holds the ruling files, so nothing else may go there.`,
    {
      hint: 'Export to another folder. Nothing was written.',
    },
  );
}

function readExistingFiles(folder: string, decisions: Decision[]): Map<string, ExistingFile> {
  if (!fs.existsSync(folder)) return new Map();
  const imported = new Set(decisions.flatMap(({ imports }) => imports.map(({ hash }) => hash)));
  const read = (entry: fs.Dirent): ExistingFile => {
    const text = entry.isFile() ? decodeText(fs.readFileSync(path.join(folder, entry.name))) : '';
    const split = splitTrailer(text);
    return {
      id: split?.trailer.id,
      isReplaceable: split !== null && (!split.isEdited || imported.has(sha256(text))),
    };
  };
  const entries = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name.endsWith('.md'));
  return new Map(entries.map((entry) => [entry.name, read(entry)]));
}

/** A decision keeps the file that it was exported to before, even if its title has changed. */
function assignFiles(
  decisions: Decision[],
  existing: Map<string, ExistingFile>,
): Map<string, { file: string; label: string }> {
  const earlier = new Map([...existing].flatMap(([file, { id }]) => (id ? [[id, file]] : [])));
  const taken = new Set(earlier.values());
  return new Map(
    decisions.map((decision) => {
      const name = exportFileName(decision);
      const file =
        earlier.get(decision.id) ??
        (taken.has(name) ? name.replace(/\.md$/, `-${decision.id}.md`) : name);
      taken.add(file);
      return [decision.id, { file, label: formatLabel(decision) }];
    }),
  );
}

function requireReplaceable(
  files: string[],
  existing: Map<string, ExistingFile>,
  folder: string,
): void {
  const blocked = files.find((file) => existing.get(file)?.isReplaceable === false);
  if (blocked === undefined) return;
  throw new UserError(
    'changed',
    `${path.join(folder, blocked)} has text that export did not write.`,
    {
      hint: 'Export to another folder. If it is an edited export, import it first. Nothing was written.',
    },
  );
}
