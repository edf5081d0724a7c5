// An agent's quote of a person counts only if the prompt hook recorded the same words.

import { listPersonTexts } from '../../agents/runs/progress.js';
import { type Run, readRuns } from '../../agents/runs/run.js';
import { UserError } from '../../domain/errors.js';
import { LIMITS, requireSize } from '../../domain/limits.js';
import type { Project } from '../../project/project.js';
import type { Provenance } from '../../project/revise.js';
import { notify } from '../../project/workspace.js';
import {
  dropFormatting,
  findQuoteOffset,
  isTooShortToQuote,
  QUOTE_LENGTH,
} from '../../prose/quotes.js';
import { excerpt } from '../../prose/text.js';
import { redact } from '../../store/secrets.js';
import { listAgentSentences } from '../../transcripts/extract/own-words.js';

const MAX_RUNS_READ = 50;

/**
 * Returns the quote as evidence if it is found, and otherwise a flag for the reviewer. Either way
 * the proposal stays in this clone.
 */
export async function citePrompt(project: Project, given: unknown): Promise<Provenance> {
  if (typeof given !== 'string')
    throw new UserError('bad-input', 'quote must be text.', { hint: "Give the person's words." });
  requireSize('The quote', given, LIMITS.fieldBytes);
  const quote = await redact(given);
  const run = isTooShortToQuote(normalizeQuote(quote))
    ? undefined
    : findRunWithQuote(project, quote);
  if (run) {
    const evidence = [{ quote: excerpt(quote, QUOTE_LENGTH), source: `a prompt to ${run.host}` }];
    return { evidence, origin: { source: 'conversation' }, local: true };
  }
  notify(project.workspace, {
    message:
      'The quote was dropped: it is not among the words that the person is known to have typed.',
    hint: 'The proposal is flagged for its reviewer. A quote is copied exactly from a request that the prompt hook saw.',
  });
  const flag = "dropped, as it was not found in the person's prompts";
  return { origin: { source: 'conversation', quote: flag }, local: true };
}

function findRunWithQuote(project: Project, quote: string): Run | undefined {
  let read = 0;
  for (const run of readRuns(project)) {
    const typed = [
      ...listPersonTexts(run, 'said'),
      ...listPersonTexts(run, 'prompt').map((text) => listAgentSentences(text).join(' ')),
    ];
    if (typed.some((text) => findQuoteOffset(normalizeQuote(text), normalizeQuote(quote)) >= 0))
      return run;
    if (++read === MAX_RUNS_READ) break;
  }
  return undefined;
}

/** The hook keeps sentences without their markup, and an agent adds a capital or a full stop. */
function normalizeQuote(text: string): string {
  return dropFormatting(text.slice(0, 4000));
}
