/** Stable, and printed in `--json` errors. Add codes freely; never rename one. */
export type ErrorCode =
  | 'usage'
  | 'not-a-repository'
  | 'no-identity'
  | 'unknown-decision'
  | 'ambiguous-id'
  | 'bad-input'
  | 'bad-rule'
  | 'bad-settings'
  | 'bad-transition'
  | 'not-found'
  | 'cycle'
  | 'secret'
  | 'limit'
  | 'changed'
  | 'signing'
  | 'ruling-file'
  | 'incomplete'
  | 'remote'
  | 'git'
  | 'storage'
  | 'model'
  | 'forge'
  | 'busy';

/** A failure the user can fix. Anything else that is thrown is our bug. */
export class UserError extends Error {
  override readonly name = 'UserError';
  readonly code: ErrorCode;
  readonly hint: string;

  constructor(code: ErrorCode, message: string, options: ErrorOptions & { hint: string }) {
    super(message, options);
    this.code = code;
    this.hint = options.hint;
  }
}

// This compares the name and not the class, because the review screen is bundled separately and has
// its own copy of the class.
export function isUserError(error: unknown): error is UserError {
  return error instanceof Error && error.name === 'UserError';
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export interface Failure {
  code: ErrorCode | 'internal';
  message: string;
  hint: string;
}

/** Returns what every front end shows for a thrown value: a cause and a hint, never a stack. */
export function toFailure(error: unknown): Failure {
  if (isUserError(error)) return { code: error.code, message: error.message, hint: error.hint };
  const message = getErrorMessage(error);
  if (error instanceof Error && 'syscall' in error) {
    return { code: 'storage', message, hint: 'Check the path, its permissions and free space.' };
  }
  const hint = 'This is a bug in git-decide. GIT_DECIDE_DEBUG=1 prints the stack for a report.';
  return { code: 'internal', message, hint };
}
