import { formatLabel, KINDS } from '../../domain/decision.js';
import { RULE_FIELD_NAMES, RULE_KINDS } from '../../domain/rule.js';
import type { ChangeResult } from '../../project/change.js';
import type { Workspace } from '../../project/workspace.js';
import {
  choice,
  type Properties,
  removeDescriptions,
  text,
  texts,
  type Values,
} from '../schema.js';
import { defineTool } from '../tool.js';
import { REFERENCE, RULE } from './parameters.js';

const REQUIRED = ['title', 'chosen'] as const;

const PARAMETERS = {
  title: text('The question that was settled'),
  chosen: text('The option chosen'),
  rejected: {
    type: 'array',
    description: 'The options turned down, and why',
    items: {
      type: 'object',
      properties: {
        option: { type: 'string' },
        why: { type: 'string' },
        deferred: { type: 'boolean', description: 'Only put off' },
        terms: texts('Its other names'),
      },
      required: ['option'],
      additionalProperties: false,
      coerce: (given: unknown) => (typeof given === 'string' ? { option: given } : given),
    },
  },
  rationale: text('Why the choice won'),
  refs: texts('Related files or links'),
  constraint: text('A hard limit that it sets'),
  consequence: text('What follows from it'),
  supersedes: { ...texts('Decisions that it replaces'), items: REFERENCE },
  paths: texts('Globs of the files that it governs'),
  scope: texts('Short labels, such as "billing"'),
  terms: texts('Other words to find it by'),
  rules: {
    ...texts(
      `Checks to enforce once accepted, each "KIND: value" or "KIND: {value: x, field: y}". Kinds: ${RULE_KINDS.join(', ')}. Fields: ${RULE_FIELD_NAMES.join(', ')}`,
    ),
    items: RULE,
  },
  quote: text("The person's exact words, if they set it, or the thread's"),
  thread: { ...REFERENCE, ...text('The issue or pull request quoted') },
  kind: choice(KINDS, 'A decision by default'),
} as const satisfies Properties;

export const proposeTool = defineTool({
  name: 'propose',
  title: 'Propose a decision',
  description:
    'Record a choice that later work should respect. It binds only once a person accepts it.',
  parameters: PARAMETERS,
  required: REQUIRED,
  writes: true,
  run: recordProposal,
});

export const recordDecision = {
  ...proposeTool,
  name: 'record_decision',
  description: 'Another name for propose.',
  parameters: removeDescriptions(PARAMETERS),
};

async function recordProposal(
  fields: Values<typeof PARAMETERS, (typeof REQUIRED)[number]>,
  workspace: Workspace,
): Promise<object> {
  const { propose } = await import('../../app/record/propose.js');
  const { searchSimilar } = await import('../../app/questions/similar.js');
  const [proposed] = (await propose(workspace, [{ fields }])) as [ChangeResult];
  const { decision, changed } = proposed;
  const similarDecisions = await searchSimilar(workspace, { proposal: decision });
  const recorded = [receiptText(proposed), ...similarDecisions.map(({ reason }) => reason)].join(
    ' ',
  );
  return {
    id: decision.id,
    status: decision.status,
    created: changed,
    recorded,
    similar: similarDecisions,
  };
}

function receiptText({ decision, changed }: ChangeResult): string {
  const { id, status, ruling } = decision;
  const waits = `It binds once a person runs \`git decide accept ${id}\`.`;
  if (status === 'proposed') return `${changed ? 'Proposed' : 'Already proposed'}. ${waits}`;
  if (status === 'accepted') return `Already accepted, as ${formatLabel(decision)}.`;
  const why = ruling?.reason ? `: ${ruling.reason}` : '.';
  return `Nothing was written. The same proposal was ${status === 'rejected' ? 'declined' : status}${why}`;
}
