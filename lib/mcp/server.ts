// This is the only file that uses the MCP SDK. It uses the low-level Server, which takes schemas as
// plain JSON.
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  McpError,
  ReadResourceRequestSchema,
  RootsListChangedNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { toFailure } from '../domain/errors.js';
import { LIMITS, sizeText } from '../domain/limits.js';
import { readVersion } from '../project/version.js';
import type { Workspace } from '../project/workspace.js';
import { createLineSplitter, parseRequestId, type RequestId } from './lines.js';
import { PROMPTS, promptText } from './prompts.js';
import { RESOURCE_TEMPLATES, RESOURCES, readResource } from './resources.js';
import { Session, type SessionOptions } from './session.js';
import { type Tool, toDefinition } from './tool.js';
import { buildServerInstructions } from './tool-sets.js';

const ROOTS_TIMEOUT_MS = 3000;
const RESOURCE_NOT_FOUND = -32002;

/**
 * A server that does not support tasks must ignore a request to run a call as a task. The SDK's
 * Server refuses such a call instead.
 */
class TasklessServer extends Server {
  protected override assertTaskHandlerCapability(): void {}
}

/** Serves on stdin and stdout. The process ends once stdin has closed and every call is answered. */
export async function serve(workspace: Workspace, options: SessionOptions): Promise<void> {
  // Without this flag, V8 starts to collect type feedback for a function only at its eighth call,
  // and a session makes few calls.
  setFlagsFromString('--no-lazy-feedback-allocation');
  const server = new TasklessServer(
    { name: 'git-decide', version: readVersion(workspace) },
    {
      capabilities: { tools: {}, prompts: {}, resources: {} },
      instructions: buildServerInstructions(options.tools),
    },
  );
  const session = new Session(workspace, options, {
    name: () => server.getClientVersion()?.name,
    roots: () => listClientRoots(server),
  });
  serveTools(server, session);
  servePrompts(server, session);
  serveResources(server, session);
  server.setNotificationHandler(RootsListChangedNotificationSchema, () =>
    session.locator.rootsChanged(),
  );
  await server.connect(createStdioTransport());
}

function serveTools(server: Server, session: Session): void {
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: session.tools.map(toDefinition),
  }));
  // Tool calls go to the fallback handler. With a registered handler, the SDK would parse the
  // request and result three times, and bad arguments would be a protocol error. The session checks
  // the arguments instead, and answers with a message that an agent can act on.
  server.fallbackRequestHandler = async ({ id, method, params }, { signal }) => {
    if (method !== 'tools/call') throw new McpError(ErrorCode.MethodNotFound, 'Method not found');
    const tool = requireTool(session, params?.name);
    // Before a write, let the SDK read any cancellation that arrived together with the call. The
    // SDK sends no reply to a cancelled call.
    if (tool.writes) await setImmediate();
    signal.throwIfAborted();
    const { text, isError } = await session.call(tool, params?.arguments);
    const result = { content: [{ type: 'text', text }], isError };
    // The cancellation came too late to stop the write, so send the result to the client anyway.
    if (signal.aborted && tool.writes) await server.transport?.send({ jsonrpc: '2.0', id, result });
    return result;
  };
}

function requireTool(session: Session, name: unknown): Tool {
  try {
    return session.getTool(String(name));
  } catch (error) {
    return throwProtocolError(error);
  }
}

function servePrompts(server: Server, session: Session): void {
  server.setRequestHandler(ListPromptsRequestSchema, () => ({ prompts: PROMPTS }));
  server.setRequestHandler(GetPromptRequestSchema, async ({ params }) => {
    const text = await promptText(session, params.name, params.arguments).catch(throwProtocolError);
    return { messages: [{ role: 'user', content: { type: 'text', text } }] };
  });
}

function serveResources(server: Server, session: Session): void {
  server.setRequestHandler(ListResourcesRequestSchema, () => ({ resources: RESOURCES }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({
    resourceTemplates: RESOURCE_TEMPLATES,
  }));
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params }) => ({
    contents: [await readResource(session, params.uri).catch(throwProtocolError)],
  }));
}

async function listClientRoots(server: Server): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  const reply = await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS }).catch(() => null);
  return reply?.roots.map(({ uri }) => uri) ?? [];
}

function createStdioTransport(): StdioServerTransport {
  const refuse = (code: number, message: string, id?: RequestId): void =>
    void transport.send({ jsonrpc: '2.0', id, error: { code, message } });
  const tooLong = `The message is over the limit of ${sizeText(LIMITS.messageBytes)}.`;
  const lines = createLineSplitter(LIMITS.messageBytes, (id) =>
    refuse(ErrorCode.InvalidRequest, tooLong, id),
  );
  const transport = new StdioServerTransport(process.stdin.pipe(lines), process.stdout, {
    maxBufferSize: LIMITS.messageBytes,
  });
  // The SDK reports a bad line as soon as it receives the line, but does not say which line it was.
  // So remember the latest line.
  let line: Buffer | undefined;
  lines.prependListener('data', (bytes) => {
    line = bytes;
  });
  transport.onerror = (error) =>
    error instanceof SyntaxError
      ? refuse(ErrorCode.ParseError, 'The line is not JSON.')
      : refuse(
          ErrorCode.InvalidRequest,
          'The line is not a JSON-RPC message.',
          parseRequestId(`${line}`),
        );
  // An error on stdout means that the client has gone. Stop reading, but let any write to the log
  // that is in progress finish.
  process.stdout.on('error', () => process.stdin.destroy());
  return transport;
}

function throwProtocolError(thrown: unknown): never {
  const failure = toFailure(thrown);
  const codes: Record<string, number> = {
    'not-found': RESOURCE_NOT_FOUND,
    'unknown-decision': RESOURCE_NOT_FOUND,
    internal: ErrorCode.InternalError,
  };
  const code = codes[failure.code] ?? ErrorCode.InvalidParams;
  throw new McpError(code, `${failure.message} ${failure.hint}`, failure);
}
