import { posix } from 'node:path';
import { parseAgentCommands } from '../../agents/shell/commands.js';
import type { FileChange, Tree } from '../../domain/change.js';
import type { Content } from '../../domain/decision.js';
import { isMessageRule, type Rule } from '../../domain/rule.js';
import { enforce } from '../../rules/engine.js';

/** A repository's files. Without `paths`, the tree is used only for a rule's examples. */
export type ProofTree = Pick<Tree, 'read'> & Partial<Tree>;

/** `unknown` means that this machine lacks a parser. */
export type WitnessResult = 'broken' | 'passed' | 'unknown';

/**
 * Runs the engine on one change to a file, on one command line in `folder`, or on the message of a
 * commit that changes that path.
 */
export async function tryWitness(
  rule: Rule,
  { paths }: Pick<Content, 'paths'>,
  witness: FileChange | string,
  { folder = '.', tree }: { folder?: string; tree?: ProofTree | undefined },
): Promise<WitnessResult> {
  const changes = typeof witness === 'string' ? [] : [witness];
  const texts = typeof witness === 'string' ? [witness] : [];
  const commands = (isMessageRule(rule) ? [] : texts).flatMap((line) =>
    parseAgentCommands(line, posix.join('/', folder)),
  );
  const commit = { commit: null, isMergeOrRevert: () => false, listPaths: () => [folder] };
  const { violations, unchecked } = await enforce({
    changes,
    commands: commands.map((command) => ({ ...command, folder: command.folder.slice(1) || '.' })),
    messages: () => texts.map((text) => ({ ...commit, text: text.trimEnd(), mayBeFixup: true })),
    decisions: [{ id: '', paths, rules: [rule], rejected: [], chosen: '', waivers: [] }],
    occasion: rule.by === 'agent' ? 'edit' : 'finished',
    today: '',
    tree: {
      read: async (path) =>
        changes[0]?.path === path ? changes[0].after : (tree?.read(path) ?? null),
      paths: async () => changes.flatMap(({ path, after }) => (after === null ? [] : path)),
    },
  });
  if (violations.length > 0) return 'broken';
  return unchecked.some(({ cause }) => cause === 'no-parser') ? 'unknown' : 'passed';
}
