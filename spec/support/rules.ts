import type { FileChange } from '../../lib/domain/change.js';
import { completeContent, type Decision } from '../../lib/domain/decision.js';
import { aliasText } from '../../lib/rules/aliases.js';
import { listDecisionKeys } from '../../lib/rules/decision-keys.js';
import { enforce } from '../../lib/rules/engine.js';
import { parseRule } from '../../lib/rules/grammar.js';
import { listChangeKeys } from '../../lib/rules/keys.js';

export type Files = Record<string, string | null>;
type Fields = Partial<Omit<Decision, 'rules'>>;

export async function decisionWith(rules: (string | object)[], fields: Fields = {}) {
  const content = completeContent({
    title: 'T',
    ...fields,
    rules: await Promise.all(rules.map(parseRule)),
  });
  return { id: 'd-1', waivers: fields.waivers ?? [], ...content };
}

export function treeOf(files: Files) {
  return {
    read: async (path: string) => files[path] ?? null,
    paths: async () => Object.keys(files).filter((path) => files[path] !== null),
  };
}

/** Judges as a hook does: a decision counts only if the change's keys find it. */
export async function verdictOn(
  decision: Awaited<ReturnType<typeof decisionWith>>,
  after: Files | FileChange[],
  before: Files = {},
) {
  const changes = Array.isArray(after)
    ? after
    : Object.entries(after).map(([path, text]) => ({
        path,
        before: before[path] ?? null,
        after: text,
      }));
  const tree = treeOf({
    ...before,
    ...Object.fromEntries(changes.map((one) => [one.path, one.after])),
  });
  const keys = new Set<string>();
  for (const change of changes) {
    for (const key of listChangeKeys(change, await aliasText(change.path, tree))) keys.add(key);
  }
  const decisions = listDecisionKeys(decision).some((key) => keys.has(key)) ? [decision] : [];
  return enforce({ changes, decisions, today: '2030-06-15', tree });
}

/** Each violation of one rule, as `path:line`. */
export async function broken(rule: string | object, after: Files | FileChange[], before?: Files) {
  const { violations } = await verdictOn(await decisionWith([rule]), after, before);
  return violations.map(({ path, line }) => `${path}:${line}`);
}
