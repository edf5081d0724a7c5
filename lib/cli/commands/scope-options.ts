import { UserError } from '../../domain/errors.js';
import type { Arguments } from '../command.js';

/** The flags that search, check and ask share. */
export const SCOPE_OPTIONS = {
  scope: { value: 'WORD', describe: 'Only decisions with this scope, or with none' },
  source: { value: 'NAME', many: true, describe: 'Only this followed repository, or "local"' },
  in: { value: 'PROJECT', describe: 'Read a project that `try` fetched, not this repository' },
} as const;

/**
 * Returns the project that `--in` names, or null. Throws if `--scope` or `--source` is also given.
 */
export function getUpstreamProject(args: Arguments<typeof SCOPE_OPTIONS>): string | null {
  if (args.in === undefined || (!args.scope && !args.source)) return args.in ?? null;
  throw new UserError('usage', '--in cannot be used with --scope or --source.', {
    hint: "Those narrow this repository's decisions, and --in reads another project's.",
  });
}
