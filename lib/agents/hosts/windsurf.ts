import { join } from 'node:path';
import { USUAL_SERVER } from '../conventions.js';
import type { Host } from '../host.js';

export const windsurf: Host = {
  name: 'windsurf',
  aliases: ['devin'],
  markers: ['.devin', '.windsurf'],
  userMarkers: ({ config }) => [join(config, 'devin')],
  project: { server: ['.devin/mcp_config.json'], hooks: null },
  user: ({ home, config }) => ({
    server: [
      join(home, '.codeium/windsurf/mcp_config.json'),
      join(config, 'devin/mcp_config.json'),
    ],
    hooks: null,
  }),
  server: USUAL_SERVER,
  instructions: null,
  steps: { project: null, user: null },
  script: null,
  approvals: null,
  plugin: null,
  hooks: null,
  protocol: null,
};
