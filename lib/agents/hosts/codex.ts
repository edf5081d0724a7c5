import { join } from 'node:path';
import { buildUsualReply, PLUGIN_ID, USUAL_EVENTS, USUAL_SERVER } from '../conventions.js';
import type { Host, UserFolders } from '../host.js';
import { denyInsteadOfAsking } from '../protocol/reply.js';

const TRUST_HOOKS =
  'trust the new hooks under /hooks. It skips them in silence until then. `codex exec` takes --dangerously-bypass-hook-trust instead.';

export const codex: Host = {
  name: 'codex',
  aliases: [],
  markers: ['.codex'],
  userMarkers: (folders) => [codexHomePath(folders)],
  project: { server: ['.codex/config.toml'], hooks: ['.codex/hooks.json'] },
  user: (folders) => ({
    server: [join(codexHomePath(folders), 'config.toml')],
    hooks: [join(codexHomePath(folders), 'hooks.json')],
  }),
  server: { ...USUAL_SERVER, format: 'toml', place: (name) => ['mcp_servers', name] },
  instructions: {
    files: ['AGENTS.override.md'],
    mayCreate: false,
    skipsEmpty: true,
    hasImports: false,
    maxBytes: 32 * 1024,
  },
  steps: {
    project: `Trust this project in Codex, then ${TRUST_HOOKS}`,
    user: `Start Codex, and ${TRUST_HOOKS}`,
  },
  script: null,
  approvals: null,
  plugin: {
    // Codex runs the copy in its cache, and lists the copy in the marketplace.
    folders: (folders) => [
      join(codexHomePath(folders), 'plugins/cache/git-decide/git-decide/local'),
      join(marketplacePath(folders), 'git-decide'),
    ],
    manifest: '.codex-plugin/plugin.json',
    server: '.mcp.json',
    serverFields: {},
    listing: (folders) => ({
      marketplace: marketplacePath(folders),
      file: join(codexHomePath(folders), 'config.toml'),
      format: 'toml',
      entries: [
        [
          ['marketplaces', 'git-decide'],
          { source_type: 'local', source: marketplacePath(folders) },
        ],
        [['plugins', PLUGIN_ID], { enabled: true }],
      ],
    }),
  },
  hooks: {
    flag: 'codex',
    events: USUAL_EVENTS,
    matcher: 'apply_patch|Edit|Write|Bash',
    earlierMatchers: [],
    extras: { subagent: { event: USUAL_EVENTS.subagent } },
    root: '$(git rev-parse --show-toplevel)',
    path: '$PATH',
    powershell: 'commandWindows',
    isFlat: false,
    timeoutUnitsPerSecond: 1,
  },
  protocol: {
    events: {},
    tools: { writers: ['apply_patch'], shells: ['bash', 'shell', 'exec_command'] },
    translate: (payload) => payload,
    isUnmistakable: () => false,
    borrowedHooks: {
      claude: (payload) =>
        'turn_id' in payload && !('timestamp' in payload || 'toolName' in payload),
    },
    runsAs: 'codex',
    startFiles: { names: ['AGENTS.override.md'], fallback: ['AGENTS.md'], fallsBackByFolder: true },
    stepsWithoutContext: [],
    // Codex rejects a reply that has a key which it does not know.
    reply: (answer, step) => buildUsualReply(denyInsteadOfAsking(answer), step),
    readAgentText: null,
    joinsReasons: false,
    needsReply: false,
  },
};

function marketplacePath(folders: UserFolders): string {
  return join(codexHomePath(folders), 'git-decide');
}

function codexHomePath({ env, home }: UserFolders): string {
  return env.CODEX_HOME || join(home, '.codex');
}
