import type { Catalog } from '../../project/catalog.js';
import { openRepositoryOrNull } from '../../project/repository-if-any.js';
import type { Workspace } from '../../project/workspace.js';
import type { AnswerSource } from '../../search/answer.js';
import { findQuoteUrl } from '../../upstream/links.js';
import { type AskResult, askCatalog, rewordWithModel } from '../questions/ask.js';
import { type Coverage, withUpstream } from './open.js';

export interface UpstreamAskResult extends AskResult {
  project: string;
  sources: LinkedSource[];
  docs: string;
  coverage: Coverage;
}

type LinkedSource = AnswerSource & { title: string; url: string };

export async function askUpstream(
  workspace: Workspace,
  { project, question }: { project: string; question: string },
): Promise<UpstreamAskResult> {
  const asked = await withUpstream(workspace, project, ({ upstream, catalog, coverage }) => {
    const offline = askCatalog(catalog, { question });
    const sources = offline.sources.map((source) => addSourceLink(source, catalog));
    return { project: upstream.name, ...offline, sources, docs: upstream.docs, coverage };
  });
  const repo = openRepositoryOrNull(workspace);
  return repo ? rewordWithModel({ workspace, repo }, question, asked) : asked;
}

function addSourceLink(source: AnswerSource, catalog: Catalog): LinkedSource {
  const decision = catalog.get(/^\w+:d-\w+/.exec(source.id)?.[0] ?? '');
  if (!decision) throw new Error(`No record holds ${source.id}.`);
  return { ...source, title: decision.title, url: findQuoteUrl(decision, source.text) };
}
