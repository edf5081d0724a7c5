// An agent's quote of a person counts only if the prompt hook recorded the same words.

import { personsWords } from '../../agents/runs/progress.js';
import { type Run, runsOf } from '../../agents/runs/run.js';
import { UserError } from '../../domain/errors.js';
import { LIMITS, requireSize } from '../../domain/limits.js';
import type { Project } from '../../project/project.js';
import type { Provenance } from '../../project/revise.js';
import { notify } from '../../project/workspace.js';
import {
  dropFormatting,
  isTooShortToQuote,
  offsetOfQuote,
  QUOTE_LENGTH,
} from '../../prose/quotes.js';
import { excerpt } from '../../prose/text.js';
import { redact } from '../../store/secrets.js';
import { writtenSentences } from '../../transcripts/extract/own-words.js';

const RUNS_READ = 50;

/**
 * Returns the quote as evidence if it is found, and otherwise a flag for the reviewer. Either way
 * the proposal stays in this clone.
 */
export async function provenanceOfQuote(project: Project, given: unknown): Promise<Provenance> {
  if (typeof given !== 'string')
    throw new UserError('bad-input', 'quote must be text.', { hint: "Give the person's words." });
  requireSize('The quote', given, LIMITS.fieldBytes);
  const quote = await redact(given);
  const run = isTooShortToQuote(comparable(quote)) ? undefined : runThatHeard(project, quote);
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

function runThatHeard(project: Project, quote: string): Run | undefined {
  let read = 0;
  for (const run of runsOf(project)) {
    const typed = [
      ...personsWords(run, 'said'),
      ...personsWords(run, 'prompt').map((text) => writtenSentences(text).join(' ')),
    ];
    if (typed.some((text) => offsetOfQuote(comparable(text), comparable(quote)) >= 0)) return run;
    if (++read === RUNS_READ) break;
  }
  return undefined;
}

/** The hook keeps sentences without their markup, and an agent adds a capital or a full stop. */
function comparable(text: string): string {
  return dropFormatting(text.slice(0, 4000));
}
