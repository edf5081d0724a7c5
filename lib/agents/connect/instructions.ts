import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { BLOCK_END, BLOCK_START } from '../../domain/settings.js';
import { isInside } from '../../install/disk.js';
import { withoutParagraph, withParagraph } from '../../install/formats/lines.js';
import { cannotEditError } from '../../install/formats/unreadable.js';
import type { Plan } from '../../install/plan.js';
import { CHECK_FIRST } from '../../prose/wording.js';
import type { Host } from '../host.js';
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
  const hostFile = host?.instructions && findHostInstructionsFile(root, host.instructions);
  if (hostFile && !IMPORTS.some((line) => plan.mentions(join(root, hostFile), line)))
    addBlock(plan, root, hostFile);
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

function findHostInstructionsFile(
  root: string,
  { files, mayCreate }: NonNullable<Host['instructions']>,
): string | undefined {
  return files.find((name) => existsSync(join(root, name))) ?? (mayCreate ? files[0] : undefined);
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
