import type { Kind } from '../../domain/decision.js';
import type { Project } from '../../project/project.js';
import { QUOTE_LENGTH } from '../../prose/quotes.js';
import { excerpt } from '../../prose/text.js';
import { redactAll } from '../../store/secrets.js';
import { type Extraction, findingToContent, type TraceFinding } from '../../transcripts/finding.js';
import type { TraceManifest } from '../../transcripts/manifest.js';
import { findRepeat } from '../../verdict/repeats.js';
import { type ProposalInput, propose } from '../record/propose.js';
import { planTakenBack } from '../study/take-back.js';

export interface Recorded {
  created: { id: string; kind: Kind; title: string }[];
  takenBack: string[];
}

/** Proposes, in this clone alone, the findings that no record holds yet. */
export async function recordFindings(
  project: Project,
  manifest: TraceManifest,
  { findings, takenBack }: Extraction,
): Promise<Recorded> {
  if (findings.length + takenBack.length === 0) return { created: [], takenBack: [] };
  const decisions = await project.read((catalog) => catalog.all(), { reportGaps: true });
  // Where several records quote one sentence, the last of them counts.
  const records = decisions
    .map((decision) => ({ decision, evidence: decision.proposal.evidence }))
    .reverse();
  const fresh = findings.filter(
    (finding) => findRepeat({ form: 'sentence', ...finding }, records).answer === 'new',
  );
  const proposals = await redactAll(fresh.map((finding) => toProposalInput(finding, manifest)));
  const added = (await propose(project.workspace, proposals)).filter(({ changed }) => changed);
  const standing = findings.map((finding) => ({
    decision: { ...findingToContent(finding, []), status: 'proposed' as const },
    evidence: [],
  }));
  const stale = takenBack.flatMap((finding) => {
    const claim = { form: 'sentence' as const, ...finding };
    // The conversation may have returned to something that it took back earlier.
    if (findRepeat(claim, standing).answer !== 'new') return [];
    // Only the record that quotes the sentence is marked, and not a record that merely has similar
    // words.
    const made = findRepeat(claim, records, () => []);
    return made.answer === 'new' ? [] : made.record.id;
  });
  return {
    created: added.map(({ decision: { id, kind, title } }) => ({ id, kind, title })),
    takenBack: await markTakenBack(project, stale),
  };
}

function toProposalInput(finding: TraceFinding, manifest: TraceManifest): ProposalInput {
  const scope = manifest.scope_type === 'project' ? [] : [manifest.scope_id];
  const quote = excerpt(finding.quote, QUOTE_LENGTH);
  return {
    fields: { ...findingToContent(finding, scope) },
    evidence: [{ quote, source: manifest.trace_id, line: finding.line }],
    origin: { source: manifest.source_name, extractor: 'offline' },
    local: true,
  };
}

function markTakenBack(project: Project, ids: string[]): Promise<string[]> {
  return project.write((draft) =>
    [...new Set(ids)].filter((id) => {
      const decision = draft.get(id);
      return decision !== null && planTakenBack(draft, decision);
    }),
  );
}
