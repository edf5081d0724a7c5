import fs from 'node:fs';
import { KINDS } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import type { JsonObject } from '../../domain/json.js';
import { LIMITS, overLimitError, sizeText } from '../../domain/limits.js';
import { resolveGivenPath } from '../../project/given-path.js';
import { readStdin } from '../../system/stdio.js';
import type { Arguments, Context } from '../command.js';

/** The flags that `propose` and `amend` share: one for every field. */
export const RECORD_OPTIONS = {
  title: { value: 'TEXT', describe: 'The question that it answers' },
  chosen: { value: 'TEXT', describe: 'What was chosen' },
  rationale: { value: 'TEXT', describe: 'Why it won' },
  reject: { value: '"OPTION: WHY"', many: true, describe: 'An option that was turned down' },
  defer: {
    value: '"OPTION: WHY"',
    many: true,
    describe: 'An option that was put off for now, which blocks nothing',
  },
  rule: {
    value: '"KIND: VALUE"',
    many: true,
    describe: 'What a change must not do; see `help rules`',
  },
  path: {
    value: 'GLOB',
    many: true,
    describe: 'The files that it applies to, from the repository root',
  },
  scope: { value: 'WORD', many: true, describe: 'A label for the area that it applies to' },
  term: { value: 'WORDS', many: true, describe: 'Another word that people might search for it by' },
  constraint: { value: 'TEXT', many: true, describe: 'A limit in words, which no rule checks' },
  consequence: { value: 'TEXT', many: true, describe: 'What follows from it' },
  ref: { value: 'TEXT', many: true, describe: 'A file, ticket or link' },
  supersedes: { value: 'ID', many: true, describe: 'A decision that it replaces once accepted' },
  'depends-on': { value: 'ID', many: true, describe: 'A decision that it builds on' },
  'related-to': { value: 'ID', many: true, describe: 'A decision to read with it' },
  kind: { choices: KINDS, describe: 'The kind of record' },
  date: { value: 'YYYY-MM-DD', describe: 'When it was decided' },
  body: { value: 'TEXT', describe: 'Any longer text' },
  file: { value: 'FILE', describe: 'Read the fields from YAML or JSON; - for standard input' },
  accept: { type: 'boolean', describe: 'Accept it at once' },
  reason: { value: 'TEXT', describe: 'With --accept, why' },
} as const;

export type RecordArguments = Arguments<typeof RECORD_OPTIONS>;

/**
 * Returns the fields of each proposal in `--file`, overridden by the flags. The list is empty if
 * there is no file and no flag sets a field.
 */
export async function readGivenFields(
  args: RecordArguments,
  context: Context,
): Promise<JsonObject[]> {
  const flags = Object.entries(flagsToFields(args)).filter(([, value]) => value !== undefined);
  if (args.file === undefined) return flags.length > 0 ? [Object.fromEntries(flags)] : [];
  const { parseProposals } = await import('../../app/record/proposal-text.js');
  const proposals = parseProposals(
    readGivenFile(args.file, context),
    args.file === '-' ? 'The input' : args.file,
  );
  return proposals.map((fields) => ({ ...fields, ...Object.fromEntries(flags) }));
}

/** Opens the editor on `text`, and opens it again until `use` accepts the edited text. */
export async function editFields<T>(
  { workspace, terminal }: Context,
  text: string,
  use: (edited: string) => Promise<T>,
): Promise<T> {
  if (!terminal.isInteractive) {
    throw new UserError('usage', 'There is no terminal for an editor.', {
      hint: 'Give the fields as flags, such as --title and --chosen, or with --file.',
    });
  }
  const { editUntilValid } = await import('../../app/record/editor.js');
  const result = await editUntilValid(workspace, text, use);
  if (result !== null) return result;
  throw new UserError('usage', 'Cancelled: the text was left as it was.', {
    hint: 'Nothing was written.',
  });
}

function flagsToFields(args: RecordArguments): JsonObject {
  const { title, chosen, rationale, kind, date, body, scope, supersedes, reject, defer } = args;
  const deferred = defer?.map((option) => ({ option, deferred: true }));
  return {
    title,
    chosen,
    rationale,
    kind,
    date,
    body,
    scope,
    supersedes,
    rejected: reject || deferred ? [...(reject ?? []), ...(deferred ?? [])] : undefined,
    rules: args.rule,
    terms: args.term,
    paths: args.path,
    constraints: args.constraint,
    consequences: args.consequence,
    refs: args.ref,
    depends_on: args['depends-on'],
    related_to: args['related-to'],
  };
}

/** Reads the YAML or JSON file that a flag names, or standard input if the name is a dash. */
export function readGivenFile(name: string, { workspace }: Context): Buffer {
  if (name === '-') return readStdin();
  const file = resolveGivenPath(workspace.cwd, name);
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) {
    throw new UserError('not-found', `There is no file ${name}.`, {
      hint: 'Check the path, or give - to read standard input.',
    });
  }
  // UTF-16 takes twice the bytes for the same text.
  if (stats.size > 2 * LIMITS.documentBytes)
    throw overLimitError(name, sizeText(LIMITS.documentBytes), 'Split it.');
  return fs.readFileSync(file);
}
