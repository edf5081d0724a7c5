// Written by `git decide connect`, which rewrites it. To keep your own edits, delete this line.
// OpenCode has no command hooks, so this plugin calls those of git-decide. If they cannot run, nothing is stopped.
import { spawn, spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';

// Set in a project's copy, which also looks for git-decide among the project's packages.
const PROJECT = null;
const TOOLS = ['edit', 'write', 'multiedit', 'patch', 'apply_patch', 'bash'];
const TIMEOUT_MS = 30_000;

export const GitDecide = async ({ client, directory, worktree }) => {
  const packages = PROJECT ? [join(worktree, 'node_modules/.bin')] : [];
  const env = { ...process.env, PATH: [process.env.PATH, ...packages].join(delimiter) };
  const sessions = new Map();
  const sessionOf = (id) => sessions.get(id) ?? sessions.set(id, {}).get(id);
  const warn = (message) => client.tui.showToast({ body: { message, variant: 'warning' } }).catch(() => {});

  // Null if git-decide could not be started.
  async function ask(hook, id, fields = {}) {
    const { parent } = sessionOf(id);
    const payload = { session_id: parent ?? id, agent_id: parent && id, cwd: directory, ...fields };
    const answer = await run(hook, JSON.stringify(payload), env);
    if (answer?.warning) warn(answer.warning);
    return answer;
  }

  async function brief(id, source) {
    const session = sessionOf(id);
    const answer = await ask(session.parent ? 'subagent' : 'start', id, { source });
    const advice = answer || session.parent ? undefined : takeAdvice(directory);
    if (advice) warn(advice);
    return answer?.context ?? advice;
  }

  async function endTurn(id) {
    const session = sessionOf(id);
    const { words: last_assistant_message, wasSentBack, wasStopped } = session;
    Object.assign(session, { words: undefined, wasSentBack: false, wasStopped: false });
    const stop_hook_active = Boolean(wasSentBack || wasStopped);
    const answer = await ask('stop', id, { last_assistant_message, stop_hook_active });
    if (!answer?.followUp) return;
    session.wasSentBack = true;
    const parts = [{ type: 'text', text: answer.followUp, synthetic: true }];
    await client.session.promptAsync({ path: { id }, body: { ...session.setting, parts } });
  }

  return {
    async event({ event: { type, properties } }) {
      const id = properties?.sessionID;
      if (type === 'session.created') sessionOf(properties.info.id).parent = properties.info.parentID;
      if (type === 'session.deleted') sessions.delete(properties.info.id);
      if (type === 'session.error' && id) sessionOf(id).wasStopped = true;
      if (type === 'session.compacted') sessionOf(id).brief = brief(id, 'compact');
      if (type === 'session.idle') await endTurn(id).catch(() => {});
    },

    async 'chat.message'({ sessionID: id }, { message, parts }) {
      const session = sessionOf(id);
      session.setting = { agent: message.agent, model: message.model };
      session.brief ??= brief(id, 'startup');
      await session.brief;
      const typed = parts.findLast(({ type, synthetic }) => type === 'text' && !synthetic);
      const text = typed && (await ask('prompt', id, { prompt: typed.text }))?.context;
      if (text) parts.push({ ...typed, id: `${typed.id}d`, text, synthetic: true });
    },

    async 'experimental.chat.system.transform'({ sessionID: id }, { system }) {
      const text = await sessions.get(id)?.brief;
      if (text) system.push(text);
    },

    async 'experimental.text.complete'({ sessionID: id }, { text }) {
      sessionOf(id).words = text;
    },

    async 'tool.execute.before'({ tool, sessionID: id, callID }, { args }) {
      if (!TOOLS.includes(tool)) return;
      const answer = await ask('guard', id, { tool_name: tool, tool_input: args, tool_use_id: callID });
      if (answer?.verdict) throw new Error(answer.verdict.reason);
    },

    async 'tool.execute.after'({ tool, sessionID: id, callID, args }, result) {
      if (!TOOLS.includes(tool)) return;
      const answer = await ask('nudge', id, { tool_name: tool, tool_input: args, tool_use_id: callID });
      if (answer?.context) result.output += `\n\n${answer.context}`;
    },
  };
};

// Someone who lacks git-decide is told how to install it once in each clone.
function takeAdvice(cwd) {
  const key = 'advice.decideNotInstalled';
  if (!PROJECT || spawnSync('git', ['config', key], { cwd }).status === 0) return undefined;
  spawnSync('git', ['config', '--local', key, 'false'], { cwd });
  return PROJECT.advice;
}

function run(hook, input, env) {
  return new Promise((resolve) => {
    // On Windows, npm's commands are .cmd files, which only a shell can start.
    const options = { env, shell: process.platform === 'win32', stdio: ['pipe', 'pipe', 'ignore'] };
    const child = spawn('git-decide', ['hook', hook, '--host', 'opencode'], options);
    const chunks = [];
    const timer = setTimeout(() => {
      child.kill();
      resolve({ warning: `git decide: the ${hook} hook took too long, and checked nothing.` });
    }, TIMEOUT_MS);
    const end = (answer) => {
      clearTimeout(timer);
      resolve(answer);
    };
    child.on('error', () => end(null));
    child.on('close', (code) => end(code === 0 ? answerIn(Buffer.concat(chunks).toString()) : null));
    child.stdout.on('data', (chunk) => chunks.push(chunk));
    child.stdin.on('error', () => {}).end(input);
  }).catch(() => null);
}

function answerIn(text) {
  try {
    const answer = JSON.parse(text);
    // A release that does not know OpenCode answers as it would Claude Code.
    const { permissionDecision, permissionDecisionReason, additionalContext } = answer.hookSpecificOutput ?? {};
    const verdict = permissionDecision && { reason: permissionDecisionReason };
    return { verdict, context: additionalContext, ...answer };
  } catch {
    return {};
  }
}
