import { join } from 'node:path';
import type { JsonObject } from '../../domain/json.js';
import { USUAL_SERVER } from '../conventions.js';
import type { Host } from '../host.js';
import { denyInsteadOfAsking, type HookAnswer } from '../protocol/reply.js';
import { firstText } from '../protocol/tools.js';

export const cursor: Host = {
  name: 'cursor',
  aliases: [],
  markers: ['.cursor', '.cursorrules'],
  userMarkers: ({ home }) => [join(home, '.cursor')],
  project: { server: ['.cursor/mcp.json'], hooks: ['.cursor/hooks.json'] },
  user: ({ home }) => ({
    server: [join(home, '.cursor/mcp.json')],
    hooks: [join(home, '.cursor/hooks.json')],
  }),
  server: {
    ...USUAL_SERVER,
    // Cursor does not promise to start a server in the project's folder.
    entry: ([command, ...args]) => ({
      type: 'stdio',
      command,
      // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor expands it.
      args: [...args, '--repo', '${workspaceFolder}'],
    }),
  },
  instructions: null,
  steps: {
    project: 'Trust this workspace in Cursor, which runs project hooks only then.',
    user: null,
  },
  script: null,
  approvals: null,
  plugin: null,
  hooks: {
    flag: 'cursor',
    events: {
      guard: 'preToolUse',
      nudge: 'postToolUse',
      start: 'sessionStart',
      prompt: 'beforeSubmitPrompt',
      stop: 'stop',
    },
    matcher: 'Write|Delete|StrReplace|ApplyPatch|Shell',
    earlierMatchers: [],
    extras: {},
    root: '.',
    path: '$PATH',
    powershell: null,
    isFlat: true,
    timeoutUnitsPerSecond: 1,
  },
  protocol: {
    // Cursor accepts no reply to afterFileEdit, and also sends postToolUse for the same edit.
    events: { afterfileedit: null },
    tools: { writers: ['write', 'delete', 'strreplace', 'applypatch'], shells: ['shell'] },
    translate: translatePayload,
    isUnmistakable: (payload) => 'cursor_version' in payload,
    borrowedHooks: {},
    runsAs: 'cursor',
    startFiles: {
      names: ['AGENTS.md', '.cursorrules'],
      fallback: [],
      rules: /^\.cursor\/rules\/.+\.mdc$/,
    },
    stepsWithoutContext: ['prompt'],
    reply: buildReply,
    readAgentText: null,
    joinsReasons: false,
    needsReply: true,
  },
};

function translatePayload(payload: JsonObject): JsonObject {
  const { workspace_roots: roots, stop_hook_active, loop_count, status = 'completed' } = payload;
  const [root] = Array.isArray(roots) ? roots : [];
  return {
    ...payload,
    session_id: firstText(payload, 'conversation_id', 'session_id'),
    // A Windows folder comes as /c:/dev.
    cwd:
      firstText(payload, 'cwd') ||
      (typeof root === 'string' ? root.replace(/^\/(?=.:)/, '') : null),
    stop_hook_active: stop_hook_active || loop_count || status !== 'completed',
  };
}

function buildReply(answer: HookAnswer): JsonObject {
  const { verdict, context, followUp, warning } = denyInsteadOfAsking(answer);
  return {
    permission: verdict?.kind,
    user_message: verdict?.reason ?? warning,
    agent_message: verdict?.reason,
    additional_context: context,
    followup_message: followUp,
  };
}
