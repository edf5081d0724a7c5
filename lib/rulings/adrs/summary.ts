import type { Decision, Status } from '../../domain/decision.js';
import type { FileNotice } from '../../importers/entry.js';
import type { Reading, Revised } from '../../importers/plan/revision.js';
import type { Step } from '../../importers/plan/step.js';
import { groupBy } from '../../system/lists.js';
import type { ImportPlan } from './plan.js';

export interface ImportedRecord {
  id: string;
  number: number | null;
  prefix: string | null;
  title: string;
  path: string;
  /**
   * `amended` means that the edit waits for a ruling, and the record stays as it was until then.
   */
  change: 'added' | 'updated' | 'amended' | 'renamed';
  status: Status;
  /** Set if the file is unchanged, but a newer reader reads it differently. */
  reread?: Rereading;
}

export interface Rereading {
  fields: string[];
  before: Pick<Decision, 'status' | 'chosen'>;
  chosen: string;
}

/** What an import did, or in a dry run would do. */
export interface ImportSummary {
  records: ImportedRecord[];
  unchanged: number;
  /** How many records were accepted because they state no status. */
  unstated: number;
  /** How many records list an option without making it plain that the option was rejected. */
  unsure: number;
  /** How many records are proposals only because their stated status is not trusted yet. */
  held: number;
  /** False where reviewers are listed and the user is not one. */
  mayRule: boolean;
  /** Files that hold no record, such as templates. */
  skipped: string[];
  unread: FileNotice[];
  /** The rules that were refused, each with the path of its file. */
  broken: FileNotice[];
  warnings: FileNotice[];
  /** The places that this import added to the settings. */
  remembered: string[];
}

export function summariseImport(
  { readings, revised, steps, skipped, unread, broken, notices }: ImportPlan,
  mayRule: boolean,
): ImportSummary {
  const byDecision = groupBy(steps, ({ decision }) => decision);
  const getBodies = (id: string): Step['body'][] =>
    byDecision.get(id)?.map(({ body }) => body) ?? [];
  const revisions = new Map(revised.map((revision) => [revision.id, revision]));
  const records = readings
    .flatMap((reading) => describeImportedRecord(reading, getBodies(reading.id)))
    .map((record) => ({ ...record, ...describeRereading(revisions.get(record.id)) }));
  const written = revised.filter(({ reread }) => !reread);
  return {
    records,
    unchanged: readings.length - records.length,
    unstated: written.filter(({ record, trusted }) => trusted && record?.status === null).length,
    unsure: revised.filter(({ content }) => content.rejected.some(({ unsure }) => unsure)).length,
    held: written.filter(({ record, trusted }) => !trusted && record?.status !== 'proposed').length,
    mayRule,
    skipped,
    unread,
    broken,
    warnings: notices,
    remembered: [],
  };
}

function describeImportedRecord(
  { id, entry, known, record }: Reading,
  bodies: Step['body'][],
): ImportedRecord[] {
  const stated = bodies.flatMap(listStatedStatus).at(-1);
  const isRenamed = bodies.some(({ type }) => type === 'renamed');
  if (!stated && !isRenamed) return [];
  const waits = stated === 'proposed' && known !== null && known.status !== 'proposed';
  let change: ImportedRecord['change'] = 'renamed';
  if (known === null) change = 'added';
  else if (stated) change = waits ? 'amended' : 'updated';
  return [
    {
      id,
      number: known?.number ?? record?.number ?? null,
      prefix: known?.prefix ?? record?.prefix ?? null,
      title: record?.content.title ?? known?.title ?? '',
      path: entry.path,
      change,
      status: (waits ? undefined : stated) ?? known?.status ?? 'proposed',
    },
  ];
}

function describeRereading(revised: Revised | undefined): Pick<ImportedRecord, 'reread'> {
  if (!revised?.reread || !revised.known) return {};
  const { status, chosen } = revised.known;
  return {
    reread: { fields: revised.reread, before: { status, chosen }, chosen: revised.content.chosen },
  };
}

function listStatedStatus(body: Step['body']): Status[] {
  if (body.type === 'imported') return [body.status];
  return body.type === 'superseded' || body.type === 'rejected' ? [body.type] : [];
}
