import { toFailure } from '../../../domain/errors.js';
import { openRepository } from '../../../git/repository.js';
import type { Project } from '../../../project/project.js';
import type { Workspace } from '../../../project/workspace.js';
import { openProject } from '../../open/project.js';
import { checkAgents } from './agents.js';
import { checkCi } from './ci.js';
import { type CheckResult, fail } from './finding.js';
import { checkHooks } from './hooks.js';
import { checkLog, checkRulings, checkSettings, checkSignatures, repairLog } from './record.js';
import { checkRules } from './rules.js';
import { checkRulingFiles } from './ruling-files.js';
import { checkRefspec, checkUnpushed } from './sharing.js';
import { checkTracker } from './tracker.js';

export interface Diagnosis {
  /** False if any check failed. */
  ok: boolean;
  checks: (CheckResult & { name: string })[];
}

const PROJECT_CHECKS: Record<string, (project: Project) => CheckResult[] | Promise<CheckResult[]>> =
  {
    refspec: checkRefspec,
    log: checkLog,
    unpushed: checkUnpushed,
    rulings: checkRulings,
    'ruling-files': checkRulingFiles,
    signatures: checkSignatures,
    rules: checkRules,
    tracker: checkTracker,
    ci: checkCi,
  };

/** A check that cannot run counts as failed, and the other checks still run. */
export async function doctor(workspace: Workspace, { repair = false } = {}): Promise<Diagnosis> {
  const repo = openRepository(workspace.cwd, workspace.env);
  const opening = openProject(workspace);
  const checks = await runCheck('settings', async () => checkSettings(await opening));
  checks.push(...(await runCheck('hooks', () => checkHooks(workspace, repo))));
  // If the project did not open, the settings check has already said why.
  const project = await opening.catch(() => null);
  if (project && repair) checks.push(...(await runCheck('repair', () => repairLog(project))));
  for (const [name, check] of Object.entries(PROJECT_CHECKS)) {
    if (project) checks.push(...(await runCheck(name, () => check(project))));
  }
  checks.push(...(await runCheck('agents', () => checkAgents(workspace, repo, project))));
  return { ok: checks.every(({ status }) => status !== 'fail'), checks };
}

async function runCheck(
  name: string,
  check: () => CheckResult[] | Promise<CheckResult[]>,
): Promise<Diagnosis['checks']> {
  try {
    return (await check()).map((finding) => ({ name, ...finding }));
  } catch (error) {
    const { message, hint } = toFailure(error);
    return [{ name, ...fail(message, hint) }];
  }
}
