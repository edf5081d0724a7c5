import type { Failure } from '../domain/errors.js';
import { isObject } from '../domain/json.js';

/**
 * Records what was submitted and how far it got. The manifest is saved before extraction, so that
 * extraction can be retried.
 */
export interface TraceManifest {
  trace_id: string;
  session_id: string;
  /** The status is `pending` while extraction runs, and stays so if the process dies meanwhile. */
  status: 'pending' | 'done' | 'failed';
  source_name: string;
  source_profile: string;
  filename_hint: string | null;
  scope_type: string;
  /** The project's path, or the label that its proposals carry. */
  scope_id: string;
  scope_label: string;
  submitted_at: string;
  messages: number;
  skipped_records: number;
  clipped_texts: number;
  attempt_count: number;
  last_attempt_at: string | null;
  last_error: Failure | null;
  /** `offline`, or the model's name. */
  extractor: string | null;
  proposals: string[];
}

const STRING_FIELDS = [
  'trace_id',
  'session_id',
  'status',
  'source_name',
  'scope_type',
  'scope_id',
  'submitted_at',
];

export function isManifest(value: unknown): value is TraceManifest {
  if (!isObject(value) || !STRING_FIELDS.every((key) => typeof value[key] === 'string'))
    return false;
  return Array.isArray(value.proposals) && Number.isInteger(value.attempt_count);
}
