import type { Decision, Kind } from '../../domain/decision.js';
import type { Project } from '../../project/project.js';
import { QUOTE_LENGTH } from '../../prose/quotes.js';
import { excerpt } from '../../prose/text.js';
import { redactAll } from '../../store/secrets.js';
import { contentOfFinding, type Extraction, type TraceFinding } from '../../transcripts/finding.js';
import { notYetHeld } from '../../transcripts/known.js';
import type { TraceManifest } from '../../transcripts/manifest.js';
import { type ProposalInput, propose } from '../record/propose.js';
import { planTakenBack } from '../study/take-back.js';

export interface Recorded {
  created: { id: string; kind: Kind; title: string }[];
  takenBack: string[];
}

const TELLING_QUOTE = 40;

/** Proposes, in this clone alone, the findings that no record holds yet. */
export async function recordFindings(
  project: Project,
  manifest: TraceManifest,
  { findings, takenBack }: Extraction,
): Promise<Recorded> {
  if (findings.length + takenBack.length === 0) return { created: [], takenBack: [] };
  const records = await project.read((catalog) => catalog.all(), { reportGaps: true });
  const recordOf = byEvidence(records);
  const fresh = notYetHeld(
    findings.filter((one) => !recordOf(one)),
    records,
  );
  const proposals = await redactAll(fresh.map((one) => proposalOf(one, manifest)));
  const added = (await propose(project.workspace, proposals)).filter(({ changed }) => changed);
  const stale = notYetHeld(
    takenBack,
    findings.map((one) => contentOfFinding(one, [])),
  );
  return {
    created: added.map(({ decision: { id, kind, title } }) => ({ id, kind, title })),
    takenBack: await markTakenBack(
      project,
      stale.flatMap((one) => recordOf(one)?.id ?? []),
    ),
  };
}

function proposalOf(finding: TraceFinding, manifest: TraceManifest): ProposalInput {
  const scope = manifest.scope_type === 'project' ? [] : [manifest.scope_id];
  const quote = excerpt(finding.quote, QUOTE_LENGTH);
  return {
    fields: { ...contentOfFinding(finding, scope) },
    evidence: [{ quote, source: manifest.trace_id, line: finding.line }],
    origin: { source: manifest.source_name, extractor: 'offline' },
    local: true,
  };
}

/** Finds the record that was made from a finding, even if a person or a model reworded it. */
function byEvidence(records: Decision[]): (finding: TraceFinding) => Decision | undefined {
  const quoting = new Map(
    records.flatMap((record) =>
      record.proposal.evidence.map((one) => [placeOf(one), record] as const),
    ),
  );
  return (finding) => {
    const record = quoting.get(placeOf(finding));
    // "The first one" is said in many conversations.
    return finding.quote.length >= TELLING_QUOTE || record?.chosen === finding.statement
      ? record
      : undefined;
  };
}

function placeOf({ quote, line }: { quote: string; line?: number }): string {
  return `${line}:${excerpt(quote, QUOTE_LENGTH)}`;
}

function markTakenBack(project: Project, ids: string[]): Promise<string[]> {
  return project.write((draft) =>
    [...new Set(ids)].filter((id) => {
      const decision = draft.get(id);
      return decision !== null && planTakenBack(draft, decision);
    }),
  );
}
