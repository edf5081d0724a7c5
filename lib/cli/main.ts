import path from 'node:path';
import { catchUpAfterCommand } from '../app/share/catch-up.js';
import { type Failure, toFailure } from '../domain/errors.js';
import { createWorkspace, type Workspace } from '../project/workspace.js';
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
    if (workspace.transitions.length > 0 && !context.json) {
      const { findConsequences } = await import('../app/record/consequences.js');
      const { consequencesText } = await import('./consequences-text.js');
      terminal.print(consequencesText(await findConsequences(workspace), terminal.style));
    }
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
  if (words.length === 0 && (await wantsStatus(args, context)))
    return dispatch(['status', ...args], context);
  if (words.length === 0 || words[0] === 'help')
    return buildHelpReply(words.slice(1), args, context);
  if (!command) return throwUnknownCommand(words);
  // Nobody means to propose a decision with the title "help".
  if (rest.join(' ') === 'help' && (!command.positionals || command.name === 'propose'))
    return buildHelpReply(words, args, context);
  const parsed = await parse(command, rest);
  if (parsed.help) return buildHelpReply(words, args, context);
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

/** `git decide` alone shows the status to a person in a repository that is set up, and else help. */
async function wantsStatus(args: string[], { terminal, workspace }: Context): Promise<boolean> {
  const folders = args.filter((_, index) => args[index - 1] === '-C');
  if (!terminal.isOutputTerminal || args.length !== 2 * folders.length) return false;
  const { isSetUp } = await import('../app/setup/status.js');
  return isSetUp({ ...workspace, cwd: path.resolve(workspace.cwd, ...folders) });
}

async function buildHelpReply(
  words: string[],
  args: string[],
  { terminal }: Context,
): Promise<Reply> {
  const named = words.filter((word, index) => !word.startsWith('-') && words[index - 1] !== '-C');
  if (named.length === 0 || named[0] === 'all') {
    const all = named.length > 0 || args.includes('--all') || args.includes('-a');
    return { data: COMMANDS, text: () => overviewText(COMMANDS, all, terminal) };
  }
  if (/^(?:rules?|recipes|directives)$/.test(named[0] ?? '')) {
    const { listRecipes, recipesText } = await import('./recipes.js');
    return { data: listRecipes(), text: () => recipesText(terminal.style) };
  }
  const command = parseCommandLine(named, COMMANDS).command ?? (await throwUnknownCommand(named));
  return { data: command, text: () => commandHelpText(command, COMMANDS, terminal) };
}

async function throwUnknownCommand(words: string[]): Promise<never> {
  const { unknownCommandError } = await import('./guesses.js');
  throw unknownCommandError(words, COMMANDS);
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
