export const RULE_KINDS = [
  'FORBID_IMPORT',
  'FORBID_DEPENDENCY',
  'FORBID_LITERAL',
  'FORBID_PATTERN',
  'FORBID_PATH',
  'REQUIRE_PATH',
] as const;

export type RuleKind = (typeof RULE_KINDS)[number];
export type Level = 'block' | 'warn';

/** As stored. Defaults are left out, so that one rule has one spelling. */
export interface Rule {
  kind: RuleKind;
  value: string;
  /** Absent: the decision's `paths`, or everywhere. */
  include_paths?: string[];
  exclude_paths?: string[];
  /** Absent: `block`. */
  level?: Level;
  in?: 'code';
}

export function ruleText({ kind, value }: Rule): string {
  return `${kind}: ${value}`;
}
