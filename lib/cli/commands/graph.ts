import { defineCommand } from '../command.js';

export const graphCommand = defineCommand({
  name: 'graph',
  group: 'Read',
  ruling: 'never',
  summary: 'Show how decisions supersede and depend on each other',
  positionals: {
    id: { describe: 'Start from this decision. By default, show all that are related to another' },
  },
  options: {
    depth: { type: 'number', describe: 'Go at most this many steps from ID' },
    format: { choices: ['tree', 'mermaid', 'dot'], describe: 'How to draw it' },
  },
  examples: [['graph --format mermaid', 'Draw it for a Markdown page']],

  async run({ id, depth, format = 'tree' }, { workspace, terminal }) {
    const { readDecisionGraph } = await import('../../app/read/graph.js');
    const { GRAPH_RENDERERS } = await import('../graph-text.js');
    const data = await readDecisionGraph(workspace, { id, depth });
    return { data, text: () => GRAPH_RENDERERS[format](data, terminal.style) };
  },
});
