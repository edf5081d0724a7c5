import { UserError } from '../../domain/errors.js';
import type { Repository } from '../../git/repository.js';
import { excerpt } from '../../prose/text.js';
import { openCopy, readThread, type TrackerCopy } from '../../tracker/copy.js';
import type { Thread } from '../../tracker/thread.js';

export function requireCopy({ stateDir }: Repository): TrackerCopy {
  const copy = openCopy(stateDir);
  if (copy) return copy;
  throw new UserError('not-found', 'This clone has no copy of the tracker.', {
    hint: 'A person makes one with `git decide tracker fetch`.',
  });
}

/** Returns the thread that a person or an agent named, as `447`, `#447` or `!12`. */
export function findThread({ folder, state }: TrackerCopy, given: string | number): Thread {
  const [, mark, digits] = /^([#!]?)(\d{1,9})$/.exec(String(given).trim()) ?? [];
  if (!digits) {
    throw new UserError('usage', `"${excerpt(String(given), 40)}" is not a thread's number.`, {
      hint: "Write it as 447 or '#447', or as '!12' for a merge request on GitLab.",
    });
  }
  const number = Number(digits);
  const refs = (mark ? [mark] : ['#', '!']).map((sign) => `${sign}${number}`);
  const [thread, other] = refs.flatMap((ref) => readThread(folder, ref) ?? []);
  if (other) {
    throw new UserError('ambiguous-id', `${number} is both an issue and a merge request.`, {
      hint: `Write '#${number}' for the issue, or '!${number}' for the merge request.`,
    });
  }
  if (thread) return thread;
  const extent = state.complete ? `is from ${state.asOf.slice(0, 10)}` : 'is not complete';
  throw new UserError('not-found', `The copy of the tracker has no thread ${refs[0]}.`, {
    hint: `The copy ${extent}. \`git decide tracker fetch\` brings it up to date.`,
  });
}
