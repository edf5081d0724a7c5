import { isUserError } from '../../domain/errors.js';
import { buildAnswerPrompt, checkAnswerCitations } from '../../llm/answer.js';
import { requestCompletion } from '../../llm/client.js';
import { readModelEndpoint } from '../../llm/settings.js';
import type { Project } from '../../project/project.js';
import type { CitedAnswer } from '../../search/answer.js';
import { redact } from '../../store/secrets.js';

export interface WrittenAnswer extends CitedAnswer {
  /**
   * The model that wrote the answer, or null if the model failed and this is the offline answer.
   */
  written_by: string | null;
}

/**
 * Asks the user's model to put the offline answer into prose. The model sees only the sources that
 * search found.
 */
export async function writeAnswer(
  project: Pick<Project, 'repo' | 'workspace'>,
  question: string,
  { answer, sources, incomplete }: CitedAnswer & { incomplete: boolean },
): Promise<WrittenAnswer> {
  try {
    const endpoint = readModelEndpoint(project.repo);
    if (!endpoint || sources.length === 0) return { answer, sources, written_by: null };
    const prompt = buildAnswerPrompt(await redact(question), answer);
    const reply = await requestCompletion(endpoint, prompt, project.workspace.env);
    const { text, cited } = checkAnswerCitations(
      reply,
      sources.map(({ n }) => n),
    );
    const caveat = incomplete ? ', part of which could not be read' : '';
    return {
      answer: `${text}\n\nWritten by ${endpoint.model} from the log${caveat}.`,
      sources: sources.filter(({ n }) => cited.includes(n)),
      written_by: endpoint.model,
    };
  } catch (error) {
    if (!isUserError(error)) throw error;
    const note = `This is the offline answer. ${error.message}`;
    return { answer: `${answer}\n\n${note}`, sources, written_by: null };
  }
}
