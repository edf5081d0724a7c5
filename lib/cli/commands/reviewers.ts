import type { Unsigned } from '../../app/record/endorse.js';
import { formatLabel } from '../../domain/decision.js';
import { excerpt, pluralise, toOneLine } from '../../prose/text.js';
import { type Context, defineCommand } from '../command.js';
import { requireConsent, YES_OPTION } from '../consent.js';
import { formatTable } from '../layout.js';

const COMMIT_SETTINGS_HINT =
  'Commit .decide.yml and merge it. The list that counts is the one on the remote’s default branch.';

export const reviewersCommand = defineCommand({
  name: 'reviewers',
  group: 'Share',
  ruling: 'never',
  summary: 'List the people whose signed rulings count',
  examples: [['reviewers', 'See who can accept, reject and waive']],

  async run(_args, { workspace }) {
    const { listReviewers } = await import('../../app/record/reviewers.js');
    const reviewers = await listReviewers(workspace);
    const rows = reviewers.map(({ name, key, state }) => [
      toOneLine(name),
      `${key.split(' ')[0]} …${key.slice(-12)}`,
      state,
    ]);
    return {
      data: reviewers,
      text: () =>
        formatTable(rows) ||
        'No reviewers are listed, so anyone who can push can accept, reject and waive.',
    };
  },
});

export const addReviewerCommand = defineCommand({
  name: 'reviewers add',
  group: 'Share',
  ruling: 'always',
  summary: "List an SSH key as a reviewer's",
  details:
    'With the first reviewer, unsigned rulings stop counting, so it offers to sign those made so far.',
  positionals: {
    key: { describe: 'A public key or its file; by default, your signing key in git' },
  },
  options: {
    name: { value: 'NAME', describe: 'Whose key it is' },
    sign: { type: 'boolean', describe: 'Sign the rulings made so far, without asking' },
  },
  examples: [['reviewers add --sign', 'Become the first reviewer, and keep what is in force']],

  async run({ key, name, sign }, context) {
    const { workspace, terminal } = context;
    const { addReviewer } = await import('../../app/record/reviewers.js');
    const { endorse, listUnsignedRulings } = await import('../../app/record/endorse.js');
    const { reviewer, isFirst } = await addReviewer(workspace, { key, name });
    const unsigned = isFirst || sign ? await listUnsignedRulings(workspace) : [];
    const shouldAsk = !sign && terminal.isInteractive && key === undefined;
    if (unsigned.length > 0)
      terminal.say(unsignedListText('These rulings are not signed:', unsigned, context));
    if (unsigned.length > 0 && (sign || shouldAsk)) await previewEffects(unsigned, context);
    const shouldSign =
      unsigned.length > 0 &&
      (sign || (shouldAsk && (await terminal.confirm('Sign them, so that they go on counting?'))));
    if (shouldSign) await endorse(workspace, unsigned);
    const outcome = shouldSign
      ? `Signed ${rulingCountText(unsigned)}.`
      : `${rulingCountText(unsigned)} will not count until a reviewer runs \`git decide reviewers sign\`.`;
    const lines = [
      `Added ${toOneLine(reviewer.name)}.`,
      ...(unsigned.length > 0 ? [outcome] : []),
      COMMIT_SETTINGS_HINT,
    ];
    return {
      data: { reviewer, signed: shouldSign ? unsigned : [], unsigned: shouldSign ? [] : unsigned },
      text: () => lines.join('\n'),
    };
  },
});

export const removeReviewerCommand = defineCommand({
  name: 'reviewers remove',
  group: 'Share',
  ruling: 'always',
  summary: 'Remove a reviewer, and see what stops counting',
  positionals: { name: { required: true, describe: 'Their name or public key' } },
  options: { yes: YES_OPTION },
  examples: [['reviewers remove Dev --yes', 'Take the reviewer named Dev off the list']],

  async run({ name, yes }, context) {
    const { workspace, terminal } = context;
    const { removeReviewer } = await import('../../app/record/reviewers.js');
    const lost = await removeReviewer(workspace, name, true);
    if (lost.length > 0) {
      terminal.say(unsignedListText('These rulings would stop counting:', lost, context));
      await requireConsent(terminal, yes, `Remove ${toOneLine(name)} all the same?`);
    }
    await removeReviewer(workspace, name, false);
    const advice =
      lost.length > 0
        ? [
            `Another reviewer can keep the ${rulingCountText(lost)} with \`git decide reviewers sign\`.`,
          ]
        : [];
    return {
      data: { removed: name, unsigned: lost },
      text: () => [`Removed ${toOneLine(name)}.`, ...advice, COMMIT_SETTINGS_HINT].join('\n'),
    };
  },
});

export const signCommand = defineCommand({
  name: 'reviewers sign',
  group: 'Share',
  ruling: 'always',
  summary: 'Sign rulings that do not count yet',
  details:
    'It lists them and asks first. Read the list: anyone could have put any name on an unsigned ruling.',
  positionals: { id: { many: true, describe: 'Only the rulings on these decisions' } },
  options: { yes: YES_OPTION },
  examples: [['reviewers sign --yes', 'Sign them all']],

  async run({ id, yes }, context) {
    const { endorse, listUnsignedRulings } = await import('../../app/record/endorse.js');
    const unsigned = await listUnsignedRulings(context.workspace, id);
    if (unsigned.length === 0)
      return { data: { signed: [] }, text: () => 'Every ruling counts already.' };
    context.terminal.say(unsignedListText('These rulings are not signed:', unsigned, context));
    await previewEffects(unsigned, context);
    await requireConsent(context.terminal, yes, 'Sign them?');
    await endorse(context.workspace, unsigned);
    return { data: { signed: unsigned }, text: () => `Signed ${rulingCountText(unsigned)}.` };
  },
});

function unsignedListText(heading: string, unsigned: Unsigned[], { terminal }: Context): string {
  const rulingsText = ({ rulings }: Unsigned): string =>
    toOneLine(rulings.map(({ type, by }) => (by ? `${type} by ${by}` : type)).join(', '));
  const rows = unsigned.map((decision) => [
    formatLabel(decision),
    excerpt(decision.title, 50),
    rulingsText(decision),
  ]);
  const details = unsigned.flatMap((decision) =>
    decision.rulings.flatMap(({ type, detail }) =>
      detail ? `  ${formatLabel(decision)} ${type}: ${toOneLine(detail)}` : [],
    ),
  );
  return [heading, formatTable(rows, { indent: 2, columns: terminal.columns }), ...details].join(
    '\n',
  );
}

async function previewEffects(
  unsigned: Unsigned[],
  { workspace, terminal }: Context,
): Promise<void> {
  const { previewEndorsement } = await import('../../app/record/endorse.js');
  const { showEffects } = await import('../signing-text.js');
  showEffects(terminal, await previewEndorsement(workspace, unsigned));
}

function rulingCountText(unsigned: Unsigned[]): string {
  return pluralise(unsigned.flatMap(({ rulings }) => rulings).length, 'ruling');
}
