import type { JsonObject } from '../../domain/json.js';
import type { ChangeResult } from '../../project/change.js';
import type { Style } from '../../system/colour.js';
import { defineCommand } from '../command.js';
import { changedData, formatHeadline } from '../decision-text.js';
import { editFields, RECORD_OPTIONS, readGivenFields } from './record-options.js';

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
    const write = (all: JsonObject[]): Promise<ChangeResult[]> =>
      propose(
        context.workspace,
        all.map((fields) => ({ fields: { quote: args.quote, thread: args.thread, ...fields } })),
        args,
      );
    const given = await readGivenFields(args, context);
    const edit = async (): Promise<ChangeResult[]> => {
      const { PROPOSAL_TEMPLATE, parseProposals } = await import(
        '../../app/record/proposal-text.js'
      );
      return editFields(context, PROPOSAL_TEMPLATE, (text) =>
        write(parseProposals(text, 'The text')),
      );
    };
    const results = await (given.length > 0 ? write(given) : edit());
    const text = (): string =>
      results.map((result) => proposedText(result, context.terminal.style)).join('\n');
    return { data: changedData(results), text };
  },
});

function proposedText({ decision, changed }: ChangeResult, style: Style): string {
  const line = formatHeadline(decision, style);
  if (!changed) return `Already ${decision.status}: ${line}`;
  if (decision.status === 'accepted') return `Accepted ${line}`;
  return `Proposed ${line}\n${style.dim(`It binds once a person runs \`git decide accept ${decision.id}\`.`)}`;
}
