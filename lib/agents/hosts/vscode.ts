import { join } from 'node:path';
import { buildFlatReply, buildNestedReply, USUAL_SERVER } from '../conventions.js';
import type { Host } from '../host.js';
import { firstText } from '../protocol/tools.js';
import {
  copilotHooksFile,
  GITHUB_HOOKS,
  GITHUB_HOOKS_FILE,
  GITHUB_START_FILES,
  isCopilotTool,
} from './copilot.js';

export const vscode: Host = {
  name: 'vscode',
  aliases: [],
  // Most people who use the editor do not use its agent, so `.vscode` alone is no sign.
  markers: ['.vscode/mcp.json'],
  userMarkers: ({ applications }) =>
    ['mcp.json', 'globalStorage/github.copilot-chat'].map((name) =>
      join(applications, 'Code/User', name),
    ),
  project: { server: ['.vscode/mcp.json'], hooks: [GITHUB_HOOKS_FILE] },
  user: (folders) => ({
    server: [join(folders.applications, 'Code/User/mcp.json')],
    hooks: [copilotHooksFile(folders)],
  }),
  server: {
    ...USUAL_SERVER,
    place: (name) => ['servers', name],
    entry: ([command, ...args]) => ({ type: 'stdio', command, args }),
  },
  instructions: null,
  steps: { project: 'Trust this workspace in VS Code, and start a new chat.', user: null },
  script: null,
  approvals: null,
  plugin: null,
  hooks: GITHUB_HOOKS,
  protocol: {
    events: {},
    tools: {
      writers: [
        'apply_patch',
        'create_file',
        'replace_string_in_file',
        'multi_replace_string_in_file',
        'insert_edit_into_file',
        'edit_notebook_file',
      ],
      shells: ['run_in_terminal', 'send_to_terminal', 'create_and_run_task'],
    },
    translate: (payload) => ({
      ...payload,
      hook_event_name: firstText(payload, 'hook_event_name', 'hookEventName'),
      session_id: firstText(payload, 'session_id', 'sessionId'),
    }),
    isUnmistakable: () => false,
    borrowedHooks: {
      claude: (payload) => 'timestamp' in payload && !isCopilotTool(payload),
      copilot: (payload) => Boolean(firstText(payload, 'tool_name')) && !isCopilotTool(payload),
    },
    runsAs: 'vscode',
    startFiles: GITHUB_START_FILES,
    stepsWithoutContext: ['prompt'],
    // Only a tool's name distinguishes VS Code from Copilot, so the reply to an event without a
    // tool suits both.
    reply: (answer, step) => ({
      ...(step !== 'guard' && step !== 'nudge' && buildFlatReply(answer)),
      ...buildNestedReply(answer, step),
    }),
    readAgentText: null,
    joinsReasons: false,
    needsReply: false,
  },
};
