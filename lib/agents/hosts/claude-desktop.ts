import { join } from 'node:path';
import { USUAL_SERVER } from '../conventions.js';
import type { Host } from '../host.js';

export const claudeDesktop: Host = {
  name: 'claude-desktop',
  aliases: [],
  markers: [],
  userMarkers: () => [],
  project: null,
  user: ({ applications }) => ({
    server: [join(applications, 'Claude/claude_desktop_config.json')],
    hooks: null,
  }),
  server: { ...USUAL_SERVER, needsAbsolutePaths: true },
  instructions: null,
  steps: { project: null, user: 'Restart Claude Desktop.' },
  script: null,
  approvals: null,
  plugin: null,
  hooks: null,
  protocol: null,
};
