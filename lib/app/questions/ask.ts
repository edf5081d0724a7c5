import { configValue } from '../../git/checkout.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { type CitedAnswer, composeAnswer } from '../../search/answer.js';
import { openProject } from '../open/project.js';
import { find, requireWords, type SearchFilter } from './find.js';
import { type SearchResult, toSearchResult } from './search.js';

export interface AskInput extends SearchFilter {
  question: string;
}

export interface AskResult extends CitedAnswer {
  /** The weak matches, if there is no answer. */
  nearest: SearchResult[];
  /** True where part of the log could not be read. */
  incomplete: boolean;
}

const CANDIDATES = 3;

export async function ask(workspace: Workspace, input: AskInput): Promise<AskResult> {
  const project = await openProject(workspace);
  const { question, sources } = input;
  const asked = await project.read((catalog) => askCatalog(catalog, input), {
    sources,
    reportGaps: true,
  });
  return rewordWithModel(project, question, asked);
}

/** Has the user's model reword the answer. Returns `asked` unchanged if no model is configured. */
export async function rewordWithModel<T extends AskResult>(
  project: Pick<Project, 'repo' | 'workspace'>,
  question: string,
  asked: T,
): Promise<T> {
  if (!configValue(project.repo, 'decide.modelurl')) return asked;
  const { writeAnswer } = await import('./written-answer.js');
  return { ...asked, ...(await writeAnswer(project, question, asked)) };
}

export function askCatalog(catalog: Catalog, { question, scope }: AskInput): AskResult {
  requireWords('question', question);
  const found = find(catalog, question, CANDIDATES, scope);
  const { answer, sources } = composeAnswer(question, found);
  const incomplete = catalog.gaps.some(({ matters }) => matters);
  return {
    answer: incomplete ? `${answer}\n\nPart of the log could not be read.` : answer,
    sources,
    nearest: sources.length === 0 ? found.map(toSearchResult) : [],
    incomplete,
  };
}
