import type { SetupReport } from '../../app/setup/changes.js';
import { HOST_NAMES } from '../../app/setup/host-names.js';
import type { Initialised } from '../../app/setup/init.js';
import { UserError } from '../../domain/errors.js';
import { SETTINGS_FILE } from '../../domain/settings.js';
import type { Workspace } from '../../project/workspace.js';
import { formatNameList, pluralise } from '../../prose/text.js';
import { createStyle } from '../../system/colour.js';
import { type Context, defineCommand } from '../command.js';
import { requireConsent, YES_OPTION } from '../consent.js';
import { briefInitText, fullInitText } from '../init-text.js';
import { setupText } from '../setup-text.js';
import { listImportWarnings, reportImportWarnings } from './import.js';
import { fetchedTrackerText } from './tracker.js';

const DRY_RUN = { type: 'boolean', describe: 'Say what would change, and write nothing' } as const;
const DETECTABLE_HOSTS = HOST_NAMES.project.join(', ');

export const initCommand = defineCommand({
  name: 'init',
  group: 'Set up',
  ruling: { with: 'start-log', firstRun: true },
  summary: 'Set up this clone: hooks, sharing, agents and existing ADRs',
  details:
    'Run it once in each clone; running it again only repairs. It fetches the team’s decisions, imports the ADRs that it finds, and adds itself to your git hooks. The first run in a repository also writes .decide.yml and the files that brief agents, and runs `discover`. At a terminal it offers to run `tracker fetch`.',
  options: {
    hosts: {
      value: 'A,B',
      many: true,
      describe: `Connect these, not those detected: ${DETECTABLE_HOSTS}, or none`,
    },
    'start-log': {
      type: 'boolean',
      describe: 'Start with no decisions, where .decide.yml came from a template or a fork',
    },
    ci: {
      choices: ['github', 'gitlab'],
      describe:
        'Write a CI job that checks each pull request, and a copy of git-decide for it to run',
    },
    'ci-from': {
      value: 'URL#REVISION',
      describe: 'Have that job build git-decide from this git repository instead',
    },
    'dry-run': DRY_RUN,
  },
  examples: [
    ['init --dry-run', 'See what it would change'],
    ['init --hosts claude,cursor', 'Set up, for these two agents'],
    ['init --ci github', 'Also check every pull request'],
  ],

  async run(args, context) {
    const { workspace, terminal, json } = context;
    const { ci, 'ci-from': from } = args;
    if (from !== undefined && ci === undefined) {
      throw new UserError('usage', '--ci-from needs --ci.', {
        hint: 'Write: git decide init --ci github --ci-from URL#REVISION',
      });
    }
    const { init } = await import('../../app/setup/init.js');
    const result = await init(workspace, {
      hosts: args.hosts,
      startLog: args['start-log'],
      ci: ci && { host: ci, from },
      dryRun: args['dry-run'],
    });
    const report = await saveReport(workspace, result);
    // A rule or a file that could not be read is always printed. The report has the milder warnings.
    if (result.imported)
      reportImportWarnings(workspace, { ...result.imported, ...(report && { warnings: [] }) });
    const mayAsk = terminal.isInteractive && !json;
    const fetched = mayAsk ? await offerTracker(result, context) : [];
    // A broken rule in an ADR fails only the repository's first `init`, and not the set-up of a
    // teammate's clone.
    const isFirst = result.changes.some(({ target }) => target === SETTINGS_FILE);
    return {
      data: toJsonData(result),
      text: () =>
        result.dryRun
          ? fullInitText(result, terminal.style)
          : briefInitText(result, terminal.style, { report, moreFacts: fetched }),
      exit: isFirst && result.imported?.broken[0] ? 2 : 0,
    };
  },
});

export const connectCommand = defineCommand({
  name: 'connect',
  group: 'Set up',
  ruling: 'never',
  summary: 'Add the MCP server and hooks to an agent',
  details:
    'It keeps the other entries and the comments in each file, and refuses a file that it cannot parse.',
  positionals: {
    host: {
      required: true,
      many: true,
      describe: `${DETECTABLE_HOSTS} or ${HOST_NAMES.userOnly.join(' or ')}`,
    },
  },
  options: {
    user: { type: 'boolean', describe: 'Edit your own settings, for every repository' },
    plugin: {
      type: 'boolean',
      describe: `Install the hooks, the server and a skill as your plugin, for every repository: ${HOST_NAMES.withPlugin.join(', ')}`,
    },
    'dry-run': DRY_RUN,
  },
  examples: [
    ['connect codex', 'Brief and guard Codex in this repository'],
    ['connect claude --plugin', 'Brief and guard Claude Code wherever you start it'],
  ],

  async run(args, { workspace, terminal }) {
    const { connect } = await import('../../app/setup/connect.js');
    const result = await connect(workspace, {
      hosts: args.host,
      user: args.user,
      plugin: args.plugin,
      dryRun: args['dry-run'],
    });
    return { data: toJsonData(result), text: () => setupText(result, terminal.style) };
  },
});

