import type { Content } from '../domain/decision.js';
import type { Rule, RuleKind } from '../domain/rule.js';
import type { Directive } from './directives/directive.js';
import { forbidCode } from './directives/forbid-code.js';
import { forbidCommand } from './directives/forbid-command.js';
import { forbidDependency } from './directives/forbid-dependency.js';
import { forbidImport } from './directives/forbid-import.js';
import { forbidLiteral } from './directives/forbid-literal.js';
import { forbidPath } from './directives/forbid-path.js';
import { forbidPattern } from './directives/forbid-pattern.js';
import { forbidMessage, requireMessage } from './directives/messages.js';
import { requireChange } from './directives/require-change.js';
import { requireLayers } from './directives/require-layers.js';
import { requireName } from './directives/require-name.js';
import { requirePath } from './directives/require-path.js';
import { requirePattern } from './directives/require-pattern.js';
import { listIncludedGlobs } from './scope.js';

export const DIRECTIVES: Record<RuleKind, Directive> = {
  FORBID_IMPORT: forbidImport,
  FORBID_DEPENDENCY: forbidDependency,
  FORBID_LITERAL: forbidLiteral,
  FORBID_PATTERN: forbidPattern,
  FORBID_PATH: forbidPath,
  REQUIRE_PATH: requirePath,
  FORBID_CODE: forbidCode,
  FORBID_COMMAND: forbidCommand,
  REQUIRE_CHANGE: requireChange,
  REQUIRE_PATTERN: requirePattern,
  REQUIRE_LAYERS: requireLayers,
  REQUIRE_NAME: requireName,
  FORBID_MESSAGE: forbidMessage,
  REQUIRE_MESSAGE: requireMessage,
};

/** Returns the extensions that a rule is aimed at and that no available parser can read. */
export function listUnparsedExtensions(rule: Rule, decision: Pick<Content, 'paths'>): string[] {
  const directive = DIRECTIVES[rule.kind];
  if (!directive.findUncheckedExtension) return [];
  return listIncludedGlobs(rule, decision).flatMap(
    (glob) => directive.findUncheckedExtension?.(glob) ?? [],
  );
}
