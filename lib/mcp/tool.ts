import type { Workspace } from '../project/workspace.js';
import type { Properties, Schema, Values } from './schema.js';

export interface Tool<P = Properties, Required = string> {
  name: string;
  title: string;
  description: string;
  /** The tool's own parameters. Every tool also takes `root`. */
  parameters: P;
  required?: readonly Required[];
  /** True if the tool adds proposals. No tool deletes, overwrites or makes a ruling. */
  writes?: boolean;
  /** True if callers expect a failure as `{error: true, message}` in an ordinary result. */
  errorsAsData?: boolean;
  /** True if the result has an item for each item of the input, and so must never be truncated. */
  uncut?: boolean;
  /** Returns the arguments that are paths. An absolute path shows which repository is meant. */
  getPaths?(args: Values<P, Required>): (string | undefined)[];
  /** Returns true for a call that can be answered outside any repository. */
  canRunWithoutRepository?(args: Values<P, Required>): boolean;
  /** Runs the tool, loading its use case with `import()`. */
  run(args: Values<P, Required>, workspace: Workspace): Promise<object>;
}

/** A tool as `tools/list` returns it. */
export interface Definition {
  name: string;
  description: string;
  inputSchema: Schema & { type: 'object' };
  annotations: {
    title: string;
    readOnlyHint: boolean;
    destructiveHint: boolean;
    idempotentHint: boolean;
    openWorldHint: boolean;
  };
}

// `root` has no description, because the server's instructions describe it once for all the tools.
const ROOT = { type: 'string' } as const;

export function defineTool<const P extends Properties, const Required extends keyof P = never>(
  tool: Tool<P, Required>,
): Tool {
  return tool as unknown as Tool;
}

export function toDefinition(tool: Tool): Definition {
  const { name, title, description, parameters, required } = tool;
  return {
    name,
    description,
    inputSchema: { type: 'object', properties: { ...parameters, root: ROOT }, required },
    annotations: {
      title,
      readOnlyHint: !tool.writes,
      destructiveHint: false,
      idempotentHint: true,
      openWorldHint: false,
    },
  };
}
