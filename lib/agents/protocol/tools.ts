// The hosts' tools differ more in their names than in their arguments, so the kind of edit is
// worked out from the arguments.
import { isObject, type JsonObject } from '../../domain/json.js';
import { quoteForShell } from '../../system/shell.js';
import type { Protocol } from '../host.js';
import type { FileEdit, Replacement } from './edit.js';

export type ToolAction =
  /** `original` is the file's text before the edit, if the host reports that after the edit. */
  | { kind: 'edits'; edits: FileEdit[]; original?: string | undefined }
  | { kind: 'patch'; text: string }
  | { kind: 'shell'; command: string; folder: string | undefined; isPowerShell?: boolean }
  /** A tool that writes or runs something, with arguments that we cannot parse. */
  | { kind: 'unread'; tool: string };

export function parseToolAction(payload: JsonObject, protocols: Protocol[]): ToolAction | null {
  const tool = firstText(payload, 'tool_name')?.toLowerCase() ?? '';
  const isShell = protocols.some(({ tools }) => tools.shells.includes(tool));
  // VS Code has no matcher, and an MCP tool with a `path` and a `content` may write nothing.
  if (!isShell && !protocols.some(({ tools }) => tools.writers.includes(tool))) return null;
  const input = decodeArguments(payload.tool_input);
  // Claude Code's Monitor can watch a WebSocket, and then it runs no command.
  if (isObject(input) && input.ws && !input.command && tool === 'monitor') return null;
  const action = isShell ? parseShellAction(input) : parseWriteAction(tool, input, payload);
  if (action?.kind === 'shell' && tool === 'powershell') return { ...action, isPowerShell: true };
  return action ?? { kind: 'unread', tool };
}

function parseWriteAction(tool: string, input: unknown, payload: JsonObject): ToolAction | null {
  const patch = isObject(input)
    ? firstText(input, 'input', 'patch', 'patchText', 'command')
    : input;
  if (typeof patch === 'string' && patch.includes('*** ')) return { kind: 'patch', text: patch };
  const { tool_response: response } = payload;
  const original = isObject(response) ? firstText(response, 'originalFile') : undefined;
  const edits = isObject(input) ? parseEdits(tool, input) : [];
  return edits.length > 0 ? { kind: 'edits', edits, original } : null;
}

/** Returns the value of the first of `keys` that holds a string. */
export function firstText(object: JsonObject, ...keys: string[]): string | undefined {
  return keys.map((key) => object[key]).find((value) => typeof value === 'string');
}

/** Copilot can send its arguments as JSON within a string. */
function decodeArguments(input: unknown): unknown {
  try {
    return typeof input === 'string' ? JSON.parse(input) : input;
  } catch {
    return input;
  }
}

function parseShellAction(input: unknown): ToolAction | null {
  if (!isObject(input)) return null;
  if (isObject(input.task)) return parseTaskAction(input.task, firstText(input, 'workspaceFolder'));
  const command = Array.isArray(input.command)
    ? input.command.map((word) => quoteForShell(String(word))).join(' ')
    : firstText(input, 'command', 'cmd');
  const folder = firstText(input, 'working_directory', 'dir_path', 'workdir');
  return command === undefined ? null : { kind: 'shell', command, folder };
}

/**
 * VS Code joins a task's command and arguments into a line, and quotes only the arguments that
 * contain a space.
 */
function parseTaskAction(task: JsonObject, folder: string | undefined): ToolAction | null {
  if (typeof task.command !== 'string') return null;
  const args = Array.isArray(task.args) ? task.args.map(String) : [];
  const words = args.map((word) => (/\s/.test(word) ? quoteForShell(word) : word));
  return { kind: 'shell', command: [task.command, ...words].join(' '), folder };
}

function parseEdits(tool: string, input: JsonObject): FileEdit[] {
  if (Array.isArray(input.replacements)) {
    return input.replacements
      .filter(isObject)
      .flatMap((replacement) => parseEdits(tool, { ...replacement, replacements: null }));
  }
  const path = firstText(input, 'file_path', 'filePath', 'notebook_path', 'path');
  const edit = path && parseEdit(tool, input, path);
  return edit ? [edit] : [];
}

function parseEdit(tool: string, input: JsonObject, path: string): FileEdit | null {
  if (tool === 'delete') return { path, kind: 'delete' };
  if (tool.includes('notebook')) return parseCellEdit(input, path);
  const content = firstText(input, 'content', 'file_text', 'contents');
  if (content !== undefined) return { path, kind: 'write', content };
  const code = firstText(input, 'code');
  if (code !== undefined) return { path, kind: 'sketch', content: code };
  const parts = Array.isArray(input.edits) ? input.edits.filter(isObject) : [input];
  const replacements = parts.flatMap(parseReplacement);
  return replacements.length > 0 ? { path, kind: 'replace', replacements } : null;
}

function parseReplacement(input: JsonObject): Replacement[] {
  const from = firstText(input, 'old_string', 'oldString', 'old_str');
  const to = firstText(input, 'new_string', 'newString', 'new_str') ?? '';
  const all = Boolean(input.replace_all || input.replaceAll || input.allow_multiple);
  return from === undefined ? [] : [{ from, to, all }];
}

function parseCellEdit(input: JsonObject, path: string): FileEdit {
  const mode = firstText(input, 'edit_mode', 'editType');
  const lines = Array.isArray(input.newCode)
    ? input.newCode.filter((line) => typeof line === 'string')
    : [];
  const source = firstText(input, 'new_source', 'newCode') ?? lines.join('\n');
  return {
    path,
    kind: 'cell',
    cell: mode === 'insert' ? undefined : firstText(input, 'cell_id', 'cellId'),
    content: mode === 'delete' ? '' : source,
    isCode: firstText(input, 'cell_type', 'language') !== 'markdown',
  };
}
