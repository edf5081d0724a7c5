import { UserError } from '../../domain/errors.js';
import type { JsonObject } from '../../domain/json.js';
import type { ChangeResult } from '../../project/change.js';
import { notify } from '../../project/workspace.js';
import type { Style } from '../../system/colour.js';
import { type Context, defineCommand, STRAY_WORD_HINT } from '../command.js';
import { changedData, formatHeadline } from '../decision-text.js';
import {
  editFields,
  RECORD_OPTIONS,
  type RecordArguments,
  readGivenFields,
} from './record-options.js';

const UNUSED_REASON = {
  message: '--reason was not recorded, since it is only for --accept.',
  hint: 'To say why the choice won, use --rationale.',
};

export const proposeCommand = defineCommand({
  name: 'propose',
  group: 'Record',
  ruling: { with: 'accept' },
  summary: 'Record a decision, for a person to accept or reject',
  details:
    'At a terminal, it asks for what is missing. `git decide help rules` has a recipe for each kind of rule. Proposing the same thing twice makes no second record.',
  positionals: { subject: { value: 'TITLE', describe: 'The question that it answers, in quotes' } },
  options: {
    ...RECORD_OPTIONS,
    edit: { type: 'boolean', describe: "Fill in a template in git's editor" },
    thread: { value: 'N', describe: 'The issue or pull request that settled it; needs --quote' },
    quote: {
      value: 'TEXT',
      describe: "Words from that thread, or for an agent, the person's words from their request",
    },
  },
  examples: [
    ['propose "Dates" --chosen "date-fns" --reject "moment: it is mutable"', 'Propose a decision'],
    [
      'propose "Logging" --chosen "pino" --rule "FORBID_LITERAL: console.log" --path "src/**" --accept',
      'Make one binding at once, with a rule',
    ],
  ],

  async run(args, context) {
    const { propose } = await import('../../app/record/propose.js');
    const write = (all: JsonObject[]): Promise<ChangeResult[]> =>
      propose(
        context.workspace,
        all.map((fields) => ({ fields: { quote: args.quote, thread: args.thread, ...fields } })),
        args,
      );
    const results = await gatherAndWrite(args, context, write);
    if (args.reason && !args.accept) notify(context.workspace, UNUSED_REASON);
    const text = (): string =>
      results.map((result) => proposedText(result, context.terminal.style)).join('\n');
    return { data: changedData(results), text };
  },
});

/** Takes the fields from the arguments, from the editor, or from a person's answers. */
async function gatherAndWrite(
  {
    subject,
    edit,
    ...args
  }: RecordArguments & { subject?: string | undefined; edit?: boolean | undefined },
  context: Context,
  write: (all: JsonObject[]) => Promise<ChangeResult[]>,
): Promise<ChangeResult[]> {
  if (subject !== undefined && (args.title ?? args.file) !== undefined) {
    throw new UserError('usage', `propose does not take "${subject}" beside --title or --file.`, {
      hint: STRAY_WORD_HINT,
    });
  }
  const given = await readGivenFields({ ...args, title: args.title ?? subject }, context);
  const [first = {}] = given;
  if (edit && args.file === undefined) {
    const { PROPOSAL_TEMPLATE, parseProposals } = await import('../../app/record/proposal-text.js');
    return editFields(context, PROPOSAL_TEMPLATE, (text) =>
      write(parseProposals(text, 'The text').map((fields) => ({ ...fields, ...first }))),
    );
  }
  const isIncomplete =
    args.file === undefined && (first.title === undefined || first.chosen === undefined);
  if (!isIncomplete || !context.terminal.isInteractive)
    return write(given.length > 0 ? given : [{}]);
  const { askForFields } = await import('../proposal-questions.js');
  return askForFields(context.terminal, first, (fields) => write([fields]));
}

function proposedText({ decision, changed }: ChangeResult, style: Style): string {
  const line = formatHeadline(decision, style);
  if (!changed) return `Already ${decision.status}: ${line}`;
  if (decision.status === 'accepted') return `Accepted ${line}`;
  return `Proposed ${line}\n${style.dim(`It takes effect once a person runs \`git decide accept ${decision.id}\`.`)}`;
}
