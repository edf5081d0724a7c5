// Reads what a JavaScript import takes from its module: values or only types, and under which
// names.
import type { Allowance } from '../../domain/rule.js';
import { blankExtents, findNodes, getExtent, type SyntaxNode } from '../syntax/nodes.js';
import { type Import, locateStatement } from './language.js';
import { findShadows, type Scoping } from './shadows.js';
import { appendMembers, Uses } from './uses.js';

interface Binding {
  node: SyntaxNode;
  /** Absent when the binding is the whole module. */
  member?: string;
  local?: string;
}

const FUNCTIONS = [
  'function_declaration',
  'function_expression',
  'generator_function',
  'generator_function_declaration',
  'arrow_function',
  'method_definition',
];
const TYPES = [
  'type_annotation',
  'type_alias_declaration',
  'type_arguments',
  'type_query',
  'interface_declaration',
  'ambient_declaration',
];
const WRAPPERS = ['await_expression', 'parenthesized_expression', 'as_expression'];
const SCOPING: Scoping = {
  binders: [
    ['required_parameter', 'pattern'],
    ['optional_parameter', 'pattern'],
    ['arrow_function', 'parameter'],
    ['variable_declarator', 'name'],
  ],
  scopes: [...FUNCTIONS, 'statement_block'],
};

export function listImportAllowances(node: SyntaxNode): Allowance[] {
  const around = listAncestorKinds(node);
  if (around.some((kind) => TYPES.includes(kind))) return ['type'];
  if (node.kind() === 'call_expression') {
    const isLazy = node.field('function')?.text() === 'import';
    // A promise has few members, so `import("a").B` names a type.
    const member =
      node.parent()?.kind() === 'member_expression' && node.parent()?.field('property');
    if (isLazy && member && !/^(?:then|catch|finally)$/.test(member.text())) return ['type'];
    return isLazy || around.some((kind) => FUNCTIONS.includes(kind)) ? ['dynamic'] : [];
  }
  const statement = node.kind() === 'import_require_clause' ? (node.parent() ?? node) : node;
  if (/^(?:import|export)\s+type(?:of)?\b(?!\s*(?:,|=|from\s*["']))/.test(statement.text()))
    return ['type'];
  const bindings = node.text().includes('type') ? listBindings(node) : [];
  return bindings.length > 0 && bindings.every(isTypeOnly) ? ['type'] : [];
}

/**
 * Returns a function that, given one of `statements` and its import, lists the members that the
 * file imports or uses.
 */
export function createMemberFinder(
  root: SyntaxNode,
  text: string,
  hasJsx: boolean,
  statements: SyntaxNode[],
): (statement: SyntaxNode, found: Import) => Import[] {
  const uses = new Uses(() => {
    const bindings = statements.flatMap(listBindings);
    const imports = [...statements, ...bindings.map(({ node }) => node)].map(getExtent);
    const locals = bindings.flatMap(({ local }) => local ?? []);
    const kinds = ['comment', 'string_fragment', 'regex', ...(hasJsx ? ['jsx_text'] : [])];
    const prose = findNodes(root, ...kinds).map(getExtent);
    const code = blankExtents(text, [...imports, ...prose]);
    return { code, joint: '.', shadows: findShadows(root, locals, SCOPING, imports) };
  });
  return (statement, found) =>
    listBindings(statement).flatMap((binding): Import[] => {
      const { node, member, local } = binding;
      const isWhole = member === undefined || member === 'default';
      const base = appendMembers(
        { names: found.names, paths: found.paths },
        isWhole ? [] : [member],
        '.',
      );
      const listUses = (): Import[] => (local ? uses.findByName(local, base) : []);
      if (isWhole && local) return listUses();
      return [
        {
          ...locateStatement(node),
          ...base,
          ways: isTypeOnly(binding) ? ['type'] : [],
          uses: listUses,
        },
      ];
    });
}

function listBindings(statement: SyntaxNode): Binding[] {
  if (statement.kind() === 'call_expression') return listCallBindings(statement);
  const named = findNodes(statement, 'import_specifier', 'export_specifier').map((node) => {
    const member = node.field('name')?.text() ?? '';
    const isImport = node.kind() === 'import_specifier';
    return { node, member, ...(isImport && { local: node.field('alias')?.text() ?? member }) };
  });
  const holders = ['import_clause', 'namespace_import', 'import_require_clause'];
  const inside = { any: holders.map((kind) => ({ kind })) };
  const whole = statement.findAll({ rule: { kind: 'identifier', inside } });
  return [...whole.map((node) => ({ node, local: node.text() })), ...named];
}

/**
 * Reads the bindings of `const a = require("m")`, `const { b: c } = await import("m")` and
 * `require("m").d`.
 */
function listCallBindings(call: SyntaxNode): Binding[] {
  const holder = call.ancestors().find((ancestor) => !WRAPPERS.includes(String(ancestor.kind())));
  if (holder?.kind() === 'member_expression') {
    const node = holder.field('property');
    return node ? [{ node, member: node.text() }] : [];
  }
  const target = holder?.kind() === 'variable_declarator' ? holder.field('name') : null;
  if (target?.kind() === 'identifier') return [{ node: target, local: target.text() }];
  return (target?.children() ?? []).flatMap((node: SyntaxNode) => {
    const [, member, local = member] = /^([\w$]+)(?:\s*:\s*([\w$]+))?/.exec(node.text()) ?? [];
    return member && local ? [{ node, member, local }] : [];
  });
}

function isTypeOnly({ node }: Binding): boolean {
  return node.children().some((child) => child.kind() === 'type' || child.kind() === 'typeof');
}

function listAncestorKinds(node: SyntaxNode): string[] {
  return node.ancestors().map((ancestor) => String(ancestor.kind()));
}
