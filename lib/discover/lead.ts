import type { Content, Evidence, Proposal } from '../domain/decision.js';

export const LEAD_SOURCES = ['lint', 'history', 'instructions', 'generated'] as const;
export type LeadSource = (typeof LEAD_SOURCES)[number];

/** What one source shows the repository to have decided. Leads on one subject become one proposal. */
export interface Lead extends Pick<Content, 'title' | 'chosen' | 'rejected' | 'rules' | 'paths'> {
  source: LeadSource;
  confidence: 'high' | 'low';
  /** One sentence for each way in which the rules mean more or less than their source does. */
  caveats: string[];
  evidence: Evidence[];
  /** The date of the lead's commit, as YYYY-MM-DD. Absent for a lead from the current tree. */
  date?: string;
}

export interface LeadSearch {
  leads: Lead[];
  /** One sentence for each thing that could not be seen or understood. */
  unseen: string[];
}

/**
 * True for a proposal that was made from leads. Its origin lists their sources, separated by
 * commas.
 */
export function isFromLeads({ origin }: Proposal): boolean {
  return LEAD_SOURCES.some((source) => source === origin.source?.split(',')[0]);
}
