import type { HookName } from '../../lib/agents/protocol/call.js';
import { answerAgentHook } from '../../lib/app/agent/dispatch.js';
import { SYNTAX } from '../../lib/cli/syntax.js';
import type { Workspace } from '../../lib/project/workspace.js';
import { PACKAGES } from '../hosts/packages.js';
import { recorded } from './payloads.js';
import type { Folder, Sandbox } from './sandbox.js';

export const commands = async () => SYNTAX;

export function workspaceIn(folder: Folder, changes: Partial<Workspace> = {}): Workspace {
  return { ...folder.workspace('hook'), ...changes };
}

/** A shop that forbids MongoDB, has turned down Moment, and keeps SQL out of its handlers. */
export function shop(box: Sandbox): Folder {
  const repo = box.repo('shop').write({
    'src/store.ts': "import { Pool } from 'pg';\n",
    'package.json': '{\n  "dependencies": {\n    "pg": "^8.0.0"\n  }\n}\n',
  });
  const store = ['--reject', 'MongoDB: refunds need transactions', '--reject', 'Moment: too big'];
  repo.accepted('One data store', 'Postgres', ...store, '--rule', 'FORBID_DEPENDENCY: mongodb');
  repo.accepted(
    'Thin handlers',
    'Repositories',
    '--path',
    'app/handlers/**',
    '--rule',
    'FORBID_LITERAL: SELECT',
  );
  return repo.commit('Start');
}

export const MONGO = "import { MongoClient } from 'mongodb';\n";

let sessions = 0;
let calls = 0;

/** What the host really sends with this event, less the fields that say what happened. */
function envelope(host: string, step: HookName): object {
  const sent =
    host in PACKAGES ? recorded(host, 'hooks', '').find(({ hook }) => hook === step) : null;
  const told =
    /^(?:tool_(?:name|input|response|result)|prompt.*|last_assistant_message|transcript_path)$/;
  const fields = Object.entries(sent?.payload ?? {}).filter(([key]) => !told.test(key));
  const isId = (key: string) => key === 'tool_use_id' || key === 'timestamp';
  return Object.fromEntries(
    fields.map(([key, value]) => [key, isId(key) ? `${value}${++calls}` : value]),
  );
}

/** One session of an agent, whose hooks run in this process. A reply of nothing is null. */
export class Agent {
  constructor(
    readonly folder: Folder,
    readonly host = 'claude',
    readonly session = `session-${++sessions}`,
  ) {}

  async hook(step: HookName, fields: object = {}, host = this.host) {
    const payload = JSON.stringify({
      ...envelope(this.host, step),
      session_id: this.session,
      cwd: this.folder.dir,
      ...fields,
    });
    const { reply } = await answerAgentHook(workspaceIn(this.folder), {
      step,
      host,
      payload,
      commands,
    });
    return reply === '' ? null : JSON.parse(reply);
  }

  /** The context that a hook adds, or ''. */
  async told(step: HookName, fields: object = {}): Promise<string> {
    return (await this.hook(step, fields))?.hookSpecificOutput?.additionalContext ?? '';
  }

  async verdict(tool: object): Promise<string | undefined> {
    return (await this.hook('guard', tool))?.hookSpecificOutput?.permissionDecision;
  }
}

export function write(file_path: string, content: string) {
  return { tool_name: 'Write', tool_input: { file_path, content } };
}

export function edit(file_path: string, old_string: string, new_string: string) {
  return { tool_name: 'Edit', tool_input: { file_path, old_string, new_string } };
}

export function bash(command: string) {
  return { tool_name: 'Bash', tool_input: { command } };
}
