// The files in which a team tells agents and contributors how to work.
import type { Tree } from '../domain/change.js';
import { isSampleOrCopy } from '../domain/places.js';
import { BLOCK_END, BLOCK_START } from '../domain/settings.js';
import { splitFrontMatter } from '../prose/front-matter.js';
import { firstOfEach } from '../system/lists.js';

export interface InstructionFile {
  path: string;
  /** The folder that the file applies to. The root is ''. */
  folder: string;
  /** The globs that the file applies to, from the root. An empty list means everywhere. */
  paths: string[];
  /** True for a rule file that its host applies only on request, or to a kind of task. */
  isOnRequest: boolean;
  /** The file's text, with git-decide's own block blanked so that line numbers stay the same. */
  text: string;
}

const FILE_NAME_PATTERNS = [
  String.raw`(?:\.(?:agents|claude|codex|cursor|gemini|windsurf)/)?(?:AGENTS(?:\.override)?|CLAUDE|GEMINI)\.md`,
  String.raw`\.(?:cursor|claude|windsurf)/rules/.+\.mdc?|\.(?:cursor|windsurf|cline)rules|\.clinerules/.+\.md`,
  String.raw`\.github/(?:copilot-instructions|instructions/.+\.instructions)\.md`,
  String.raw`(?:\.github/|docs/)?(?:CONTRIBUTING|contributing)(?:\.(?:md|rst|adoc|txt))?`,
];
const INSTRUCTION_FILE = new RegExp(`^(?:(.+?)/)??(?:${FILE_NAME_PATTERNS.join('|')})$`);
const ON_REQUEST_BY_DEFAULT =
  /\.(?:(?:cursor|windsurf)\/rules|github\/instructions|clinerules\/workflows)\//;
const OWN_BLOCK = new RegExp(`${BLOCK_START}.*?(?:${BLOCK_END}|$)`, 'gs');
/** Within a folder, these come first and in this order. */
const MAIN_FILES = ['AGENTS.md', 'AGENTS.override.md', 'CLAUDE.md', 'GEMINI.md'];

/**
 * Returns the files, shallowest first, and so starting with the root's AGENTS.md. A file that only
 * repeats an earlier one in its folder is left out. A symlink gives the file that it leads to.
 */
export async function findInstructionFiles(tree: Tree): Promise<InstructionFile[]> {
  const found: InstructionFile[] = [];
  const paths = await tree.paths();
  for (const path of paths) {
    if (!INSTRUCTION_FILE.test(path)) continue;
    const named = await readInstructionFile(tree, path);
    const target = named.text === '' ? tree.followLink?.(path) : null;
    const isLink = target && paths.includes(target);
    const file = isLink ? await readInstructionFile(tree, target, named) : named;
    if (file.text.trim() !== '' && !isSampleOrCopy(`${file.folder}/`)) found.push(file);
  }
  const depth = ({ folder }: InstructionFile): number => (folder ? folder.split('/').length : 0);
  found.sort((a, b) => depth(a) - depth(b) || rankByName(a) - rankByName(b));
  return firstOfEach(found, ({ folder, text }) => `${folder}\n${text.trim()}`);
}

/**
 * An instruction file speaks for its own folder and globs. Any other document speaks for those of
 * `pointer`, the file that led to it. The text of a symlink or a missing file is empty.
 */
export async function readInstructionFile(
  tree: Tree,
  path: string,
  pointer?: InstructionFile,
): Promise<InstructionFile> {
  const text = ((await tree.read(path)) ?? '')
    .replace(/\r\n?/g, '\n')
    .replace(OWN_BLOCK, (block) => block.replace(/[^\n]+/g, ''));
  const match = INSTRUCTION_FILE.exec(path);
  if (pointer && !match) return { ...pointer, path, text };
  const folder = match?.[1] ?? '';
  return { path, folder, ...readScope(path, folder, text), text };
}

/** A file with no known name is where a symlink led, and such a link is nearly always AGENTS.md. */
function rankByName({ path }: InstructionFile): number {
  if (!INSTRUCTION_FILE.test(path)) return 0;
  const rank = MAIN_FILES.indexOf(path.slice(path.lastIndexOf('/') + 1));
  return rank < 0 ? MAIN_FILES.length : rank;
}

/**
 * Cursor, Copilot, Windsurf and Claude Code each have a front matter key for the files that a rule
 * applies to. All but Claude Code apply a rule that has none only on request.
 */
function readScope(
  path: string,
  folder: string,
  text: string,
): Pick<InstructionFile, 'paths' | 'isOnRequest'> {
  const { globs, applyTo, paths, alwaysApply, trigger } = splitFrontMatter(text).data;
  const isAlways = alwaysApply === 'true' || trigger === 'always_on';
  const given = [isAlways ? [] : (globs ?? applyTo ?? paths ?? [])]
    .flat()
    .flatMap((value) => (typeof value === 'string' ? value.split(/,(?![^{]*\})/) : []))
    .map((glob) => glob.replace(/^[\s"'[]*(?:\.?\/)?|[\s"'\]]+$/g, ''))
    .filter(Boolean)
    .map((glob) => (glob.includes('/') || glob === '**' ? glob : `**/${glob}`));
  const isAll = given.length === 0 || given.some((glob) => /^\*\*(?:\/\*)?$/.test(glob));
  const isOnRequest =
    trigger === 'manual' ||
    trigger === 'model_decision' ||
    (!isAlways && given.length === 0 && ON_REQUEST_BY_DEFAULT.test(path));
  if (folder === '') return { paths: isAll ? [] : given, isOnRequest };
  return { paths: (isAll ? ['**'] : given).map((glob) => `${folder}/${glob}`), isOnRequest };
}
