// Makes a lead of each plain order whose kind of rule is certain.
import { posix } from 'node:path';
import { isUnderAnyPath } from '../domain/places.js';
import type { Rule } from '../domain/rule.js';
import { toPlainText } from '../prose/inline.js';
import { excerpt, formatNameList } from '../prose/text.js';
import { ECOSYSTEMS } from '../rules/manifests.js';
import { hasWordSequence } from '../rules/words.js';
import { AGENT_ONLY_CAVEAT } from './generated.js';
import type { InstructionFile } from './instruction-files.js';
import type { Lead } from './lead.js';
import type { Order } from './orders.js';

const PROGRAMS = ['git', 'npx', 'pip', ...ECOSYSTEMS.flatMap(({ managers }) => managers)];
const CALL = /^(\.?[A-Za-z_$][\w$]*(?:(?:\.|::)[\w$]+)*)(!?)(\((?:\.\.\.)?\))?$/;
const PATH_CAVEAT =
  "The rule only warns, since it cannot tell an edit from the output of a tool. With `by: agent`, which needs format 3, it would stop just an agent's edit.";

/**
 * `packages` maps each known package to the value that forbids it. `paths` lists every file. An order
 * gets a rule of format 3 only if the log has that format already.
 */
export function buildInstructionLeads(
  orders: Order[],
  files: InstructionFile[],
  packages: Map<string, string>,
  paths: string[],
  hasFormat3: boolean,
): Lead[] {
  return orders.flatMap((order) => {
    const { file, line, quote, verb, names, under } = order;
    const rules = names.flatMap((name) => findCertainRule(order, name, packages, paths) ?? []);
    if (rules.length < names.length) return [];
    const text = toPlainText(quote.replace(/~~[^~]+~~/g, ''));
    const isEdit = rules[0]?.kind === 'FORBID_PATH';
    const nestedFiles = files.filter(
      ({ folder, text: nested }) =>
        folder !== file.folder &&
        isUnderAnyPath(folder, [file.folder]) &&
        names.some((name) => hasWordSequence(nested, name)),
    );
    const spared = [...new Set(nestedFiles.map(({ folder }) => `${folder}/**`))];
    const limits: Partial<Rule> = {
      ...(spared[0] && { exclude_paths: spared }),
      ...(isEdit && (hasFormat3 ? { by: 'agent' } : { level: 'warn' })),
    };
    return {
      source: 'instructions',
      confidence: 'high',
      title: excerpt(`Do not ${verb} ${formatNameList(names, 3)}`, 150),
      chosen: text,
      rejected: names.map((name) => ({ option: isEdit ? `Editing ${name}` : name, why: text })),
      rules: rules.map((rule) => ({ ...rule, ...limits })),
      paths: file.paths,
      caveats: [
        ...(under[0]
          ? [
              `It is written under the heading “${excerpt(under.join(' › '), 150)}”, but the proposal is not limited to that.`,
            ]
          : []),
        ...nestedFiles.map(
          ({ path }) => `${path} has its own instruction about it, so that folder is left out.`,
        ),
        ...(isEdit ? [hasFormat3 ? AGENT_ONLY_CAVEAT : PATH_CAVEAT] : []),
      ],
      evidence: [{ source: file.path, line, quote }],
    };
  });
}

/** Returns null unless the order's words or the repository prove what kind of thing the name is. */
function findCertainRule(
  { verb, noun, file, quote }: Order,
  name: string,
  packages: Map<string, string>,
  paths: string[],
): Rule | null {
  const isCode = quote.includes(`\`${name}\``);
  if (verb === 'edit' || verb === 'modify') {
    const path = posix.join(file.folder, name).replace(/\/\**$/, '');
    const value = paths.includes(path) ? path : `${path}/**`;
    const exists = isCode && paths.some((known) => isUnderAnyPath(known, [path]));
    return exists ? { kind: 'FORBID_PATH', value } : null;
  }
  const isProgram = /^(?:use|run|call)$/.test(verb) && PROGRAMS.includes(name.split(' ')[0] ?? '');
  if (isProgram || (isCode && (verb === 'run' || noun === 'command')))
    return { kind: 'FORBID_COMMAND', value: name };
  const [, callee, macro, brackets] = CALL.exec(name) ?? [];
  if (isCode && callee && (macro || brackets || verb === 'call' || noun === 'function'))
    return { kind: 'FORBID_LITERAL', value: `${callee}${macro || '('}`, in: 'code' };
  if (verb === 'run' || verb === 'call') return null;
  const isSaidToBePackage = verb === 'install' || /package|library|crate|gem/.test(noun);
  const isPackage = isCode && isSaidToBePackage && !name.includes(' ');
  const value = packages.get(name.toLowerCase()) ?? (isPackage ? name : null);
  return value === null ? null : { kind: 'FORBID_DEPENDENCY', value };
}
