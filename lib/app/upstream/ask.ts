import type { Catalog } from '../../project/catalog.js';
import { repositoryIfAny } from '../../project/repository-if-any.js';
import type { Workspace } from '../../project/workspace.js';
import type { AnswerSource } from '../../search/answer.js';
import { quoteLink } from '../../upstream/links.js';
import { type Asked, askIn, inModelsWords } from '../questions/ask.js';
import { type Coverage, withUpstream } from './shelf.js';

export interface UpstreamAsked extends Asked {
  project: string;
  sources: LinkedSource[];
  docs: string;
  coverage: Coverage;
}

type LinkedSource = AnswerSource & { title: string; url: string };

export async function askUpstream(
  workspace: Workspace,
  { project, question }: { project: string; question: string },
): Promise<UpstreamAsked> {
  const asked = await withUpstream(workspace, project, ({ upstream, catalog, coverage }) => {
    const offline = askIn(catalog, { question });
    const sources = offline.sources.map((source) => linked(source, catalog));
    return { project: upstream.name, ...offline, sources, docs: upstream.docs, coverage };
  });
  const repo = repositoryIfAny(workspace);
  return repo ? inModelsWords({ workspace, repo }, question, asked) : asked;
}

function linked(source: AnswerSource, catalog: Catalog): LinkedSource {
  const decision = catalog.get(/^\w+:d-\w+/.exec(source.id)?.[0] ?? '');
  if (!decision) throw new Error(`No record holds ${source.id}.`);
  return { ...source, title: decision.title, url: quoteLink(decision, source.text) };
}
