import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { propose } from '../../lib/app/record/propose.js';
import type { JsonObject } from '../../lib/domain/json.js';
import { Session } from '../../lib/mcp/session.js';
import { selectTools } from '../../lib/mcp/tool-sets.js';
import type { ChangeResult } from '../../lib/project/change.js';
import { BIN, type Folder } from '../support/sandbox.js';

type Options = { repo?: string; roots?: () => string[]; env?: Record<string, string> };

/** Every tool, called in this process. */
export function sessionIn(folder: Folder, { repo, roots = () => [], env }: Options = {}) {
  const tools = selectTools('default,mneme,lerim');
  const client = { name: () => 'spec-agent', roots: async () => roots() };
  const session = new Session(folder.workspace('cli', env), { tools, repo }, client);
  const expecting =
    (failure: boolean) =>
    async (name: string, args: unknown = {}) => {
      const { text, isError } = await session.call(session.getTool(name), args);
      if (isError !== failure) throw new Error(`${name} gave ${text}`);
      return failure ? JSON.parse(text).error : JSON.parse(text);
    };
  return { session, call: expecting(false), refusal: expecting(true) };
}

/** The SDK's client, with the built program as its server. */
export async function clientIn(folder: Folder, flags: string[] = [], roots?: () => string[]) {
  const capabilities = roots ? { roots: { listChanged: true } } : {};
  const client = new Client({ name: 'spec-client', version: '1' }, { capabilities });
  if (roots) {
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: roots().map((uri) => ({ uri })),
    }));
  }
  const server = { command: process.execPath, args: [BIN, 'mcp', ...flags] };
  await client.connect(
    new StdioClientTransport({ ...server, cwd: folder.dir, env: folder.box.env }),
  );
  const call = async (name: string, args: JsonObject = {}) => {
    const { content } = await client.callTool({ name, arguments: args });
    return JSON.parse((content as [{ text: string }])[0].text);
  };
  return { client, call, [Symbol.asyncDispose]: () => client.close() };
}

export async function decided(repo: Folder, fields: JsonObject) {
  const [{ decision }] = (await propose(repo.workspace(), [{ fields }], { accept: true })) as [
    ChangeResult,
  ];
  return decision;
}

export const FETCHING = {
  title: 'Data fetching',
  chosen: 'TanStack Query',
  rationale: 'Mutations invalidate the cache for us.',
  rejected: [{ option: 'SWR', why: 'no cache invalidation' }],
};

export const HANDLERS = {
  title: 'Request handlers do not import the database client',
  chosen: 'Handlers call repositories',
  scope: ['handlers'],
  rules: [{ kind: 'FORBID_LITERAL', value: 'db.client', include_paths: ['app/handlers/**'] }],
};
