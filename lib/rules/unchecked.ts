export interface Unchecked {
  path: string;
  cause: 'too-large' | 'no-parser' | 'language' | 'syntax';
  why: string;
}

/**
 * Thrown when a file cannot be checked, so that the file is reported and never assumed to be clean.
 */
export class CannotCheck extends Error {
  override readonly cause: Unchecked['cause'];

  constructor(cause: Unchecked['cause'], why: string) {
    super(why);
    this.cause = cause;
  }
}
