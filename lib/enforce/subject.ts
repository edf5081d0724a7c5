import type { AgentCommand, FileChange, Tree } from '../domain/change.js';
import type { Decision } from '../domain/decision.js';
import type { Gap } from '../domain/gap.js';
import { isMessageRule } from '../domain/rule.js';
import { readFromDisk, wouldRewrite } from '../git/changes/disk.js';
import { openDiskTree } from '../git/changes/trees.js';
import type { Catalog } from '../project/catalog.js';
import type { Project } from '../project/project.js';
import { notify, today } from '../project/workspace.js';
import { aliasText } from '../rules/aliases.js';
import { splitMovedDocuments } from '../rules/documents.js';
import { type Enforcement, type EnforcementInput, enforce } from '../rules/engine.js';
import { listChangeKeys, listCommandKeys, MESSAGE_KEY, WORD_KEY } from '../rules/keys.js';
import { type GuardReport, toViolations } from './report.js';

/** Beyond this many characters, listing the index's words costs less than listing the change's. */
const LONG_CHANGE = 100_000;

export interface Subject
  extends Pick<
    EnforcementInput,
    'changes' | 'commands' | 'messages' | 'tree' | 'whole' | 'occasion' | 'alongside'
  > {
  /** Judge by these decisions, whatever their status, instead of the decisions in force. */
  decisions?: Decision[];
  /** The commit from which the changes start. HEAD by default. */
  base?: string | undefined;
}

/** Judges changes that are not on disk yet, such as an agent's edit. */
export function guardChanges(project: Project, changes: FileChange[]): Promise<GuardReport> {
  return project.read((catalog) => guardChangesWithCatalog(project, catalog, changes));
}

/** Like `guardChanges`, in a catalog that is already open. It also judges the agent's commands. */
export function guardChangesWithCatalog(
  project: Project,
  catalog: Catalog,
  changes: FileChange[],
  commands: AgentCommand[] = [],
): Promise<GuardReport> {
  return guardSubjectWithCatalog(project, catalog, {
    changes,
    commands,
    occasion: 'edit',
    tree: overlayChanges(openDiskTree(project.repo), changes),
  });
}

/**
 * Returns the change that writing `content` to a path from the root would make. Null `content`
 * deletes the file.
 */
export function buildFileChange(
  { repo }: Project,
  path: string,
  content: string | null,
): FileChange {
  const after = content?.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n') ?? null;
  const before = readFromDisk(repo, path)?.text ?? null;
  const rewritten = content !== null && before === after && wouldRewrite(repo, path, content);
  return { path, before, after, rewritten };
}

export function guardSubject(project: Project, subject: Subject): Promise<GuardReport> {
  return project.read((catalog) => guardSubjectWithCatalog(project, catalog, subject));
}

/** Like `guardSubject`, in a catalog that is already open. */
export async function guardSubjectWithCatalog(
  project: Project,
  catalog: Catalog,
  subject: Subject,
): Promise<GuardReport> {
  const { workspace, settings } = project;
  const documents = [...settings.adr, ...project.rulingFolders];
  const changes = splitMovedDocuments(subject.changes, documents);
  const decisions =
    subject.decisions ?? (await findCandidateDecisions(catalog, { ...subject, changes }));
  const breaches = await enforce({
    ...subject,
    changes,
    decisions,
    documents,
    today: today(workspace),
  });
  const found = mayHaveChangeWaiver(subject, decisions, breaches)
    ? (await import('./change-waivers.js')).applyChangeWaivers(
        project,
        subject,
        decisions,
        breaches,
      )
    : breaches;
  const rules =
    subject.decisions?.flatMap((decision) => decision.rules).length ?? catalog.count('rules');
  const stillMatters = (gap: Gap): boolean =>
    gap.matters && !changes.some(({ path, after }) => path === gap.path && after === null);
  const harmless = catalog.gaps.find(({ matters }) => !matters);
  if (harmless) notify(workspace, harmless);
  const messages = decisions.some(({ rules }) => rules.some(isMessageRule)) && subject.messages?.();
  return {
    violations: toViolations(found.violations, decisions),
    waived: toViolations(found.waived, decisions),
    unchecked: rules > 0 ? found.unchecked : [],
    incomplete: catalog.gaps.filter(stillMatters).map(({ message, hint }) => `${message} ${hint}`),
    rules_checked: rules,
    files_checked: subject.changes.length,
    ...(messages && { messages_checked: messages.length }),
  };
}

/** A waiver for one change never applies to a check of the whole tree, as in `audit`. */
function mayHaveChangeWaiver(
  { occasion }: Subject,
  decisions: Decision[],
  { violations }: Enforcement,
): boolean {
  if (violations.length === 0 || occasion === 'standing') return false;
  return decisions.some(({ waivers }) => waivers.some(({ change }) => change));
}

/** Uses the index to find the few binding decisions that the changes could break. */
async function findCandidateDecisions(
  catalog: Catalog,
  { changes, commands = [], messages, tree, whole }: Subject,
): Promise<Decision[]> {
  if (catalog.count('accepted', { followed: true }) === 0) return [];
  const length = changes.reduce((sum, { after }) => sum + (after?.length ?? 0), 0);
  let unseen = length > LONG_CHANGE ? catalog.listGuardKeys(WORD_KEY) : undefined;
  const aliases = await Promise.all(changes.map(({ path }) => aliasText(path, tree)));
  const keys = changes.map((change, index) => {
    const own = listChangeKeys(change, aliases[index], unseen);
    const seen = new Set(own);
    unseen = unseen?.filter((key) => !seen.has(key));
    return own;
  });
  if (messages) keys.push([MESSAGE_KEY]);
  const found = whole
    ? catalog.where('flag', 'enforced', { followed: true })
    : catalog.findByGuardKeys([...keys.flat(), ...commands.flatMap(listCommandKeys)]);
  return found.filter(({ advisory }) => !advisory);
}

function overlayChanges(tree: Tree, changes: FileChange[]): Tree {
  const moved = changes.flatMap(({ from }) => (from === undefined ? [] : [[from, null] as const]));
  const files = new Map([...moved, ...changes.map(({ path, after }) => [path, after] as const)]);
  return {
    read: async (path) => (files.has(path) ? (files.get(path) ?? null) : tree.read(path)),
    paths: async () =>
      [...(await tree.paths()), ...files.keys()].filter((path) => files.get(path) !== null),
  };
}
