// lefthook rewrites its hooks at each install and each change of its configuration, and those hooks
// source its `rc` file. So the shim is set as `rc` in the personal overlay (lefthook-local.yml),
// which survives a rewrite. A lefthook job would not work: lefthook skips jobs when no file is
// pushed, and gives git's input to only one job. Worktrees share the hooks but not the overlay, so
// each worktree needs its own overlay.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { withoutMarkedParagraph, withParagraph } from '../formats/lines.js';
import type { Plan } from '../plan.js';
import { MARK, SHIM_CALL, SHIM_PATH } from './script.js';

const PURPOSE = 'keeps the hooks when lefthook reinstalls';
const RC = [MARK, `rc: '${SHIM_PATH}'`];

export function usesLefthook(root: string): boolean {
  return findConfigFiles(root, '').length > 0;
}

export function installInLefthook(plan: Plan, root: string, gitDir: string): void {
  const [main] = findConfigFiles(root, '');
  if (!main) return;
  const [existing] = findConfigFiles(root, '-local');
  const overlay = existing ?? main.replace(/lefthook\.\w+$/, 'lefthook-local.yml');
  const text = plan.text(overlay);
  if (text?.includes(SHIM_PATH)) return;
  const hasRc = [main, overlay].some((path) =>
    /^[ \t]{0,4}"?rc"? ?[:=]/m.test(plan.text(path) ?? ''),
  );
  if (hasRc || !/\.ya?ml$/.test(overlay) || text?.trimStart().startsWith('{')) {
    plan.warn(
      `lefthook drops git-decide's hooks when it reinstalls. To keep them, end its \`rc\` file with: ${SHIM_CALL}`,
    );
    return;
  }
  plan.write(overlay, withParagraph(text, RC), PURPOSE);
  const exclude = join(gitDir, 'info/exclude');
  if (!existing && !plan.mentions(exclude, MARK)) {
    plan.write(exclude, withParagraph(plan.text(exclude), [MARK, basename(overlay)]), PURPOSE);
  }
}

export function uninstallFromLefthook(plan: Plan, root: string, gitDir: string): void {
  for (const path of [...findConfigFiles(root, '-local'), join(gitDir, 'info/exclude')]) {
    const text = plan.text(path);
    if (text) plan.write(path, withoutMarkedParagraph(text, MARK, /\r?\n.*/), PURPOSE);
  }
}

function findConfigFiles(root: string, suffix: string): string[] {
  const stems = ['lefthook', '.lefthook', '.config/lefthook'];
  const names = stems.flatMap((stem) =>
    ['yml', 'yaml', 'toml', 'json', 'jsonc'].map((type) => `${stem}${suffix}.${type}`),
  );
  return names.map((name) => join(root, name)).filter((path) => existsSync(path));
}
