import { join } from 'node:path';
import { buildUsualReply, USUAL_EVENTS, USUAL_SERVER } from '../conventions.js';
import type { HookHost, UserFolders } from '../host.js';

export const claude: HookHost = {
  name: 'claude',
  aliases: ['claude-code'],
  markers: ['.claude', 'CLAUDE.md'],
  userMarkers: (folders) => [claudeHomePath(folders), join(folders.home, '.claude.json')],
  project: { server: ['.mcp.json'], hooks: ['.claude/settings.json'] },
  user: (folders) => ({
    server: [join(folders.env.CLAUDE_CONFIG_DIR || folders.home, '.claude.json')],
    hooks: [join(claudeHomePath(folders), 'settings.json')],
  }),
  server: USUAL_SERVER,
  // Creating a CLAUDE.md would stop Claude Code from reading AGENTS.md.
  instructions: {
    files: ['CLAUDE.md', '.claude/CLAUDE.md'],
    mayCreate: false,
    skipsEmpty: false,
    hasImports: true,
    maxBytes: null,
  },
  steps: {
    project:
      'Start Claude Code at the root of the repository, trust the folder, and approve the git-decide server. In a subdirectory it needs `git decide connect claude --plugin`.',
    user: 'Start a new session of Claude Code.',
  },
  script: null,
  approvals: {
    place: ['permissions', 'allow'],
    prefix: { server: 'mcp__git-decide__', plugin: 'mcp__plugin_git-decide_git-decide__' },
    replacesUserList: false,
  },
  plugin: {
    // Claude Code loads a plugin that it finds in the skills folder, without a marketplace.
    folders: (folders) => [join(claudeHomePath(folders), 'skills/git-decide')],
    manifest: '.claude-plugin/plugin.json',
    server: '.mcp.json',
    serverFields: {},
    listing: null,
  },
  hooks: {
    flag: 'claude',
    events: USUAL_EVENTS,
    matcher: 'Edit|Write|MultiEdit|NotebookEdit|Bash|PowerShell|Monitor',
    earlierMatchers: [
      'Edit|Write|MultiEdit|NotebookEdit|Bash',
      'Edit|Write|MultiEdit|NotebookEdit|Bash|PowerShell',
    ],
    extras: {
      subagent: { event: USUAL_EVENTS.subagent },
      failure: { event: USUAL_EVENTS.failure, matcher: 'Bash|PowerShell' },
    },
    // biome-ignore lint/suspicious/noTemplateCurlyInString: the shell expands it.
    root: '${CLAUDE_PROJECT_DIR:-.}',
    path: '$PATH',
    // Cursor and Copilot run this file too, and on Windows they do so in PowerShell.
    powershell: null,
    isFlat: false,
    timeoutUnitsPerSecond: 1,
  },
  protocol: {
    events: { sessionend: 'stop', subagentstart: 'subagent', posttoolusefailure: 'failure' },
    tools: {
      writers: ['edit', 'write', 'multiedit', 'notebookedit'],
      shells: ['bash', 'powershell', 'monitor'],
    },
    translate: (payload) => payload,
    isUnmistakable: () => false,
    borrowedHooks: {},
    runsAs: 'claude',
    startFiles: {
      names: ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'],
      fallback: ['AGENTS.md', '.claude/AGENTS.md'],
      rules: /^\.claude\/rules\/.+\.md$/,
      importers: /./,
      withheldFrom: /^(?:Explore|Plan)$/,
    },
    stepsWithoutContext: [],
    reply: buildUsualReply,
    readAgentText: null,
    joinsReasons: false,
    needsReply: false,
  },
};

function claudeHomePath({ env, home }: UserFolders): string {
  return env.CLAUDE_CONFIG_DIR || join(home, '.claude');
}
