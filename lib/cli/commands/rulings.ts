import { defineCommand } from '../command.js';
import { changedData, changedText } from '../decision-text.js';

const IDS = {
  id: { required: true, many: true, describe: 'Ids, id prefixes, or numbers' },
} as const;
const REASON = { value: 'TEXT', describe: 'Why, for the record' } as const;

export const acceptCommand = defineCommand({
  name: 'accept',
  group: 'Rule',
  ruling: 'always',
  summary: 'Make a proposal or an amendment binding',
  details:
    'What it says it supersedes is retired with it. It prints the rules that end, and where the new ones are broken today. It also brings back a retired decision, and settles rulings that raced. `undo` takes it back.',
  positionals: IDS,
  options: { reason: REASON },
  examples: [['accept d-4f1c', 'Accept the proposal whose id starts that way']],

  async run({ id, reason }, { workspace, terminal }) {
    const { accept } = await import('../../app/record/rulings.js');
    const results = await accept(workspace, { ids: id, reason });
    return {
      data: changedData(results),
      text: () => changedText(results, 'Accepted', terminal.style),
    };
  },
});

export const rejectCommand = defineCommand({
  name: 'reject',
  group: 'Rule',
  ruling: 'always',
  summary: 'Decline a proposal or an amendment',
  positionals: IDS,
  options: { reason: { ...REASON, required: true } },
  examples: [['reject d-4f1c --reason "One data store is enough"', 'Decline it, and say why']],

  async run({ id, reason }, { workspace, terminal }) {
    const { reject } = await import('../../app/record/rulings.js');
    const results = await reject(workspace, { ids: id, reason });
    const verb = (status: string): string =>
      status === 'rejected' ? 'Rejected' : 'Declined the amendment to';
    const text = (): string =>
      results
        .map((result) => changedText([result], verb(result.decision.status), terminal.style))
        .join('\n');
    return { data: changedData(results), text };
  },
});

export const supersedeCommand = defineCommand({
  name: 'supersede',
  group: 'Rule',
  ruling: 'always',
  summary: 'Replace a decision with another',
  details:
    'The old one leaves every brief, verdict and check at once. If the new one is still a proposal, this accepts it.',
  positionals: { old: IDS.id },
  options: {
    by: { value: 'NEW', required: true, describe: 'The decision that replaces it' },
    reason: REASON,
  },
  examples: [['supersede 3 --by 12', 'Retire decision 3 in favour of 12']],

  async run({ old, by, reason }, { workspace, terminal }) {
    const { supersede } = await import('../../app/record/rulings.js');
    const results = await supersede(workspace, { ids: old, by, reason });
    return {
      data: changedData(results),
      text: () => changedText(results, 'Superseded', terminal.style),
    };
  },
});

export const deprecateCommand = defineCommand({
  name: 'deprecate',
  group: 'Rule',
  ruling: 'always',
  summary: 'Retire a decision that nothing replaces',
  positionals: IDS,
  options: { reason: REASON },
  examples: [['deprecate 3 --reason "The importer is gone"', 'Take it out of force']],

  async run({ id, reason }, { workspace, terminal }) {
    const { deprecate } = await import('../../app/record/rulings.js');
    const results = await deprecate(workspace, { ids: id, reason });
    return {
      data: changedData(results),
      text: () => changedText(results, 'Deprecated', terminal.style),
    };
  },
});
