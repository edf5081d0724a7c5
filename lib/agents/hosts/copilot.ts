// Copilot's CLI and cloud agent. VS Code's own agent reads the same hooks file, but uses a
// different protocol.
import { join } from 'node:path';
import { isObject, type JsonObject } from '../../domain/json.js';
import {
  buildFlatReply,
  buildNestedReply,
  PLUGIN_ID,
  USUAL_EVENTS,
  USUAL_SERVER,
} from '../conventions.js';
import type { HookFormat, Host, StartFiles, UserFolders } from '../host.js';
import { firstText } from '../protocol/tools.js';

export const GITHUB_HOOKS_FILE = '.github/hooks/git-decide.json';

export const GITHUB_HOOKS: HookFormat = {
  flag: 'vscode',
  events: USUAL_EVENTS,
  matcher: 'Edit|Write|Bash',
  earlierMatchers: [],
  extras: { subagent: { event: USUAL_EVENTS.subagent } },
  root: '.',
  path: '$PATH',
  // Copilot denies the edit when a hook fails, as a POSIX line would in PowerShell.
  powershell: 'powershell',
  isFlat: true,
  timeoutUnitsPerSecond: 1,
};

export const GITHUB_START_FILES: StartFiles = {
  names: ['.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md'],
  fallback: [],
  withheldFrom: /^(?!general-purpose$)./,
  rules: /^(?:\.claude\/rules\/.+|\.github\/instructions\/.+\.instructions)\.md$/,
};

export const copilot: Host = {
  name: 'copilot',
  aliases: [],
  // GitHub's review of pull requests reads `copilot-instructions.md` too, so that file is no sign.
  markers: ['.github/hooks'],
  userMarkers: (folders) => [copilotHomePath(folders)],
  project: { server: ['.mcp.json'], hooks: [GITHUB_HOOKS_FILE] },
  user: (folders) => ({
    server: [join(copilotHomePath(folders), 'mcp-config.json')],
    hooks: [copilotHooksFile(folders)],
  }),
  server: USUAL_SERVER,
  instructions: null,
  steps: {
    project:
      'Trust this folder in Copilot CLI. It skips project hooks in silence until then. `copilot -p` takes GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS=true instead.',
    user: 'Start a new session of Copilot CLI.',
  },
  script: null,
  approvals: null,
  plugin: {
    folders: (folders) => [join(marketplacePath(folders), 'git-decide')],
    manifest: '.claude-plugin/plugin.json',
    server: '.mcp.json',
    // Copilot would start the server in the plugin's folder. It takes `.` to mean the session's
    // folder.
    serverFields: { cwd: '.' },
    listing: (folders) => ({
      marketplace: marketplacePath(folders),
      file: join(copilotHomePath(folders), 'settings.json'),
      format: 'json',
      entries: [
        [
          ['extraKnownMarketplaces', 'git-decide'],
          { source: { source: 'directory', path: marketplacePath(folders) } },
        ],
        [['enabledPlugins', PLUGIN_ID], true],
      ],
    }),
  },
  hooks: GITHUB_HOOKS,
  protocol: {
    events: {},
    tools: { writers: ['edit', 'write', 'create'], shells: ['bash', 'powershell'] },
    translate: (payload) => ({
      ...payload,
      session_id: firstText(payload, 'session_id', 'sessionId'),
      tool_name: firstText(payload, 'tool_name', 'toolName'),
      tool_input: payload.tool_input ?? payload.toolArgs,
    }),
    isUnmistakable: () => false,
    borrowedHooks: {
      claude: (payload, env) =>
        'toolName' in payload || ('timestamp' in payload && isCopilot(payload, env)),
      vscode: isCopilot,
    },
    // Some events do not distinguish Copilot from VS Code, and a run must have a single host name.
    runsAs: 'vscode',
    startFiles: {
      ...GITHUB_START_FILES,
      names: [...GITHUB_START_FILES.names, 'GEMINI.md'],
      importers: /(?:AGENTS|CLAUDE|copilot-instructions)\.md$/,
    },
    stepsWithoutContext: [],
    reply: (answer, step) => ({ ...buildFlatReply(answer), ...buildNestedReply(answer, step) }),
    readAgentText: ({ type, data, agentId }) =>
      type === 'assistant.message' && !agentId && isObject(data)
        ? firstText(data, 'content')
        : undefined,
    joinsReasons: false,
    needsReply: false,
  },
};

export function copilotHooksFile(folders: UserFolders): string {
  return join(copilotHomePath(folders), 'hooks/git-decide.json');
}

/** Copilot has its own field for a tool's name, or borrows Claude Code's capitalised names. */
export function isCopilotTool(payload: JsonObject): boolean {
  const tool = firstText(payload, 'tool_name') ?? '';
  return 'toolName' in payload || tool !== tool.toLowerCase();
}

/** Copilot sets COPILOT_PROJECT_DIR for its hooks. */
function isCopilot(payload: JsonObject, env: UserFolders['env']): boolean {
  return isCopilotTool(payload) || (!('tool_name' in payload) && Boolean(env.COPILOT_PROJECT_DIR));
}

function marketplacePath(folders: UserFolders): string {
  return join(copilotHomePath(folders), 'git-decide');
}

function copilotHomePath({ env, home }: UserFolders): string {
  return env.COPILOT_HOME || join(home, '.copilot');
}
