import { Extractor } from '../../transcripts/extract/extractor.js';
import type { Extraction } from '../../transcripts/finding.js';
import { modelEndpoint } from '../core/model-endpoint.js';
import type { Project } from '../core/project.js';
import { archiveOf } from './archive.js';

/** With the user's model if there is one, and otherwise offline. */
export async function extract(
  project: Project,
  id: string,
  options: { afresh: boolean },
): Promise<Extraction> {
  const endpoint = modelEndpoint(project);
  if (endpoint) {
    const { extractByModel } = await import('./extract-by-model.js');
    return extractByModel(project, id, { endpoint, ...options });
  }
  const extractor = new Extractor();
  for await (const batch of archiveOf(project.repo).batches(id)) {
    for (const message of batch) extractor.read(message);
  }
  return extractor.result();
}
