import {
  type AgentSetup,
  type Connection,
  listShortfalls,
  readConnection,
  readPluginConnection,
} from '../../../agents/connect/connection.js';
import { canRun } from '../../../agents/connect/executable.js';
import type { SettingsLevel } from '../../../agents/connect/hook-entries.js';
import type { Host } from '../../../agents/host.js';
import { HOSTS } from '../../../agents/hosts.js';
import { formatLabel } from '../../../domain/decision.js';
import { isUserError } from '../../../domain/errors.js';
import type { Repository } from '../../../git/repository.js';
import type { Plan } from '../../../install/plan.js';
import type { Project } from '../../../project/project.js';
import type { Workspace } from '../../../project/workspace.js';
import { formatNameList } from '../../../prose/text.js';
import { isAgentOnlyRule } from '../../../rules/scope.js';
import { readLastCallTime } from '../../agent/calls.js';
import { buildAgentSite, newPlan } from '../sites.js';
import { type CheckResult, fail, ok, warn } from './finding.js';

type ConnectionKind = SettingsLevel | 'plugin';

interface HostCheck {
  result: CheckResult;
  hasHooks: boolean;
}

const CONNECTION_KINDS: ConnectionKind[] = ['project', 'user', 'plugin'];

export async function checkAgents(
  workspace: Workspace,
  repo: Repository,
  project: Project | null,
): Promise<CheckResult[]> {
  const site = buildAgentSite(workspace, repo);
  const plan = newPlan(repo);
  const findings = HOSTS.flatMap((host) => {
    const ways = CONNECTION_KINDS.flatMap((way) => {
      const checked = checkHost(workspace, plan, site, host, way);
      return checked ? [{ way, ...checked }] : [];
    });
    const hooked = ways.find(({ hasHooks }) => hasHooks);
    return [
      ...ways.map(({ result }) => result),
      ...(hooked ? [checkCalls(repo, host, hooked.way)] : []),
    ];
  });
  if (findings.length > 0) return findings;
  const inForce = (await project?.read((catalog) => catalog.where('status', 'accepted'))) ?? [];
  const idle = inForce.filter(({ rules }) => rules.some(isAgentOnlyRule)).map(formatLabel);
  const fix = '`git decide connect HOST` adds them.';
  if (idle.length === 0) return [ok(`No agent has hooks. ${fix}`)];
  const labels = formatNameList(idle, 5);
  return [warn(`No agent has hooks, so the rules for agents in ${labels} stop nothing.`, fix)];
}

/**
 * Correct settings prove nothing, because a host silently skips the hooks that it does not trust.
 */
function checkCalls(repo: Repository, { name, steps }: Host, way: ConnectionKind): CheckResult {
  const time = readLastCallTime(repo, name)?.toISOString();
  if (time)
    return ok(`${name} last called a hook on ${time.slice(0, 10)} at ${time.slice(11, 16)} UTC.`);
  return warn(
    `${name} has never been seen to call a hook in this clone, so its edits may go unchecked.`,
    steps[way === 'project' ? way : 'user'] ?? `Start a new session of ${name} here.`,
  );
}

/** Returns null for a host that was never connected in this way. */
function checkHost(
  { env }: Workspace,
  plan: Plan,
  site: AgentSetup,
  host: Host,
  way: ConnectionKind,
): HostCheck | null {
  const name = way !== 'project' && host.project ? `${host.name} --${way}` : host.name;
  const fix = `Run \`git decide connect ${name}\`.`;
  const failed = (message: string, how = fix): HostCheck => ({
    result: fail(message, how),
    hasHooks: false,
  });
  try {
    const connection = findConnection(plan, site, host, way);
    if (!connection) return null;
    const { launch, hooks } = connection;
    const gaps = host.hooks && hooks === null ? ['any event'] : (hooks?.missing ?? []);
    if (launch === null) return failed(`${name} has hooks, but no MCP server.`);
    if (gaps.length > 0) return failed(`${name} has no hook for ${formatNameList(gaps)}.`);
    const absent = listLaunchPrograms(launch).find(
      (program) => !canRun(program, env.PATH, launch[0] === 'npx' ? site.root : null),
    );
    if (absent)
      return failed(
        `${name} starts ${absent}, which cannot be found.`,
        `Install git-decide on your PATH. ${fix}`,
      );
    const [shortfall] = way === 'plugin' ? [] : listShortfalls(plan, site, host, way);
    let result: CheckResult;
    if (host.script && !hooks) {
      result = warn(`${name} has the MCP server, but no hooks.`, fix);
    } else if (hooks?.isOutdated) {
      const lack =
        hooks.unguarded.length > 0
          ? `do not guard ${formatNameList(hooks.unguarded)}`
          : 'still work but lack newer features';
      result = warn(`${name} has the hooks of an earlier release, which ${lack}.`, fix);
    } else if (shortfall) {
      result = warn(shortfall.message, shortfall.fix);
    } else {
      result = ok(`${name} has the MCP server${hooks ? ' and hooks' : ''}.`);
    }
    return { result, hasHooks: hooks !== null };
  } catch (error) {
    if (!isUserError(error)) throw error;
    return failed(error.message, `Correct the file. ${fix}`);
  }
}

function findConnection(
  plan: Plan,
  site: AgentSetup,
  host: Host,
  way: ConnectionKind,
): Connection | null {
  if (way === 'plugin') return readPluginConnection(plan, site, host);
  const connection = readConnection(plan, site, host, way);
  return wasConnected(host, way, connection) ? connection : null;
}

// A shared file does not show that a host was connected: `init` always writes .mcp.json, and two
// hosts read the same hooks file.
function wasConnected(host: Host, level: SettingsLevel, { launch, hooks }: Connection): boolean {
  const sharesServer = level === 'project' && host.project?.server.includes('.mcp.json');
  const sharesHooks = HOSTS.some(
    (other) => other !== host && other.hooks && other.hooks === host.hooks,
  );
  if (sharesServer && sharesHooks) return launch !== null && hooks !== null;
  return (!sharesServer && launch !== null) || (!sharesHooks && hooks !== null);
}

function listLaunchPrograms(launch: string[]): string[] {
  return launch
    .slice(0, Math.max(1, launch.indexOf('mcp')))
    .filter((word) => !word.startsWith('-'));
}