export const uninstallCommand = defineCommand({
  name: 'uninstall',
  group: 'Set up',
  ruling: 'always',
  summary: 'Remove the hooks, agent settings and CI job, and keep the decisions',
  details:
    'Without --clone it also changes files that the team has committed, so at a terminal it asks first. Either way, it deletes this clone’s copy of the issues and pull requests.',
  options: {
    clone: {
      type: 'boolean',
      describe: 'Only switch it off in this clone, and change no tracked file',
    },
    hosts: { value: 'A,B', many: true, describe: 'Only disconnect these hosts' },
    user: { type: 'boolean', describe: 'Only undo `connect --user` and `connect --plugin`' },
    yes: YES_OPTION,
    'dry-run': DRY_RUN,
  },
  examples: [
    ['uninstall --dry-run', 'See what it would remove for the whole team'],
    ['uninstall --clone', 'Stop using it yourself, until you run `init` again'],
  ],

  async run(args, context) {
    const { workspace, terminal } = context;
    const isForHosts = Boolean(args.hosts || args.user);
    if (args.clone && isForHosts) {
      throw new UserError('usage', '--clone cannot be combined with --hosts or --user.', {
        hint: '--clone alone switches off the hooks of every agent in this clone.',
      });
    }
    if (!args.clone && !isForHosts && !args['dry-run']) await confirmTeamChanges(context, args.yes);
    const { uninstall } = await import('../../app/setup/uninstall.js');
    const result = await uninstall(workspace, { ...args, dryRun: args['dry-run'] });
    return { data: toJsonData(result), text: () => setupText(result, terminal.style) };
  },
});

/** Without a terminal it only says what will change, so that a script is not stopped. */
async function confirmTeamChanges(
  { workspace, terminal, json }: Context,
  yes = false,
): Promise<void> {
  const { listTeamFilesToUninstall } = await import('../../app/setup/uninstall.js');
  const files = await listTeamFilesToUninstall(workspace);
  if (files.length === 0) return;
  terminal.report('warning', {
    message: `This changes or deletes ${pluralise(files.length, 'file')} that the whole team uses: ${formatNameList(files, 4)}.`,
    hint: 'To stop using git-decide in this clone only, run `git decide uninstall --clone`.',
  });
  if (terminal.isInteractive && !json)
    await requireConsent(terminal, yes, 'Remove it for everyone?');
}

/**
 * Asks whether to fetch the tracker, and returns a sentence about what was fetched, if anything
 * was. A complete fetch also removes that step from `report.next`.
 */
async function offerTracker(
  report: SetupReport,
  { workspace, terminal }: Context,
): Promise<string[]> {
  const { FETCH_TRACKER } = await import('../../app/setup/next-steps.js');
  // A run that had nothing to set up does not ask again.
  if (report.changes.length === 0 || !report.next.includes(FETCH_TRACKER)) return [];
  const { findForgeSettings } = await import('../../app/tracker/forge-settings.js');
  const settings = findForgeSettings(workspace);
  if (!settings) return [];
  const question = `Copy the issues and pull requests of ${settings.repository} from ${settings.url.host}, so that agents see what was turned down?`;
  if (!(await terminal.confirm(question))) return [];
  const { fetchTrackerOrWarn } = await import('../../app/tracker/fetch.js');
  const fetched = await fetchTrackerOrWarn(workspace, { onlyUpdate: false });
  if (fetched?.state.complete) report.next = report.next.filter((step) => step !== FETCH_TRACKER);
  return fetched ? [fetchedTrackerText(fetched)] : [];
}

/** Saves what the few printed lines leave out. A run that did nothing keeps the earlier report. */
async function saveReport(workspace: Workspace, result: Initialised): Promise<string | null> {
  const { dryRun, changes, imported } = result;
  if (dryRun || (changes.length === 0 && !imported?.records.length)) return null;
  const { saveInitReport } = await import('../../app/setup/init.js');
  const text = fullInitText({ ...result, next: [] }, createStyle(false, {}));
  return saveInitReport(workspace, [text, ...(imported ? listImportWarnings(imported) : [])]);
}

function toJsonData({ dryRun, ...report }: SetupReport): object {
  return { ...report, dry_run: dryRun };
}
