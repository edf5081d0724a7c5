// With core.autocrlf, git would check a tracked hook out with CRLF, which no POSIX shell can run.
import { join } from 'node:path';
import { withoutMarkedParagraph, withParagraph } from '../formats/lines.js';
import type { Plan } from '../plan.js';
import { GIT_HOOKS, MARK, SHIM } from './script.js';

const PURPOSE = 'keeps the hooks in LF';
const ATTRIBUTES = [SHIM, ...GIT_HOOKS].map((name) => `/${name} text eol=lf`);

export function pinLineEndings(plan: Plan, folder: string): void {
  const path = join(folder, '.gitattributes');
  const text = plan.text(path);
  // An earlier release pinned fewer hooks.
  const missing = ATTRIBUTES.filter((line) => !text?.includes(line));
  if (!text?.includes(MARK)) plan.write(path, withParagraph(text, [MARK, ...ATTRIBUTES]), PURPOSE);
  else if (missing[0]) plan.write(path, text.replace(MARK, [MARK, ...missing].join('\n')), PURPOSE);
}

export function unpinHook(plan: Plan, folder: string, hook: string): void {
  const path = join(folder, '.gitattributes');
  const line = new RegExp(`(${MARK}(?:\\r?\\n/.*)*)\\r?\\n/${hook} text eol=lf`);
  if (plan.mentions(path, MARK))
    plan.write(path, plan.text(path)?.replace(line, '$1') ?? '', PURPOSE);
}

export function unpinLineEndings(plan: Plan, folder: string): void {
  const path = join(folder, '.gitattributes');
  if (plan.mentions(path, MARK))
    plan.write(
      path,
      withoutMarkedParagraph(plan.text(path) ?? '', MARK, /(?:\r?\n\/\S+ text eol=lf)*/),
      PURPOSE,
    );
}
