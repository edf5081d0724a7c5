// Converts a decision to text for a person to edit, and parses the result.

import type { Content } from '../../domain/decision.js';
import { completeContent } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { isObject, type JsonObject } from '../../domain/json.js';
import { LIMITS, requireSize } from '../../domain/limits.js';
import { RULE_KINDS } from '../../domain/rule.js';
import { LINK_TYPES } from '../../project/proposal-fields.js';
import { parseYaml, toYaml } from '../../store/yaml-text.js';
import { decodeText } from '../../system/encoding.js';

const STRING_OR_COMMENT =
  /"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'|(?<![^\s,[\]{}"])\/(?:\/.*|\*[\s\S]*?(?:\*\/|$))/g;

export const PROPOSAL_TEMPLATE = `# Describe the decision, then save and close. Leave it as it is to cancel.

# The question, such as "Date handling".
title:

# What was chosen, and why it won.
chosen:
rationale:

# What was turned down. This is what stops it from being proposed again.
rejected:
#  - option: moment
#    why: its dates are mutable

# The files that it governs. With none, its rules apply everywhere.
paths:
#  - "src/**"

# What a change must not do, each as KIND: value. The kinds are:
${RULE_KINDS.map((kind) => `#   ${kind}`).join('\n')}
rules:
#  - "FORBID_DEPENDENCY: moment"

# Decisions that it replaces once it is accepted.
supersedes:
`;

export function proposalText({ edges, title, kind, date, body, ...rest }: Content): string {
  const targets = LINK_TYPES.map((type) => [
    type,
    edges.filter((edge) => edge.type === type).map(({ to }) => to),
  ]);
  const fields = { title, kind, date: date ?? '', ...rest, ...Object.fromEntries(targets), body };
  return `# Edit the decision, then save and close. Leave it as it is to cancel.\n${toYaml(fields)}`;
}

/** The proposals in YAML or JSON: one object of fields, or a list of them. */
export function parseProposals(source: string | Uint8Array, name: string): JsonObject[] {
  const items = [parseYamlOrJson(source, name)].flat();
  if (items.length > 0 && items.every(isObject)) return items.map(unwrapFields);
  throw new UserError('bad-input', `${name} does not hold a decision.`, {
    hint: 'Write YAML or JSON with at least `title` and `chosen`. `git decide import` reads ADRs.',
  });
}

export function parseYamlOrJson(source: string | Uint8Array, name: string): unknown {
  const text = typeof source === 'string' ? source : decodeText(source);
  requireSize(name, text, LIMITS.documentBytes);
  return parseYaml(withoutJsonComments(text), name);
}

/** Editors allow comments in JSON, and YAML would read one as a key. The lines keep their numbers. */
function withoutJsonComments(text: string): string {
  if (!/^\s*(?:\/[/*]|(?:\[\s*)?\{\s*["/]|\[\s*\/)/.test(text)) return text;
  return text.replace(STRING_OR_COMMENT, (token) =>
    token.startsWith('/') ? token.replace(/.+/g, '') : token,
  );
}

/** Also accepts the file of an event, which is how a purged decision is proposed again. */
function unwrapFields(item: JsonObject): JsonObject {
  return 'v' in item && isObject(item.content) ? item.content : item;
}

/** Edited text holds the whole decision, so a field that was deleted from it is cleared. */
export function parseWholeDecision(text: string): JsonObject {
  const { edges: _, ...blank } = completeContent({ title: '' });
  const lists = Object.fromEntries(LINK_TYPES.map((type) => [type, []]));
  return { ...blank, ...lists, ...requireOneProposal(parseProposals(text, 'The text')) };
}

export function requireOneProposal([fields = {}, another]: JsonObject[]): JsonObject {
  if (!another) return fields;
  throw new UserError('bad-input', 'An amendment is one decision, not a list.', {
    hint: 'Give one set of fields.',
  });
}
