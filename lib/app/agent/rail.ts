// A guard rail against an agent's shortcuts. It reads only the text of a command.
import path from 'node:path';
import type { Overreach } from '../../agents/shell/overreach.js';
import { isUnderAnyPath } from '../../domain/places.js';
import { SETTINGS_FILE } from '../../domain/settings.js';
import { pathInRepository } from '../../git/repository.js';
import type { Project } from '../../project/project.js';
import { excerpt } from '../../prose/text.js';
import { openCopy } from '../../tracker/copy.js';
import type { ToolPlan } from './plan.js';

const REASONS: Record<Overreach['kind'], string> = {
  ruling:
    'is for a person to run: agents propose, and people rule. Record a proposal with the `propose` tool or `git decide propose`, or give the person the command.',
  'ruling-file':
    "is where the team's rulings are, and only a person's `git decide` writes there: agents propose, and people rule. Record a proposal with the `propose` tool or `git decide propose`.",
  'first-init':
    "imports this repository's ADRs as binding the first time, so it is for a person to run. `--dry-run` shows what it would do.",
  'first-fetch':
    "goes online with the person's token and copies the tracker into this clone, so the first one is for a person to run. Give them the command.",
  server:
    'says which server is asked and is sent a token, so it is for a person to set. Tell them what you need.',
  'skips-hooks':
    "would skip the git hooks that check the team's decisions. Leave them on, and fix what they report or tell the person.",
  'writes-log':
    'would rewrite the decision log, which only git-decide writes. `git decide sync` shares it.',
  settings:
    'sets how decisions are enforced, so it is for a person to change. Tell them what you need.',
};

/** Returns why the agent may not carry out the plan, or null if it may. */
export function explainOverreach(
  project: Project,
  { files, overreaches }: ToolPlan,
): string | null {
  const found =
    overreaches.find((overreach) => isForbiddenHere(project, overreach)) ??
    files.map((file) => detectTampering(project, file)).find(Boolean);
  return found ? `git decide: \`${excerpt(found.what, 200)}\` ${REASONS[found.kind]}` : null;
}

function isForbiddenHere({ configured, repo }: Project, { kind }: Overreach): boolean {
  if (kind === 'first-init') return !configured;
  return kind !== 'first-fetch' || openCopy(repo.stateDir) === null;
}

function detectTampering(project: Project, file: string): Overreach | null {
  const { repo } = project;
  const what = pathInRepository(repo, repo.cwd, file) ?? file;
  if (what.toLowerCase() === SETTINGS_FILE) return { kind: 'settings', what };
  const folders = project.rulingFolders.map((folder) => folder.toLowerCase());
  if (isUnderAnyPath(what.toLowerCase(), folders)) return { kind: 'ruling-file', what };
  const inGit = path.relative(repo.commonDir, path.resolve(repo.cwd, what)).replaceAll('\\', '/');
  if (inGit.startsWith('..')) return null;
  if (inGit === 'config' || inGit === 'decide/off') return { kind: 'settings', what };
  if (/^hooks(?:\/(?:\*|pre-\*|pre-commit|pre-push|git-decide.*))?$/.test(inGit)) {
    return { kind: 'skips-hooks', what: `Changing ${what}` };
  }
  const isRef = /^refs\/(?:decisions|notes\/decisions)|^packed-refs$/.test(inGit);
  return isRef ? { kind: 'writes-log', what: `Changing ${what}` } : null;
}
