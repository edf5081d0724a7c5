import type { JsonObject } from '../../domain/json.js';
import type { Changed } from '../../project/change.js';
import type { Style } from '../../system/colour.js';
import { defineCommand } from '../command.js';
import { changedData, headline } from '../decision-text.js';
import { editFields, givenFields, RECORD_OPTIONS } from './record-options.js';

export const proposeCommand = defineCommand({
  name: 'propose',
  group: 'Record',
  ruling: { with: 'accept' },
  summary: 'Record a decision for a person to rule on',
  details:
    "With no flags, on a terminal, it opens a template in git's editor. The same content twice gives the same record.",
  options: {
    ...RECORD_OPTIONS,
    thread: { value: 'N', describe: 'The issue or pull request that settled it; needs --quote' },
    quote: {
      value: 'TEXT',
      describe: "Words from that thread, or for an agent, the person's words from their request",
    },
  },
  examples: [
    [
      'propose --title "Dates" --chosen "date-fns" --reject "moment: it is mutable"',
      'Propose a decision',
    ],
    [
      'propose --title "Logging" --chosen "pino" --rule "FORBID_LITERAL: console.log" --path "src/**" --accept',
      'Make one binding at once, with a rule',
    ],
  ],

  async run(args, context) {
    const { propose } = await import('../../app/record/propose.js');
    const write = (all: JsonObject[]): Promise<Changed[]> =>
      propose(
        context.workspace,
        all.map((fields) => ({ fields: { quote: args.quote, thread: args.thread, ...fields } })),
        args,
      );
    const given = await givenFields(args, context);
    const edit = async (): Promise<Changed[]> => {
      const { PROPOSAL_TEMPLATE, proposalsIn } = await import('../../app/record/proposal-text.js');
      return editFields(context, PROPOSAL_TEMPLATE, (text) => write(proposalsIn(text, 'The text')));
    };
    const results = await (given.length > 0 ? write(given) : edit());
    const text = (): string =>
      results.map((result) => lineOf(result, context.terminal.style)).join('\n');
    return { data: changedData(results), text };
  },
});

function lineOf({ decision, changed }: Changed, style: Style): string {
  const line = headline(decision, style);
  if (!changed) return `Already ${decision.status}: ${line}`;
  if (decision.status === 'accepted') return `Accepted ${line}`;
  return `Proposed ${line}\n${style.dim(`It binds once a person runs \`git decide accept ${decision.id}\`.`)}`;
}
