import type { CheckAnswer } from '../../app/questions/check.js';
import { searchedText } from '../../app/questions/searched.js';

type Answer = Pick<CheckAnswer, 'possibly_ruled_out'> &
  Partial<Pick<CheckAnswer, 'precedents' | 'searched' | 'error'>>;

const READ_PRECEDENTS =
  'The precedents are evidence, and no verdict. Read any that fits with get_thread. If it turned this down and nothing later reversed that, tell the person before you go on.';

interface Guidance {
  instruction?: string;
  not_searched?: string;
}

/**
 * Tells an agent what to do with a verdict. `passages` names the part of the result to read if the
 * approach is possibly ruled out.
 */
export function buildGuidance(answer: Answer, passages: string): Guidance {
  const { possibly_ruled_out, precedents = [], searched, error } = answer;
  const steps = [
    possibly_ruled_out &&
      `Possibly ruled out. Read ${passages}, and judge whether it turns down what you mean to do. If it does, choose another way or ask the user.`,
    precedents.length > 0 && READ_PRECEDENTS,
  ].filter(Boolean);
  const isPartial = searched && !error && !searched.tracker?.complete;
  return {
    ...(steps.length > 0 && { instruction: steps.join(' ') }),
    ...(isPartial && { not_searched: searchedText(searched) }),
  };
}
