import { toFailure, UserError } from '../../domain/errors.js';
import { tryOrWarn, type Workspace } from '../../project/workspace.js';
import { type Context, defineCommand } from '../command.js';

export const reviewCommand = defineCommand({
  name: 'review',
  group: 'Rule',
  ruling: { unless: 'json' },
  summary: 'Accept or reject proposals, with a preview of what each would block',
  details:
    'Nothing is saved until you press q, and ? lists the keys. Without a terminal it prints what is waiting, with the commands to accept or reject each.',
  examples: [['review', 'Go through the proposals, amendments and conflicting rulings']],

  async run(_args, context) {
    const { workspace, terminal, json } = context;
    await finishDiscovery(workspace);
    const hasScreen =
      terminal.isInteractive && terminal.isOutputTerminal && workspace.env.TERM !== 'dumb';
    if (hasScreen && !json) return reviewOnScreen(context);
    const { readReviewQueue } = await import('../../app/record/review/board.js');
    const { queue, caveats } = await readReviewQueue(workspace);
    const { readReviewDrift } = await import('../../app/record/review/inspect.js');
    const drifts = json ? [] : await readReviewDrift(workspace);
    const { queueText } = await import('../review-text.js');
    return { data: queue, text: () => queueText(queue, terminal.style, drifts, caveats) };
  },
});

/** Proposes what `init` would have found, had it not run out of time. */
async function finishDiscovery(workspace: Workspace): Promise<void> {
  const { isDiscoveryDue } = await import('../../app/discover/unfinished.js');
  if (!isDiscoveryDue(workspace)) return;
  const { discover } = await import('../../app/discover/discover.js');
  const input = { from: ['history'], withinMs: Number.POSITIVE_INFINITY };
  await tryOrWarn(workspace, async () => void (await discover(workspace, input)));
}

async function reviewOnScreen({ workspace: original, terminal }: Context): Promise<null> {
  const workspace = {
    ...original,
    via: 'review' as const,
    progress() {},
    waiting: {},
    beforeSigning: undefined,
  };
  const { openSavedDraft } = await import('../../app/record/review/saved-draft.js');
  const draft = openSavedDraft(workspace);
  const screen = await loadScreen();
  const { how, steps } = await screen.openReview(workspace, draft);
  const answers = steps.flat();
  if (answers.length === 0) return null;
  if (how === 'save') {
    terminal.progress('Saving…');
    const { saveAnswers } = await import('../../app/record/review/save.js');
    const saved = await saveAnswers(workspace, answers).catch(rethrowWithDraftHint);
    const { readReviewQueue } = await import('../../app/record/review/board.js');
    const { queue } = await readReviewQueue(workspace);
    const { savedText } = await import('../review-text.js');
    terminal.print(savedText(saved, queue, terminal.style));
  } else {
    terminal.say(
      how === 'keep'
        ? 'Nothing was saved. Your answers wait for the next review.'
        : 'Dropped your answers.',
    );
  }
  if (how !== 'keep') draft.keep([]);
  return null;
}

function rethrowWithDraftHint(cause: unknown): never {
  const { code, message, hint } = toFailure(cause);
  if (code === 'internal') throw cause;
  const kept = 'Nothing was saved; `git decide review` brings your answers back.';
  throw new UserError(code, message, { hint: `${hint} ${kept}`, cause });
}

/** With `DEV=true`, which many projects set, ink looks for React's developer tools as it loads. */
async function loadScreen(): Promise<typeof import('../../tui/main.js')> {
  const { DEV } = process.env;
  delete process.env.DEV;
  try {
    return await import('../../tui/main.js');
  } finally {
    if (DEV !== undefined) process.env.DEV = DEV;
  }
}
