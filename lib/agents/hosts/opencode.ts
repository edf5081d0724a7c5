import { join } from 'node:path';
import { isObject } from '../../domain/json.js';
import { USUAL_SERVER } from '../conventions.js';
import type { Host } from '../host.js';
import { denyInsteadOfAsking } from '../protocol/reply.js';

const RESTART = 'Restart OpenCode, which loads its plugins when it starts.';

export const opencode: Host = {
  name: 'opencode',
  aliases: [],
  markers: ['opencode.json', 'opencode.jsonc', '.opencode'],
  userMarkers: ({ config }) => [join(config, 'opencode')],
  project: {
    server: ['opencode.jsonc', 'opencode.json'],
    hooks: ['.opencode/plugins/git-decide.js'],
  },
  user: ({ config }) => ({
    server: [join(config, 'opencode/opencode.jsonc'), join(config, 'opencode/opencode.json')],
    hooks: [join(config, 'opencode/plugins/git-decide.js')],
  }),
  server: {
    ...USUAL_SERVER,
    place(name, get) {
      // OpenCode 2 moved its servers one level down.
      const isVersion2 = isObject(get(['mcp', 'servers'])) && !get(['mcp', name]);
      return isVersion2 ? ['mcp', 'servers', name] : ['mcp', name];
    },
    entry: (launch) => ({ type: 'local', command: launch }),
  },
  instructions: null,
  steps: { project: RESTART, user: RESTART },
  script: 'opencode.js',
  approvals: null,
  plugin: null,
  hooks: null,
  // Our script sends Claude Code's fields, and takes the answer as it is.
  protocol: {
    events: {},
    tools: { writers: ['edit', 'write', 'multiedit', 'patch', 'apply_patch'], shells: ['bash'] },
    translate: (payload) => payload,
    isUnmistakable: () => false,
    borrowedHooks: {},
    runsAs: 'opencode',
    startFiles: { names: ['AGENTS.md'], fallback: ['CLAUDE.md'] },
    stepsWithoutContext: ['guard'],
    reply: (answer) => ({ ...denyInsteadOfAsking(answer) }),
    readAgentText: null,
    joinsReasons: false,
    needsReply: false,
  },
};
