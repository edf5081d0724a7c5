/** Something that could not be read, so that "nothing found" may be wrong. */
export interface Gap {
  kind:
    | 'missing-log'
    | 'missing-source'
    | 'unknown-event'
    | 'malformed-event'
    | 'lost-event'
    | 'ruling-file';
  message: string;
  hint: string;
  /** The path of a broken file. The gap is not held against a change that deletes the file. */
  path?: string;
  /** The decision that the gap belongs to, where that is known. */
  decision: string | null;
  /** False where no verdict can depend on the gap, which is then only reported. */
  matters: boolean;
}
