import path from 'node:path';
import { catchUpAfterCommand } from '../app/share/catch-up.js';
import { type Failure, toFailure, UserError } from '../domain/errors.js';
import { createWorkspace, type Workspace } from '../project/workspace.js';
import { findNearestWord } from '../prose/spelling.js';
import { toPrintable } from '../prose/text.js';
import { parseCommandLine } from '../system/command-line.js';
import type { Command, Context, Reply } from './command.js';
import { COMMANDS } from './commands.js';
import { commandHelpText, overviewText } from './help.js';
import { jsonText } from './json-text.js';
import { prepareWidths } from './layout.js';
import type { Parsed } from './parse.js';
import { Terminal } from './terminal.js';

/** For a command that writes, the MCP tool that does the same job, if a new connection has one. */
const WRITING_TOOLS: Record<string, string> = {
  propose: 'propose',
  study: 'submit_study',
};

export async function main(args: string[], bin: string): Promise<void> {
  const terminal = new Terminal();
  const workspace: Workspace = {
    ...createWorkspace('cli', bin),
    waiting: { say: (text) => terminal.say(toPrintable(text)) },
    progress: (text) => terminal.progress(text),
    beforeSigning: async (signing) => {
      const { confirmSigning } = await import('./signing-text.js');
      return confirmSigning(terminal, signing);
    },
    beforeSharing: async (quotes) => {
      const { confirmSharing } = await import('./sharing-text.js');
      return confirmSharing(terminal, quotes);
    },
    beforeFormat3: async () => {
      const { confirmFormat3 } = await import('./sharing-text.js');
      return confirmFormat3(terminal);
    },
  };
  const context: Context = { workspace, terminal, json: args.includes('--json') };
  try {
    const reply = await dispatch(args, context);
    if (reply) await print(reply, context);
    if (workspace.writtenFiles.length > 0) {
      const { reportWrittenRulingFiles } = await import('./ruling-files-text.js');
      reportWrittenRulingFiles(context);
    }
    terminal.reportNotices(workspace);
  } catch (error) {
    const failure = await explainFailure(toFailure(error), args, workspace);
    terminal.reportNotices(workspace);
    terminal.report('error', failure);
    if (process.env.GIT_DECIDE_DEBUG && error instanceof Error) terminal.say(error.stack ?? '');
    if (context.json) terminal.print(jsonText({ error: failure }));
    process.exitCode = 2;
  }
  if (touchesRepository(args)) await catchUpAfterCommand(workspace);
}

function touchesRepository(args: string[]): boolean {
  const isDryRunOrHelp = args.some((arg) => /^(?:--dry-run|--help|-h)$/.test(arg));
  return !isDryRunOrHelp && Boolean(parseCommandLine(args, COMMANDS).command);
}

async function explainFailure(
  failure: Failure,
  args: string[],
  workspace: Workspace,
): Promise<Failure> {
  if (failure.code !== 'storage' && failure.code !== 'git') return failure;
  const { explainReadOnly } = await import('../project/read-only.js');
  const name = parseCommandLine(args, COMMANDS).command?.name ?? '';
  return explainReadOnly(workspace, failure, WRITING_TOOLS[name]);
}

async function dispatch(args: string[], context: Context): Promise<Reply | null> {
  const { words, command, rest } = parseCommandLine(args, COMMANDS);
  const wantsVersion =
    words[0] === 'version' ||
    (words.length === 0 && args.some((arg) => /^(?:--version|-[vV])$/.test(arg)));
  if (wantsVersion) {
    const { readVersion } = await import('../project/version.js');
    const installed = readVersion(context.workspace);
    return { data: { version: installed }, text: () => `git-decide ${installed}` };
  }
  if (words.length === 0 || words[0] === 'help') return buildHelpReply(words.slice(1), context);
  if (!command) return throwUnknownCommand(words);
  if (rest.join(' ') === 'help' && !command.positionals) return buildHelpReply(words, context);
  const parsed = await parse(command, rest);
  if (parsed.help) return buildHelpReply(words, context);
  context.json = parsed.json === true;
  context.workspace.cwd = path.resolve(
    context.workspace.cwd,
    ...((parsed.C as string[] | undefined) ?? []),
  );
  return command.run(parsed as Parameters<Command['run']>[0], context);
}

/** Loading yargs takes as long as Node's own start-up, and a bare command has nothing to parse. */
async function parse(command: Command, args: string[]): Promise<Parsed> {
  const parameters = Object.values({ ...command.positionals, ...command.options });
  if (args.length === 0 && !parameters.some(({ required }) => required)) return {};
  const { parseArguments } = await import('./parse.js');
  return parseArguments(command, args);
}

function buildHelpReply(words: string[], { terminal }: Context): Reply {
  const named = words.filter((word) => !word.startsWith('-'));
  if (named.length === 0) return { data: COMMANDS, text: () => overviewText(COMMANDS, terminal) };
  const command = parseCommandLine(named, COMMANDS).command ?? throwUnknownCommand(named);
  return { data: command, text: () => commandHelpText(command, COMMANDS, terminal) };
}

function throwUnknownCommand([first = '']: string[]): never {
  const names = COMMANDS.map(({ name }) => name);
  const subcommands = names.filter((name) => name.startsWith(`${first} `));
  if (subcommands.length > 0) {
    throw new UserError('usage', `${first} needs a subcommand.`, {
      hint: `Run one of: ${subcommands.join(', ')}.`,
    });
  }
  const nearest = findNearestWord(
    first,
    names.map((name) => name.split(' ')[0] ?? ''),
  );
  throw new UserError('usage', `"${first}" is not a git decide command.`, {
    hint: nearest
      ? `Did you mean \`git decide ${nearest}\`?`
      : 'Run `git decide help` to see them all.',
  });
}

async function print(
  { data, text, exit }: Reply,
  { terminal, json, workspace }: Context,
): Promise<void> {
  process.exitCode = exit ?? 0;
  if (json) return terminal.print(jsonText(data));
  const draft = text();
  const final = (await prepareWidths(draft)) ? text() : draft;
  if (terminal.isOutputTerminal) {
    const { showInPager } = await import('./pager.js');
    if (showInPager(final, workspace)) return;
  }
  terminal.print(final);
}
