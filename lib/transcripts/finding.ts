import {
  type Content,
  completeContent,
  type Kind,
  type RejectedOption,
} from '../domain/decision.js';
import { capitalise, excerpt } from '../prose/text.js';

/** What a sentence of a conversation settles. */
export interface SettledPoint {
  kind: Kind;
  /** The full statement, without its reason: "Use Postgres for the job queue". */
  statement: string;
  /** What was picked: "Postgres". Empty if the sentence only rejects something. */
  choice: string;
  /** What it was picked for: "the job queue". Often empty. */
  topic: string;
  rationale: string;
  rejected: RejectedOption[];
}

/** A settled point, and where it was said. */
export interface TraceFinding extends SettledPoint {
  quote: string;
  line: number;
}

export interface Extraction {
  findings: TraceFinding[];
  /** What was settled and later reversed. */
  takenBack: TraceFinding[];
}

export function buildSettledPoint(
  kind: Kind,
  statement: string,
  more: Partial<SettledPoint>,
): SettledPoint {
  return {
    kind,
    statement: statement.replace(/^[a-z']+(?= )/, capitalise),
    choice: statement,
    topic: '',
    rationale: '',
    rejected: [],
    ...more,
  };
}

export function findingToContent(finding: TraceFinding, scope: string[]): Content {
  const { kind, statement, rationale, rejected } = finding;
  const constraints = kind === 'constraint' ? [statement] : [];
  const title = excerpt(statement, 100);
  return completeContent({
    kind,
    title,
    chosen: statement,
    rationale,
    rejected,
    constraints,
    scope,
  });
}
