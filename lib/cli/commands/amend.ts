import type { Amended } from '../../app/record/amend.js';
import { formatLabel } from '../../domain/decision.js';
import type { JsonObject } from '../../domain/json.js';
import type { Style } from '../../system/colour.js';
import { defineCommand } from '../command.js';
import { formatHeadline } from '../decision-text.js';
import { editFields, RECORD_OPTIONS, readGivenFields } from './record-options.js';

export const amendCommand = defineCommand({
  name: 'amend',
  group: 'Record',
  ruling: { with: 'accept' },
  summary: 'Propose a change to a decision',
  details:
    'Only the fields that you give change. A repeatable flag replaces its whole list, and an empty value clears it. The accepted version stays in force until the amendment is accepted. Search terms change at once. With no flags it opens the editor.',
  positionals: { id: { required: true, describe: 'An id, an id prefix, or a number' } },
  options: RECORD_OPTIONS,
  examples: [['amend 1 --path "src/**" --path "tools/**"', 'Propose that it apply to more files']],

  async run(args, context) {
    const { workspace, terminal } = context;
    const { amend, readAmendmentBase } = await import('../../app/record/amend.js');
    const { requireOneProposal, proposalText, parseWholeDecision } = await import(
      '../../app/record/proposal-text.js'
    );
    const write = (fields: JsonObject): Promise<Amended> => amend(workspace, { ...args, fields });
    const edit = async (): Promise<Amended> => {
      const text = proposalText(await readAmendmentBase(workspace, args));
      return editFields(context, text, (edited) => write(parseWholeDecision(edited)));
    };
    const proposals = await readGivenFields(args, context);
    const result = await (proposals.length > 0 ? write(requireOneProposal(proposals)) : edit());
    return { data: result.decision, text: () => amendedText(result, terminal.style) };
  },
});

function amendedText({ decision, changed, retermed }: Amended, style: Style): string {
  const line = formatHeadline(decision, style);
  if (!changed) return `${retermed ? 'Changed the search terms of' : 'No change to'} ${line}`;
  if (!decision.amendment) return `Amended ${line}`;
  const next = `The current version stays in force until someone runs \`git decide accept ${formatLabel(decision)}\`.`;
  return `Proposed an amendment to ${line}\n${style.dim(next)}`;
}
