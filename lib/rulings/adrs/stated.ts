// What an ADR says of its rules, read from its text alone and whatever the log holds.
import type { Status } from '../../domain/decision.js';
import { RULE_KINDS, type Rule, type RuleKind } from '../../domain/rule.js';
import type { ProofTree } from '../../enforce/proof/try-witness.js';
import { catchAsNotice, findEntries, type SourceDocument } from '../../importers/entries.js';
import { decodeText } from '../../system/encoding.js';
import { createMemoizer } from '../../system/memoize.js';
import { completeRecord } from './record.js';

export interface StatedRules {
  path: string;
  text: string;
  /** Null where the file is not read as a record, or its status cannot be read. */
  status: Status | null;
  /** Why there is no status. */
  fault: string | null;
  rules: Rule[];
  paths: string[];
}

const memoizePattern = createMemoizer<RegExp>(RULE_KINDS.length);

export async function readStatedRules(
  document: SourceDocument,
  tree: ProofTree | undefined,
): Promise<StatedRules> {
  const { path, bytes } = document;
  const { entries, problems } = findEntries([document], () => false);
  const parsed = entries[0] && catchAsNotice(path, problems, entries[0].read);
  const text = decodeText(bytes);
  if (!parsed) {
    const fault = problems[0]?.message ?? 'It is not read as a decision record.';
    return { path, text, status: null, fault, rules: [], paths: [] };
  }
  const { rules, paths } = (await completeRecord(parsed, tree)).record.content;
  const fault = parsed.hasUnreadStatus ? 'Its status cannot be read.' : null;
  return { path, text, status: fault ? null : (parsed.status ?? 'accepted'), fault, rules, paths };
}

/** How many more times a document names a directive than it has rules of that kind. */
export function countUnreadDirectives(
  { text, rules }: Pick<StatedRules, 'text' | 'rules'>,
  kind: RuleKind,
): number {
  const written = text.match(memoizePattern(kind, compileNamePattern)) ?? [];
  return written.length - rules.filter((rule) => rule.kind === kind).length;
}

/** A Markdown formatter may have escaped the underscore. */
function compileNamePattern(kind: string): RegExp {
  return new RegExp(kind.replace('_', '\\\\?_'), 'gi');
}
