// The files in which a team tells agents and contributors how to work.
import type { Tree } from '../domain/change.js';
import { isSampleOrCopy } from '../domain/places.js';
import { BLOCK_END, BLOCK_START } from '../domain/settings.js';
import { splitFrontMatter } from '../prose/front-matter.js';
import { groupBy } from '../system/lists.js';

export interface InstructionFile {
  path: string;
  /** The folder that the file applies to. The root is ''. */
  folder: string;
  /** The globs that the file applies to, from the root. An empty list means everywhere. */
  paths: string[];
  /** The file's text, with git-decide's own block blanked so that line numbers stay the same. */
  text: string;
}

const FILE_NAME_PATTERNS = [
  String.raw`(?:AGENTS|CLAUDE|GEMINI)\.md|\.claude/CLAUDE\.md|\.(?:cursor|windsurf|cline)rules`,
  String.raw`\.(?:cursor|claude|windsurf)/rules/.+\.mdc?|\.clinerules/.+\.md`,
  String.raw`\.github/(?:copilot-instructions|instructions/.+\.instructions)\.md`,
  String.raw`(?:\.github/|docs/)?(?:CONTRIBUTING|contributing)(?:\.(?:md|rst|adoc|txt))?`,
];
const INSTRUCTION_FILE = new RegExp(`^(?:(.+?)/)??(?:${FILE_NAME_PATTERNS.join('|')})$`);
const OWN_BLOCK = new RegExp(`${BLOCK_START}.*?(?:${BLOCK_END}|$)`, 'gs');

/**
 * Returns the files, shallowest first. A file that only repeats another in its folder is left out.
 */
export async function findInstructionFiles(tree: Tree): Promise<InstructionFile[]> {
  const found: InstructionFile[] = [];
  for (const path of await tree.paths()) {
    const match = INSTRUCTION_FILE.exec(path);
    const folder = match?.[1] ?? '';
    if (!match || isSampleOrCopy(`${folder}/`)) continue;
    const text = ((await tree.read(path)) ?? '')
      .replace(/\r\n?/g, '\n')
      .replace(OWN_BLOCK, (block) => block.replace(/[^\n]+/g, ''));
    if (text.trim() !== '')
      found.push({ path, folder, paths: readAppliedGlobs(folder, text), text });
  }
  const depth = ({ folder }: InstructionFile): number => (folder ? folder.split('/').length : 0);
  const copies = groupBy(found, ({ folder, text }) => `${folder}\n${text.trim()}`);
  return [...copies.values()].map(([first]) => first).sort((a, b) => depth(a) - depth(b));
}

/**
 * Cursor, Copilot and Claude Code each have a front matter key for the files that a rule applies
 * to.
 */
function readAppliedGlobs(folder: string, text: string): string[] {
  const { globs, applyTo, paths, alwaysApply } = splitFrontMatter(text).data;
  const given = [alwaysApply === 'true' ? [] : (globs ?? applyTo ?? paths ?? [])]
    .flat()
    .flatMap((value) => (typeof value === 'string' ? value.split(/,(?![^{]*\})/) : []))
    .map((glob) => glob.replace(/^[\s"'[]*(?:\.?\/)?|[\s"'\]]+$/g, ''))
    .filter(Boolean)
    .map((glob) => (glob.includes('/') || glob === '**' ? glob : `**/${glob}`));
  const isAll = given.length === 0 || given.some((glob) => /^\*\*(?:\/\*)?$/.test(glob));
  if (folder === '') return isAll ? [] : given;
  return (isAll ? ['**'] : given).map((glob) => `${folder}/${glob}`);
}
