import { UserError } from '../domain/errors.js';
import type { JsonObject } from '../domain/json.js';
import { LIMITS, sizeText } from '../domain/limits.js';
import { IN_MODEL_COMMAND } from '../domain/settings.js';
import type { Repository } from '../git/repository.js';
import { runWithin } from '../git/run-within.js';
import { excerpt } from '../prose/text.js';
import { redact } from '../store/secrets.js';
import { buildShellCall, programName } from '../system/shell.js';
import { type ModelPrompt, requestCompletion } from './client.js';
import { extractJsonObject } from './completion.js';
import { readModelTimeoutMs } from './endpoint.js';
import { createModelSettingReader, readModelCommand, readModelEndpoint } from './settings.js';

export interface Model {
  name: string;
  /** Returns null if the model answered but wrote no JSON object. */
  ask(prompt: ModelPrompt): Promise<JsonObject | null>;
}

/** Returns the user's model command if they have set one, or else their server, or else null. */
export function findConfiguredModel(repo: Repository): Model | null {
  const command = readModelCommand(repo);
  if (command) {
    // A secret key may come before the program, as in `KEY=... agent`.
    const program = command.replace(/^(?:\w+=(?:"[^"]*"|'[^']*'|\S*)\s+)+/, '').split(/\s/, 1);
    const name = programName(program.join().replace(/["']/g, ''));
    return { name, ask: (prompt) => askProgram(repo, command, prompt) };
  }
  const endpoint = readModelEndpoint(repo);
  const { env } = repo;
  return (
    endpoint && { name: endpoint.model, ask: (prompt) => requestCompletion(endpoint, prompt, env) }
  );
}

async function askProgram(
  repo: Repository,
  command: string,
  { system, user }: ModelPrompt,
): Promise<JsonObject | null> {
  const limitMs = readModelTimeoutMs(createModelSettingReader(repo));
  const outcome = await runWithin(limitMs, repo, ...buildShellCall(repo.env, command), {
    input: `${system}\n\n${user}\n`,
    env: { [IN_MODEL_COMMAND]: '1' },
    maxBytes: LIMITS.documentBytes,
  });
  if (!outcome) {
    const limits = `${limitMs / 1000} s or ${sizeText(LIMITS.documentBytes)} of output`;
    throw new UserError('model', `decide.modelCommand was ended: it went over ${limits}.`, {
      hint: 'It must read its prompt on standard input, print its answer and exit. decide.modelTimeout sets the seconds.',
    });
  }
  if (outcome.ok) return extractJsonObject(outcome.stdout.toString());
  const output = (await redact((outcome.stderr || outcome.stdout.toString()).slice(-4000))).trim();
  const complaint = excerpt(output.split('\n').slice(-3).join(' '), 300);
  const end = outcome.code === null ? 'was killed' : `exited ${outcome.code}`;
  throw new UserError('model', `decide.modelCommand ${end}${complaint ? `: ${complaint}` : '.'}`, {
    hint: 'Try the command in a shell, with a prompt on its standard input. For Gemini CLI, `-p` needs an argument: gemini -p "Answer as asked."',
  });
}
