import { EMPTY_FIELD, insertText, typedText } from './field.js';
import { type PromptMode, type State, showStatus } from './state.js';

export function openPrompt(
  state: State,
  form: Pick<PromptMode, 'title' | 'questions' | 'answers'>,
): State {
  return {
    ...state,
    mode: askNextQuestion({ name: 'prompt', ...form, replies: [], field: EMPTY_FIELD }),
  };
}

/** After the last reply, the prompt stays open until the answers have been vetted. */
export function submitReply(state: State): State {
  const { mode } = state;
  if (mode.name !== 'prompt') return state;
  const reply = typedText(mode.field).trim();
  const question = mode.questions[mode.replies.length];
  if (!reply && !question?.optional)
    return showStatus(state, `It needs a ${question?.label.toLowerCase()}.`);
  const replies = [...mode.replies, reply];
  if (replies.length < mode.questions.length)
    return { ...state, mode: askNextQuestion({ ...mode, replies }) };
  return { ...state, effect: { type: 'vet', step: mode.answers(replies) } };
}

/** Goes back one question. Each question is filled in again with what was typed for it. */
export function goToPreviousQuestion(state: State): State {
  const { mode } = state;
  if (mode.name !== 'prompt' || mode.replies.length === 0) return state;
  const typed = [...mode.replies, typedText(mode.field)];
  const questions = mode.questions.map((question, index) => ({
    ...question,
    initial: typed[index] ?? question.initial,
  }));
  return {
    ...state,
    mode: askNextQuestion({ ...mode, questions, replies: mode.replies.slice(0, -1) }),
  };
}

function askNextQuestion(prompt: PromptMode): PromptMode {
  const initial = prompt.questions[prompt.replies.length]?.initial ?? '';
  return { ...prompt, field: insertText(EMPTY_FIELD, initial) };
}
