import type { Decision, Evidence } from '../../domain/decision.js';
import type { TaskKindName } from '../../domain/task-kinds.js';
import type { Project } from '../../project/project.js';
import type { Fields } from '../../project/proposal-fields.js';
import { redact } from '../../store/secrets.js';
import { sha256 } from '../../system/hash.js';

/** One text to read, and what becomes of the findings from it. */
export type ReadingTask = TaskText & (SingleSource | ManySources);

/** A finding from such a task has one quote, which is looked for in `text`. */
export interface SingleSource {
  /** Returns where a line of `text`, counted from 0, is in the source. */
  placeOf(line: number): Omit<Evidence, 'quote'>;
}

/** A finding from such a task has a list of quotes. */
interface ManySources {
  /** Throws if the quotes are not in the task, or are not enough. */
  verifyQuotes(quotes: string[]): Evidence[];
}

interface TaskText {
  id: string;
  kind: TaskKindName;
  source: string;
  text: string;
  /** A warning for the reader, where people outside the team may have written the text. */
  untrusted?: string;
  /** What the tool knows about the source, apart from its text. */
  facts?: string[];
  worth: number;
  /** Set if the task needs no reading. An answer to it is still accepted. */
  isNeedless?: boolean;
  /** The record that a finding amends. Without one, a finding is a proposal. */
  decision?: Decision;
  /** The folder that the source applies to. No finding may reach outside it. */
  folder?: string;
  /** Values for the fields that a finding leaves out. */
  defaults?: Fields;
  /** Set if rules from this source only warn, until a person raises their level. */
  onlyWarns?: boolean;
  /** Set if the text is not in the repository, so that nothing from it is shared until it is accepted. */
  isPrivate?: boolean;
  origin?: Record<string, string>;
  isSourceOf(evidence: Evidence): boolean;
}

export interface TaskKind {
  /** What a reader is told of this kind. */
  guide: string;
  /**
   * Yields every task, finished or not. A kind that has `findTask` may leave out the finished ones.
   */
  tasks(project: Project): AsyncIterable<ReadingTask>;
  /**
   * Finds the task that was handed out under an id, for a kind whose `tasks` may have changed
   * since.
   */
  findTask?(project: Project, id: string): Promise<ReadingTask | undefined>;
  /** Called when someone asks for this kind. Throws if the clone lacks the source of its tasks. */
  requireSource?(project: Project): void;
}

/** The order in which tasks are handed out, highest first. */
export const TASK_PRIORITY = {
  agentInstructions: 8,
  unsureRecord: 7,
  transcript: 6,
  guide: 5,
  reviews: 4,
  record: 3,
  commit: 2,
  proposal: 1,
};

/**
 * The id is the same in every clone, however the text is wrapped. `about` distinguishes tasks with
 * equal texts.
 */
export function computeTaskId(kind: TaskKindName, about: string, text: string): string {
  return `${kind}-${sha256(`${about}\0${text.replace(/\s+/g, ' ').trim()}`).slice(0, 12)}`;
}

/**
 * Returns the task as a reader may see it. Quotes are checked against this text, so no quote can
 * hold a credential.
 */
export async function redactTask(task: ReadingTask): Promise<ReadingTask> {
  return { ...task, text: await redact(task.text) };
}
