// Read-only tools are approved in advance. The host still asks before a tool records a proposal.
import { JsonFile } from '../../install/formats/json.js';
import type { Plan } from '../../install/plan.js';
import type { ApprovalFormat } from '../host.js';

// The read-only tools of the `core` set, and of the `default` set. A spec checks both lists against
// the tools' annotations.
const CORE_TOOLS = [
  'check_decided',
  'get_thread',
  'get_decision',
  'applicable_to',
  'check_change',
  'get_study_tasks',
];
const DEFAULT_TOOLS = [
  ...CORE_TOOLS,
  'resolve',
  'search_decisions',
  'list_decisions',
  'get_decision_graph',
  'check_approach',
  'ask',
  'get_state_brief',
  'search_docs',
  'get_doc',
  'try_rule',
];

const PURPOSE = 'approval of the tools that only read';

/** `tools` holds the server's arguments that choose its tools. */
export function addApprovals(
  plan: Plan,
  path: string,
  form: ApprovalFormat,
  { prefix, tools }: { prefix: string; tools: string[] },
): void {
  const file = new JsonFile(path, plan.text(path));
  const present = file.items(form.place);
  const isCore = tools.join(' ') === '--tools core';
  for (const name of listPrefixedTools(prefix, isCore ? CORE_TOOLS : DEFAULT_TOOLS))
    if (!present.includes(name)) file.push(form.place, name);
  plan.write(path, file.text, PURPOSE);
}

export function removeApprovals(
  plan: Plan,
  path: string,
  form: ApprovalFormat,
  prefix: string,
): void {
  if (!plan.mentions(path, prefix)) return;
  const file = new JsonFile(path, plan.text(path));
  for (const name of listPrefixedTools(prefix)) {
    const index = file.items(form.place).indexOf(name);
    if (index >= 0) file.remove([...form.place, index]);
  }
  plan.write(path, file.text, PURPOSE);
}

/**
 * Returns the tools that the user has approved for every project, but that are not approved in this
 * project because our list replaces theirs.
 */
export function listHiddenApprovals(
  plan: Plan,
  paths: { project: string; user: string },
  { place, prefix, replacesUserList }: ApprovalFormat,
): string[] {
  const key = `"${place.at(-1)}"`;
  if (!replacesUserList || !plan.mentions(paths.project, key) || !plan.mentions(paths.user, key))
    return [];
  const readList = (path: string) => new JsonFile(path, plan.text(path)).items(place).map(String);
  const isOurs = (name: string): boolean => listPrefixedTools(prefix.server).includes(name);
  const projectList = readList(paths.project);
  if (projectList.length === 0 || !projectList.every(isOurs)) return [];
  return readList(paths.user).filter((name) => !isOurs(name));
}

function listPrefixedTools(prefix: string, tools = DEFAULT_TOOLS): string[] {
  return tools.map((tool) => `${prefix}${tool}`);
}
