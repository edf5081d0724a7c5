export interface Unchecked {
  path: string;
  cause: 'too-large' | 'no-parser' | 'language' | 'syntax';
  why: string;
}

/** Thrown where a file cannot be judged, so that it is reported and never taken for clean. */
export class CannotCheck extends Error {
  override readonly cause: Unchecked['cause'];

  constructor(cause: Unchecked['cause'], why: string) {
    super(why);
    this.cause = cause;
  }
}
