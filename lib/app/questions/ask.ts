import { configValue } from '../../git/checkout.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { type CitedAnswer, composeAnswer } from '../../search/answer.js';
import { openProject } from '../open/project.js';
import { find, type Narrowing, requireWords } from './find.js';
import { resultOf, type SearchResult } from './search.js';

export interface AskInput extends Narrowing {
  question: string;
}

export interface Asked extends CitedAnswer {
  /** The weak matches, if there is no answer. */
  nearest: SearchResult[];
  /** True where part of the log could not be read. */
  incomplete: boolean;
}

const CANDIDATES = 3;

export async function ask(workspace: Workspace, input: AskInput): Promise<Asked> {
  const project = await openProject(workspace);
  const { question, sources } = input;
  const asked = await project.read((catalog) => askIn(catalog, input), {
    sources,
    reportGaps: true,
  });
  return inModelsWords(project, question, asked);
}

/** Has the user's model reword the answer. Returns `asked` unchanged if no model is configured. */
export async function inModelsWords<T extends Asked>(
  project: Pick<Project, 'repo' | 'workspace'>,
  question: string,
  asked: T,
): Promise<T> {
  if (!configValue(project.repo, 'decide.modelurl')) return asked;
  const { writeAnswer } = await import('./written-answer.js');
  return { ...asked, ...(await writeAnswer(project, question, asked)) };
}

export function askIn(catalog: Catalog, { question, scope }: AskInput): Asked {
  requireWords('question', question);
  const found = find(catalog, question, CANDIDATES, scope);
  const { answer, sources } = composeAnswer(question, found);
  const incomplete = catalog.gaps.some(({ matters }) => matters);
  return {
    answer: incomplete ? `${answer}\n\nPart of the log could not be read.` : answer,
    sources,
    nearest: sources.length === 0 ? found.map(resultOf) : [],
    incomplete,
  };
}
