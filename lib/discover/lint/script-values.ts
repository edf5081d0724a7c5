// Evaluates an expression in a config, as far as its text alone determines the value. No code is
// run.
import type { SyntaxNode } from '../../rules/syntax/nodes.js';
import {
  getMember,
  PartlyKnownText,
  SimpleFunction,
  UNKNOWN_KEY,
  UnknownValue,
} from './unknown-values.js';

const MAX_STEPS = 200_000;
const MAX_ITEMS = 20_000;
const MAX_DEPTH = 60;
const WRAPPER = /^(?:parenthesized|as|satisfies|await|non_null)_expression$/;
const FUNCTION = /^(?:arrow_function|function_(?:expression|declaration))$/;

export type ScriptBindings = Map<string, () => unknown>;

/** Returns the named children of `node`, without comments. */
export function listNamedChildren(node: SyntaxNode | null): SyntaxNode[] {
  return node?.children().filter((child) => child.isNamed() && child.kind() !== 'comment') ?? [];
}

/** Evaluates literals, constants, spreads, and the few pure calls that configs build lists with. */
export class ScriptEvaluator {
  #steps = 0;
  #depth = 0;

  /** Adds what `statements` declare to `names`. Each value is evaluated when it is first needed. */
  declare(statements: SyntaxNode[], names: ScriptBindings): void {
    for (const statement of statements) {
      const declared = statement.field('declaration') ?? statement;
      const isFunction = declared.kind() === 'function_declaration';
      if (!isFunction && !/^(?:const|let|var)\b/.test(declared.text())) continue;
      for (const declarator of isFunction ? [declared] : listNamedChildren(declared)) {
        const given = isFunction ? declarator : declarator.field('value');
        let value: unknown;
        this.#bind(declarator.field('name'), names, () => {
          value ??= this.evaluate(given, names);
          return value;
        });
      }
    }
  }

  evaluate(node: SyntaxNode | null | undefined, names: ScriptBindings): unknown {
    if (!node) return new UnknownValue('');
    if (++this.#steps > MAX_STEPS) throw new Error('it takes too long to work out');
    if (this.#depth > MAX_DEPTH) return new UnknownValue(node.text());
    this.#depth++;
    const value = this.#evaluateNode(node, names);
    this.#depth--;
    if ((typeof value === 'string' || Array.isArray(value)) && value.length > MAX_ITEMS)
      return new UnknownValue(node.text());
    return value;
  }

  #evaluateNode(node: SyntaxNode, names: ScriptBindings): unknown {
    const kind = String(node.kind());
    const field = (name: string): unknown => this.evaluate(node.field(name), names);
    if (WRAPPER.test(kind)) return this.evaluate(listNamedChildren(node)[0], names);
    if (FUNCTION.test(kind))
      return new SimpleFunction(node.text(), (args) => this.#applyFunction(node, args, names));
    switch (kind) {
      case 'string':
      case 'template_string':
        return joinStrings(
          listNamedChildren(node).map((part) => this.evaluate(part, names)),
          node,
        );
      case 'string_fragment':
        return node.text();
      case 'escape_sequence':
        return { n: '\n', t: '\t', '\n': '' }[node.text().charAt(1)] ?? node.text().slice(1);
      case 'template_substitution':
        return this.evaluate(listNamedChildren(node)[0], names);
      case 'number':
        return Number(node.text());
      case 'true':
      case 'false':
        return kind === 'true';
      case 'identifier':
      case 'shorthand_property_identifier':
        return names.get(node.text())?.() ?? new UnknownValue(node.text());
      case 'array':
      case 'arguments':
        return listNamedChildren(node).flatMap((part) =>
          part.kind() === 'spread_element'
            ? this.evaluate(listNamedChildren(part)[0], names)
            : [this.evaluate(part, names)],
        );
      case 'object':
        return Object.fromEntries(
          listNamedChildren(node).flatMap((part) => this.#evaluateEntries(part, names)),
        );
      case 'member_expression':
        return getMember(field('object'), node.field('property')?.text(), node.text());
      case 'subscript_expression':
        return getMember(field('object'), field('index'), node.text());
      case 'binary_expression':
        if (node.field('operator')?.text() !== '+') return new UnknownValue(node.text());
        return joinStrings([field('left'), field('right')], node);
      case 'call_expression':
        return this.#evaluateCall(node, names);
      default:
        return new UnknownValue(node.text());
    }
  }

  #evaluateEntries(part: SyntaxNode, names: ScriptBindings): [string, unknown][] {
    if (part.kind() === 'shorthand_property_identifier')
      return [[part.text(), this.evaluate(part, names)]];
    if (part.kind() === 'spread_element') {
      const spread = this.evaluate(listNamedChildren(part)[0], names);
      return spread instanceof UnknownValue
        ? [[UNKNOWN_KEY, spread]]
        : Object.entries(spread ?? {});
    }
    const key = part.field('key');
    const name =
      key?.kind() === 'property_identifier'
        ? key.text()
        : this.evaluate(
            key?.kind() === 'computed_property_name' ? listNamedChildren(key)[0] : key,
            names,
          );
    // These keys hold most of a config's text, and never hold a ban.
    if (name === 'languageOptions' || name === 'plugins' || name === 'settings')
      return [[name, {}]];
    return [
      [typeof name === 'string' ? name : UNKNOWN_KEY, this.evaluate(part.field('value'), names)],
    ];
  }

  #evaluateCall(node: SyntaxNode, names: ScriptBindings): unknown {
    const callee = node.field('function');
    const args = [this.evaluate(node.field('arguments'), names)].flat();
    const [first] = args;
    const name = (callee?.field('property') ?? callee)?.text() ?? '';
    const receiver = callee?.field('object')
      ? this.evaluate(callee.field('object'), names)
      : undefined;
    if (callee?.text() === 'Object.freeze') return first;
    if (callee?.text() === 'require.resolve') return first;
    if (name === 'require')
      return names.get(`require ${first}`)?.() ?? new UnknownValue(node.text());
    if (Array.isArray(receiver)) {
      if (name === 'concat') return receiver.concat(...args);
      if (name === 'flat') return receiver.flat();
      if (name === 'filter' && first instanceof UnknownValue && first.text === 'Boolean')
        return receiver;
      if (name === 'join' && typeof first === 'string')
        return joinStrings(receiver.flatMap((item) => [first, item]).slice(1), node);
      if ((name === 'map' || name === 'flatMap') && first instanceof SimpleFunction)
        return receiver.map((item) => first.apply([item])).flat(name === 'map' ? 0 : 1);
    }
    const target = receiver ? getMember(receiver, name, '') : this.evaluate(callee, names);
    if (target instanceof SimpleFunction) return target.apply(args);
    return new UnknownValue(node.text(), { name, receiver, args });
  }

  #applyFunction(node: SyntaxNode, args: unknown[], outer: ScriptBindings): unknown {
    const names = new Map(outer);
    const single = node.field('parameter');
    const parameters = single ? [single] : listNamedChildren(node.field('parameters'));
    for (const [index, parameter] of parameters.entries()) {
      const pattern = parameter.field('pattern') ?? parameter;
      if (pattern.kind() === 'rest_pattern')
        this.#bind(listNamedChildren(pattern)[0], names, () => args.slice(index));
      else
        this.#bind(
          pattern,
          names,
          () => args[index] ?? this.evaluate(parameter.field('value'), outer),
        );
    }
    const body = node.field('body');
    if (body?.kind() !== 'statement_block') return this.evaluate(body, names);
    const statements = listNamedChildren(body);
    const last = statements.pop();
    const isPlain = statements.every((statement) => statement.text().startsWith('const'));
    if (!isPlain || last?.kind() !== 'return_statement') return new UnknownValue(node.text());
    this.declare(statements, names);
    return this.evaluate(listNamedChildren(last)[0], names);
  }

  #bind(pattern: SyntaxNode | null | undefined, names: ScriptBindings, value: () => unknown): void {
    if (pattern?.kind() === 'identifier') names.set(pattern.text(), value);
    for (const [index, part] of listNamedChildren(pattern ?? null).entries()) {
      const [, key = '', local = key] = /^([\w$]*)(?:\s*:\s*([\w$]+))?/.exec(part.text()) ?? [];
      const member = pattern?.kind() === 'array_pattern' ? index : key;
      names.set(local, () => getMember(value(), member, local));
    }
  }
}

function joinStrings(parts: unknown[], node: SyntaxNode): unknown {
  const stop = parts.findIndex((part) => typeof part !== 'string');
  const known = (stop < 0 ? parts : parts.slice(0, stop)) as string[];
  if (known.reduce((sum, part) => sum + part.length, 0) > MAX_ITEMS)
    return new UnknownValue(node.text());
  return stop < 0 ? known.join('') : new PartlyKnownText(node.text(), known.join(''));
}
