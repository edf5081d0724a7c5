// Asks a person at a terminal for the fields of a proposal.
import { isUserError, UserError } from '../domain/errors.js';
import type { JsonObject } from '../domain/json.js';
import type { Terminal } from './terminal.js';

const QUESTIONS = {
  title: 'What is the decision about?',
  chosen: 'What was chosen?',
  rationale: 'Why? (optional)',
  rejected: 'What was turned down? (optional, as "moment: it is mutable")',
  rules: 'A rule to enforce it? (optional, as "FORBID_DEPENDENCY: moment")',
  paths: 'Which files does it govern? (all by default, or as "src/**")',
};

/**
 * Asks for the fields that `given` lacks, and passes them all to `use`. If `use` refuses them, it
 * shows why, and asks again with the last answers filled in.
 */
export async function askForFields<T>(
  terminal: Terminal,
  given: JsonObject,
  use: (fields: JsonObject) => Promise<T>,
): Promise<T> {
  const asked = Object.entries(QUESTIONS).filter(([field]) => given[field] === undefined);
  let drafts: string[] = [];
  for (;;) {
    const answers = await terminal.ask(
      asked.map(([, question]) => question),
      drafts,
    );
    if (answers === null)
      throw new UserError('usage', 'Cancelled.', { hint: 'Nothing was written.' });
    const fields = asked.map(([field], index) => [field, answers[index]]);
    try {
      return await use({ ...given, ...Object.fromEntries(fields) });
    } catch (error) {
      // The same answers were refused twice, so the fault lies in a flag or in the repository.
      if (!isUserError(error) || answers.join('\n') === drafts.join('\n')) throw error;
      terminal.report('error', error);
      terminal.say('Press Enter to keep an answer, or Ctrl-C to cancel.');
      drafts = answers;
    }
  }
}
