import { defineCommand } from '../command.js';

export const mcpCommand = defineCommand({
  name: 'mcp',
  group: 'Machines',
  ruling: 'never',
  summary: 'Serve the decisions to a coding agent, over MCP on stdio',
  details: 'An agent can read and propose. No tool accepts, rejects or waives.',
  options: {
    repo: { value: 'DIR', describe: 'The repository for calls that name none' },
    tools: {
      value: 'SETS',
      many: true,
      describe: 'Tool sets, with commas between: default, core, minimal, mneme, lerim',
    },
  },
  examples: [
    ['mcp', 'Serve the default tools'],
    ['mcp --tools core,mneme', "Serve the eight tools that `connect` sets up, and Mneme's"],
  ],

  async run({ repo, tools: sets }, { workspace }) {
    const { selectTools } = await import('../../mcp/tool-sets.js');
    const tools = selectTools(sets?.join(',') ?? 'default');
    const { serve } = await import('../../mcp/server.js');
    await serve(workspace, { tools, repo });
    return null;
  },
});
