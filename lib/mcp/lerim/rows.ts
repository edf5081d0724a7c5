// Converts git-decide's records to Lerim's rows, with Lerim's field names.

import type { Submission } from '../../app/trace/submission.js';
import { type Decision, followedName, formatLabel, type Status } from '../../domain/decision.js';
import type { Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import { optionText } from '../../prose/wording.js';

export const ROW_STATUSES = ['active', 'archived', 'proposed', 'all'] as const;

export interface Filter {
  kind?: string | undefined;
  record_role?: string | undefined;
  status: (typeof ROW_STATUSES)[number];
  source_profile?: string | undefined;
  source_session_id?: string | undefined;
}

/** Maps the id of each record that was proposed from a transcript to that transcript. */
export type Transcripts = Map<string, Submission>;

/** git-decide has no roles, so every record gets Lerim's default role. */
const ROLE = 'general';
const TEXT_LENGTH = 850;
const STATUS_NAMES: Record<Status, Filter['status']> = {
  accepted: 'active',
  proposed: 'proposed',
  rejected: 'archived',
  deprecated: 'archived',
  superseded: 'archived',
};

export async function loadTranscripts(workspace: Workspace): Promise<Transcripts> {
  const { listSubmissions } = await import('../../app/trace/submissions.js');
  const all = await listSubmissions(workspace);
  return new Map(
    all.flatMap((submission) => submission.proposals.map((id) => [id, submission] as const)),
  );
}

export function matchesFilter(
  filter: Filter,
  decision: Decision,
  transcripts: Transcripts,
): boolean {
  const transcript = transcripts.get(decision.id);
  const pairs = [
    [filter.kind, decision.kind],
    [filter.record_role, ROLE],
    [filter.status === 'all' ? undefined : filter.status, STATUS_NAMES[decision.status]],
    [filter.source_profile, transcript?.source_profile],
    [filter.source_session_id, transcript?.session_id],
  ];
  return pairs.every(([wanted, actual]) => wanted === undefined || wanted === actual);
}

/**
 * `project` is the name of this repository. A record from a followed repository gets that
 * repository's name instead.
 */
export function toLerimRow(decision: Decision, project: string, transcripts: Transcripts): object {
  const { id, kind, title, chosen, rationale, rejected, consequences, proposal, source } = decision;
  const shorten = (text: string): string | null => excerpt(text, TEXT_LENGTH) || null;
  const options = rejected.map(optionText);
  return {
    record_id: id,
    ref: formatLabel(decision),
    project_id: followedName(id) ?? project,
    kind,
    record_role: ROLE,
    role_payload: null,
    title,
    body: shorten([chosen, rationale].filter(Boolean).join('. ') || decision.body) ?? title,
    status: STATUS_NAMES[decision.status],
    decision: shorten(chosen),
    why: shorten(rationale),
    alternatives: shorten(options.join('; ')),
    consequences: shorten(consequences.join('; ')),
    scope_label: decision.scope.join(', ') || null,
    source_name: proposal.origin.source ?? source?.path ?? null,
    source_profile: transcripts.get(id)?.source_profile ?? null,
    source_session_id: transcripts.get(id)?.session_id ?? null,
    evidence_refs: proposal.evidence.flatMap(({ line }) => (line ? `line:${line}` : [])),
    created_at: proposal.at ?? decision.date,
    updated_at: getUpdateTime(decision),
    superseded_by_record_id:
      decision.edges.find(({ type }) => type === 'superseded_by')?.to ?? null,
  };
}

export function getUpdateTime({ ruling, proposal, date }: Decision): string | null {
  return ruling?.at ?? proposal.at ?? date;
}
