// Every git command that talks to another repository runs here, so that none waits for ever.
import { UserError } from '../domain/errors.js';
import { excerpt } from '../prose/text.js';
import { type Checkout, configValue } from './checkout.js';
import { buildNoHooksOptions, type GitOutcome, type Place } from './run.js';
import { runWithin } from './run-within.js';

export interface RemoteRequest {
  /** A remote's name, or a URL. */
  remote: string;
  /** Completes the sentence "Waiting for REMOTE to". */
  purpose: string;
  args: string[];
  input?: string;
}

/** Where a request to a remote is made from. A `Repository` can be passed as a `Requester`. */
export type Requester = Place & Partial<Pick<Checkout, 'config'>>;

const DEFAULT_SECONDS = 30;
const MAX_SECONDS = 86_400;
const NOTICE_DELAY_MS = 2000;

/**
 * As `tryGitUnhooked`, but tells the user when the remote is slow, and throws at the time limit.
 */
export async function askRemote(requester: Requester, request: RemoteRequest): Promise<GitOutcome> {
  const { purpose, args, input } = request;
  const { say, name = request.remote, spent = { ms: 0 } } = requester.waiting ?? {};
  const remote = withoutCredentials(name);
  const seconds = getTimeoutSeconds(requester);
  const leftMs = seconds * 1000 - spent.ms;
  const started = process.uptime();
  const notice = setTimeout(
    () => say?.(`Waiting for ${remote} to ${purpose} (${seconds} s at most).`),
    NOTICE_DELAY_MS,
  );
  const noHooks = buildNoHooksOptions(requester);
  const outcome = await runWithin(
    Math.max(leftMs, 0),
    requester,
    'git',
    [...noHooks.args, ...args],
    {
      input,
      env: noHooks.env,
    },
  ).finally(() => clearTimeout(notice));
  spent.ms += (process.uptime() - started) * 1000;
  if (outcome) return outcome;
  throw new UserError(
    'remote',
    `Gave up after ${seconds} s of waiting for ${remote} to ${purpose}.`,
    {
      hint: `Nothing is lost. Try again, or run \`git decide sync\` later. To wait longer: \`git config decide.timeout ${seconds * 4}\`.`,
    },
  );
}

export function getTimeoutSeconds({ config = {}, waiting }: Requester): number {
  const setting = configValue({ config }, 'decide.timeout');
  if (setting === null) return waiting?.seconds ?? DEFAULT_SECONDS;
  if (Number(setting) > 0) return Math.min(Number(setting), MAX_SECONDS);
  throw new UserError('bad-settings', `decide.timeout is "${excerpt(setting, 40)}".`, {
    hint: `Give a number of seconds above 0: \`git config decide.timeout ${DEFAULT_SECONDS}\`.`,
  });
}

/** Removes passwords and tokens from the URLs in `text`, so that it can be shown. */
export function withoutCredentials(text: string): string {
  return text.replace(/(?<=https?:\/\/)[^\s/@]+@/g, '');
}
