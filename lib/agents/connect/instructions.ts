import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { BLOCK_END, BLOCK_START } from '../../domain/settings.js';
import { isInside } from '../../install/disk.js';
import { withoutParagraph, withParagraph } from '../../install/formats/lines.js';
import { cannotEditError } from '../../install/formats/unreadable.js';
import type { Plan } from '../../install/plan.js';
import { CHECK_FIRST } from '../../prose/wording.js';
import type { Host, InstructionsFormat } from '../host.js';
import { HOSTS } from '../hosts.js';

const PURPOSE = 'instructions for agents';
const BLOCK = [
  BLOCK_START,
  '## Decisions',
  '',
  'This repository records its engineering decisions with `git decide`.',
  '',
  `- ${CHECK_FIRST}`,
  '- Before you edit, see which ones apply: the `applicable_to` tool, or `git decide context PATH`.',
  '- When you make a lasting choice, record it with the options you rejected and why: `propose`, or `git decide propose`.',
  '- Only a person accepts, rejects or waives. If a decision blocks you, follow it or propose one that supersedes it. Do not skip the git hooks.',
  BLOCK_END,
];
/** Earlier releases wrote this line where the block now has `CHECK_FIRST`. */
const EARLIER_INSTRUCTION =
  'Before you pick a library or an approach, see if it was ruled out: `check_decided`, or `git decide check "TOPIC"`.';
const IMPORTS = ['@AGENTS.md', '@./AGENTS.md', '@../AGENTS.md'];
/** The files that may hold the block, in the order that `uninstall` lists them. */
const FILES = [
  'AGENTS.md',
  ...HOSTS.toReversed().flatMap(({ instructions }) => instructions?.files ?? []),
];

/**
 * Writes the block to AGENTS.md, and also to the host's own file if it would not read AGENTS.md.
 */
export function addInstructions(plan: Plan, root: string, host?: Host): void {
  addBlock(plan, root, 'AGENTS.md');
  if (host?.instructions) addBlock(plan, root, findInstructionsFile(plan, root, host.instructions));
}

/** Returns null if the host reads the block, or if the team keeps no block. */
export function describeUnreadInstructions(
  plan: Plan,
  root: string,
  { name, instructions }: Host,
): { message: string; fix: string } | null {
  if (!instructions || !hasInstructions(plan, root)) return null;
  const file = findInstructionsFile(plan, root, instructions);
  const path = join(root, file);
  if (!isInside(root, path)) return null;
  if (!plan.mentions(path, BLOCK_START)) {
    return {
      message: `${name} reads ${file}, which lacks the section on decisions.`,
      fix: `Run \`git decide connect ${name}\`.`,
    };
  }
  const { maxBytes } = instructions;
  const [head = ''] = (plan.text(path) ?? '').split(BLOCK_END, 1);
  if (maxBytes === null || Buffer.byteLength(head) <= maxBytes) return null;
  return {
    message: `${name} reads only the first ${maxBytes / 1024} KiB of ${file}, and the section on decisions ends after that.`,
    fix: 'Move that section up, with the two comments around it, or shorten the file.',
  };
}

export function removeInstructions(plan: Plan, root: string): void {
  for (const path of listFilesWithBlock(plan, root)) {
    const text = plan.text(path) ?? '';
    const span = findBlock(path, text);
    if (span) plan.write(path, withoutParagraph(text, ...span), PURPOSE);
  }
}

export function hasInstructions(plan: Plan, root: string): boolean {
  return listFilesWithBlock(plan, root).length > 0;
}

/** Returns the name of the file that the host would read the block from. */
function findInstructionsFile(plan: Plan, root: string, format: InstructionsFormat): string {
  const { files, mayCreate, skipsEmpty, hasImports } = format;
  const isRead = (path: string): boolean =>
    existsSync(path) && !(skipsEmpty && plan.text(path)?.trim() === '');
  const file = files.find((name) => isRead(join(root, name))) ?? (mayCreate ? files[0] : undefined);
  if (file === undefined) return 'AGENTS.md';
  const importsAgents = hasImports && IMPORTS.some((line) => plan.mentions(join(root, file), line));
  return importsAgents ? 'AGENTS.md' : file;
}

function listFilesWithBlock(plan: Plan, root: string): string[] {
  const paths = FILES.map((name) => join(root, name));
  return paths.filter((path) => isInside(root, path) && plan.mentions(path, BLOCK_START));
}

function addBlock(plan: Plan, root: string, name: string): void {
  const path = join(root, name);
  if (!isInside(root, path)) {
    plan.warn(`${name} links to a file outside the repository, so it was left alone.`);
    return;
  }
  const text = plan.text(path);
  if (!findBlock(path, text ?? '')) plan.write(path, withParagraph(text, BLOCK), PURPOSE);
  else if (text?.includes(EARLIER_INSTRUCTION))
    plan.write(path, text.replace(EARLIER_INSTRUCTION, CHECK_FIRST), PURPOSE);
}

function findBlock(path: string, text: string): [number, number] | null {
  const start = text.indexOf(BLOCK_START);
  if (start < 0) return null;
  const end = text.indexOf(BLOCK_END, start);
  if (end < 0) throw cannotEditError(path, `${BLOCK_START} has no ${BLOCK_END} after it`);
  return [start, end + BLOCK_END.length];
}
