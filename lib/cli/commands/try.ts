import { defineCommand } from '../command.js';

export const tryCommand = defineCommand({
  name: 'try',
  group: 'Share',
  ruling: 'never',
  summary: 'Index what React, Kubernetes, Rust, Vue or Go has ruled out',
  details:
    "It fetches only the project's design documents, into your cache, and needs no repository. Then check, search and ask take --in PROJECT. Run it again to update.",
  positionals: { project: { required: true, describe: 'react, kubernetes, rust, vue or go' } },
  options: {
    from: { value: 'URL', describe: "Fetch from this mirror of the project's repository" },
    connect: { value: 'HOST', many: true, describe: 'Also add the MCP server to this agent' },
    user: { type: 'boolean', describe: 'With --connect, edit your own settings' },
  },
  examples: [['try rust --connect claude', "Index Rust's RFCs, and serve them to Claude Code"]],

  async run({ project, from, connect: hosts, user }, { workspace, terminal }) {
    const { tryProject } = await import('../../app/setup/try-upstream.js');
    const { triedText } = await import('../upstream-text.js');
    const data = await tryProject(workspace, { project, from, hosts, user });
    return { data, text: () => triedText(data, terminal) };
  },
});
