import { join } from 'node:path';
import { asTable, asTexts, type JsonObject } from '../../domain/json.js';
import { buildHookSpecificOutput, USUAL_SERVER } from '../conventions.js';
import type { Host, UserFolders } from '../host.js';
import type { HookName } from '../protocol/call.js';
import type { HookAnswer } from '../protocol/reply.js';
import { firstText } from '../protocol/tools.js';

const EVENTS: Record<HookName, string> = {
  guard: 'BeforeTool',
  nudge: 'AfterTool',
  start: 'SessionStart',
  prompt: 'BeforeAgent',
  stop: 'AfterAgent',
  subagent: 'BeforeTool',
  failure: 'AfterTool',
};

export const gemini: Host = {
  name: 'gemini',
  aliases: ['gemini-cli'],
  // `.gemini` alone is no sign, since Gemini's review of pull requests keeps its settings there.
  markers: ['GEMINI.md', '.gemini/settings.json', '.gemini/commands', '.gemini/skills'],
  userMarkers: (folders) => [geminiHomePath(folders)],
  project: { server: ['.gemini/settings.json'], hooks: ['.gemini/settings.json'] },
  user: (folders) => ({
    server: [join(geminiHomePath(folders), 'settings.json')],
    hooks: [join(geminiHomePath(folders), 'settings.json')],
  }),
  server: USUAL_SERVER,
  instructions: {
    files: ['GEMINI.md'],
    mayCreate: true,
    skipsEmpty: false,
    hasImports: true,
    maxBytes: null,
  },
  steps: {
    project:
      'Start Gemini CLI at the root of the repository, and trust the folder. It skips project hooks until then. `gemini -p` takes GEMINI_CLI_TRUST_WORKSPACE=true instead. In a subdirectory it needs `git decide connect gemini --plugin`.',
    user: 'Start a new session of Gemini CLI, in a folder that it trusts.',
  },
  script: null,
  approvals: {
    place: ['tools', 'allowed'],
    prefix: { server: 'mcp_git-decide_', plugin: 'mcp_git-decide_' },
    replacesUserList: true,
  },
  plugin: {
    folders: (folders) => [join(geminiHomePath(folders), 'extensions/git-decide')],
    manifest: 'gemini-extension.json',
    server: 'gemini-extension.json',
    serverFields: {},
    listing: null,
  },
  hooks: {
    flag: 'gemini',
    events: EVENTS,
    matcher: 'replace|write_file|run_shell_command',
    earlierMatchers: [],
    // Gemini has no event for a subagent's start, so the brief goes into the subagent's task.
    extras: { subagent: { event: EVENTS.subagent, matcher: 'invoke_agent' } },
    root: '.',
    // Gemini would expand a plain `$PATH` when it loads its settings, and then warn of a changed
    // hook whenever PATH changed.
    // biome-ignore lint/suspicious/noTemplateCurlyInString: the shell expands it.
    path: '${PATH-}',
    powershell: null,
    isFlat: false,
    timeoutUnitsPerSecond: 1000,
  },
  protocol: {
    events: {},
    tools: { writers: ['replace', 'write_file'], shells: ['run_shell_command'] },
    translate: (payload) => ({
      ...payload,
      tool_use_id: firstText(payload, 'tool_use_id', 'timestamp'),
      last_assistant_message: firstText(payload, 'last_assistant_message', 'prompt_response'),
    }),
    isUnmistakable: (_, event) => /^(?:before|after)(?:tool|agent)$/.test(event),
    borrowedHooks: {},
    runsAs: 'gemini',
    startFiles: {
      names: ['GEMINI.md'],
      fallback: [],
      importers: /./,
      setting: {
        file: '.gemini/settings.json',
        read: (settings) => asTexts(asTable(settings, 'context').fileName),
      },
    },
    stepsWithoutContext: ['guard'],
    reply: buildReply,
    readAgentText: null,
    joinsReasons: true,
    needsReply: true,
  },
};

function geminiHomePath({ env, home }: UserFolders): string {
  return join(env.GEMINI_CLI_HOME || home, '.gemini');
}

function buildReply(answer: HookAnswer, step: HookName): JsonObject {
  const { verdict, context, followUp, warning, task } = answer;
  const taskWithBrief = context && task && { ...task, prompt: `${context}\n\n${task.prompt}` };
  const fields =
    step === 'subagent' ? { tool_input: taskWithBrief } : { additionalContext: context };
  const question = verdict?.kind === 'ask' ? verdict.reason : undefined;
  return {
    decision: followUp ? 'deny' : verdict?.kind,
    reason: followUp ?? verdict?.reason,
    systemMessage: question ?? warning,
    ...(step !== 'guard' && buildHookSpecificOutput(EVENTS[step], fields)),
  };
}
