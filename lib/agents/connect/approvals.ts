// Tools that only read are approved in advance. One that records a proposal still asks.
import { JsonFile } from '../../install/formats/json.js';
import type { Plan } from '../../install/plan.js';
import type { ApprovalForm } from '../host.js';

/** Those of the server's default set. A spec holds the list to the tools' annotations. */
const READING_TOOLS = [
  'resolve',
  'search_decisions',
  'get_decision',
  'list_decisions',
  'get_decision_graph',
  'check_decided',
  'check_approach',
  'ask',
  'get_state_brief',
  'search_docs',
  'get_doc',
  'applicable_to',
  'check_change',
  'try_rule',
  'get_study_tasks',
  'get_thread',
];

const PURPOSE = 'approval of the tools that only read';

export function addApprovals(plan: Plan, path: string, form: ApprovalForm, prefix: string): void {
  const file = new JsonFile(path, plan.text(path));
  const present = file.items(form.place);
  for (const name of namesAfter(prefix)) if (!present.includes(name)) file.push(form.place, name);
  plan.write(path, file.text, PURPOSE);
}

export function removeApprovals(
  plan: Plan,
  path: string,
  form: ApprovalForm,
  prefix: string,
): void {
  if (!plan.mentions(path, prefix)) return;
  const file = new JsonFile(path, plan.text(path));
  for (const name of namesAfter(prefix)) {
    const at = file.items(form.place).indexOf(name);
    if (at >= 0) file.remove([...form.place, at]);
  }
  plan.write(path, file.text, PURPOSE);
}

/** What the user has approved for every project, and loses in this one because of our list. */
export function hiddenApprovals(
  plan: Plan,
  paths: { project: string; user: string },
  { place, prefix, hidesUsers }: ApprovalForm,
): string[] {
  const key = `"${place.at(-1)}"`;
  if (!hidesUsers || !plan.mentions(paths.project, key) || !plan.mentions(paths.user, key))
    return [];
  const listIn = (path: string) => new JsonFile(path, plan.text(path)).items(place).map(String);
  const isOurs = (name: string): boolean => namesAfter(prefix.server).includes(name);
  const shared = listIn(paths.project);
  if (shared.length === 0 || !shared.every(isOurs)) return [];
  return listIn(paths.user).filter((name) => !isOurs(name));
}

function namesAfter(prefix: string): string[] {
  return READING_TOOLS.map((tool) => `${prefix}${tool}`);
}
