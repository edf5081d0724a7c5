import type { Content } from '../domain/decision.js';
import { formatFieldLines } from './wording.js';

export interface FieldChange {
  field: string;
  removed: string[];
  added: string[];
}

/** Returns the lines that each field loses and gains. `name` gives the label for a decision's id. */
export function listFieldChanges(
  before: Content,
  after: Content,
  name: (id: string) => string,
): FieldChange[] {
  const old = formatFieldLines(before, name);
  return Object.entries(formatFieldLines(after, name))
    .map(([field, lines]) => ({
      field,
      removed: subtractLines(old[field] ?? [], lines),
      added: subtractLines(lines, old[field] ?? []),
    }))
    .filter(({ removed, added }) => removed.length + added.length > 0);
}

function subtractLines(lines: string[], others: string[]): string[] {
  const known = new Set(others);
  return lines.filter((line) => !known.has(line));
}
