// The format that `git log` and `git rev-list` are asked for, and the parser of what they print.

const PLACEHOLDERS = {
  id: '%H',
  /** The parents' ids, with spaces between them. */
  parents: '%P',
  /** `<` or `>` with `--left-right`, and `-` for a commit that `--boundary` adds. */
  side: '%m',
  author: '%aN',
  email: '%ae',
  authoredIso: '%aI',
  authoredSeconds: '%at',
  committedIso: '%cI',
  committedSeconds: '%ct',
  committedDay: '%cs',
  subject: '%s',
  reflogSubject: '%gs',
  /** The message is the only field of several lines, so it must come last. */
  message: '%B',
};

type Field = keyof typeof PLACEHOLDERS;

export interface LogFormat<Chosen extends Field> {
  /** The `--format` argument. `git rev-list` also needs `--no-commit-header`. */
  flag: string;
  parse(output: string): Record<Chosen, string>[];
}

/** Each commit is printed as a NUL and then one line for each field. */
export function createLogFormat<Chosen extends Field>(...fields: Chosen[]): LogFormat<Chosen> {
  const parseCommit = (entry: string): Record<Chosen, string> => {
    const lines = entry.split('\n');
    const pairs = fields.map((field, index) => [
      field,
      field === 'message' ? lines.slice(index).join('\n') : (lines[index] ?? ''),
    ]);
    return Object.fromEntries(pairs);
  };
  return {
    flag: `--format=%x00${fields.map((field) => PLACEHOLDERS[field]).join('%n')}`,
    parse: (output) => output.split('\0').slice(1).map(parseCommit),
  };
}
