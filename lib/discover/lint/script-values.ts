// Evaluates an expression in a config, as far as its text alone determines the value. No code is
// run.
import type { SyntaxNode } from '../../rules/syntax/nodes.js';
import { Formula, memberOfValue, UNKNOWN_KEY, Unsettled, UnsettledText } from './unsettled.js';

const MOST_STEPS = 200_000;
const MOST_ITEMS = 20_000;
const MOST_DEPTH = 60;
const WRAPPER = /^(?:parenthesized|as|satisfies|await|non_null)_expression$/;
const FUNCTION = /^(?:arrow_function|function_(?:expression|declaration))$/;

export type ScriptNames = Map<string, () => unknown>;

/** Returns the named children of `node`, without comments. */
export function partsOfNode(node: SyntaxNode | null): SyntaxNode[] {
  return node?.children().filter((child) => child.isNamed() && child.kind() !== 'comment') ?? [];
}

/** Evaluates literals, constants, spreads, and the few pure calls that configs build lists with. */
export class ScriptValues {
  #steps = 0;
  #depth = 0;

  /** Adds what `statements` declare to `names`. Each value is evaluated when it is first needed. */
  declare(statements: SyntaxNode[], names: ScriptNames): void {
    for (const statement of statements) {
      const declared = statement.field('declaration') ?? statement;
      const isFunction = declared.kind() === 'function_declaration';
      if (!isFunction && !/^(?:const|let|var)\b/.test(declared.text())) continue;
      for (const declarator of isFunction ? [declared] : partsOfNode(declared)) {
        const given = isFunction ? declarator : declarator.field('value');
        let value: unknown;
        this.#bind(declarator.field('name'), names, () => {
          value ??= this.of(given, names);
          return value;
        });
      }
    }
  }

  of(node: SyntaxNode | null | undefined, names: ScriptNames): unknown {
    if (!node) return new Unsettled('');
    if (++this.#steps > MOST_STEPS) throw new Error('it takes too long to work out');
    if (this.#depth > MOST_DEPTH) return new Unsettled(node.text());
    this.#depth++;
    const value = this.#evaluateNode(node, names);
    this.#depth--;
    if ((typeof value === 'string' || Array.isArray(value)) && value.length > MOST_ITEMS)
      return new Unsettled(node.text());
    return value;
  }

  #evaluateNode(node: SyntaxNode, names: ScriptNames): unknown {
    const kind = String(node.kind());
    const field = (name: string): unknown => this.of(node.field(name), names);
    if (WRAPPER.test(kind)) return this.of(partsOfNode(node)[0], names);
    if (FUNCTION.test(kind))
      return new Formula(node.text(), (args) => this.#applyFunction(node, args, names));
    switch (kind) {
      case 'string':
      case 'template_string':
        return joined(
          partsOfNode(node).map((part) => this.of(part, names)),
          node,
        );
      case 'string_fragment':
        return node.text();
      case 'escape_sequence':
        return { n: '\n', t: '\t', '\n': '' }[node.text().charAt(1)] ?? node.text().slice(1);
      case 'template_substitution':
        return this.of(partsOfNode(node)[0], names);
      case 'number':
        return Number(node.text());
      case 'true':
      case 'false':
        return kind === 'true';
      case 'identifier':
      case 'shorthand_property_identifier':
        return names.get(node.text())?.() ?? new Unsettled(node.text());
      case 'array':
      case 'arguments':
        return partsOfNode(node).flatMap((part) =>
          part.kind() === 'spread_element'
            ? this.of(partsOfNode(part)[0], names)
            : [this.of(part, names)],
        );
      case 'object':
        return Object.fromEntries(
          partsOfNode(node).flatMap((part) => this.#evaluateEntries(part, names)),
        );
      case 'member_expression':
        return memberOfValue(field('object'), node.field('property')?.text(), node.text());
      case 'subscript_expression':
        return memberOfValue(field('object'), field('index'), node.text());
      case 'binary_expression':
        if (node.field('operator')?.text() !== '+') return new Unsettled(node.text());
        return joined([field('left'), field('right')], node);
      case 'call_expression':
        return this.#evaluateCall(node, names);
      default:
        return new Unsettled(node.text());
    }
  }

  #evaluateEntries(part: SyntaxNode, names: ScriptNames): [string, unknown][] {
    if (part.kind() === 'shorthand_property_identifier')
      return [[part.text(), this.of(part, names)]];
    if (part.kind() === 'spread_element') {
      const spread = this.of(partsOfNode(part)[0], names);
      return spread instanceof Unsettled ? [[UNKNOWN_KEY, spread]] : Object.entries(spread ?? {});
    }
    const key = part.field('key');
    const name =
      key?.kind() === 'property_identifier'
        ? key.text()
        : this.of(key?.kind() === 'computed_property_name' ? partsOfNode(key)[0] : key, names);
    // These keys hold most of a config's text, and never hold a ban.
    if (name === 'languageOptions' || name === 'plugins' || name === 'settings')
      return [[name, {}]];
    return [[typeof name === 'string' ? name : UNKNOWN_KEY, this.of(part.field('value'), names)]];
  }

  #evaluateCall(node: SyntaxNode, names: ScriptNames): unknown {
    const callee = node.field('function');
    const args = [this.of(node.field('arguments'), names)].flat();
    const [first] = args;
    const name = (callee?.field('property') ?? callee)?.text() ?? '';
    const receiver = callee?.field('object') ? this.of(callee.field('object'), names) : undefined;
    if (callee?.text() === 'Object.freeze') return first;
    if (callee?.text() === 'require.resolve') return first;
    if (name === 'require') return names.get(`require ${first}`)?.() ?? new Unsettled(node.text());
    if (Array.isArray(receiver)) {
      if (name === 'concat') return receiver.concat(...args);
      if (name === 'flat') return receiver.flat();
      if (name === 'filter' && first instanceof Unsettled && first.text === 'Boolean')
        return receiver;
      if (name === 'join' && typeof first === 'string')
        return joined(receiver.flatMap((item) => [first, item]).slice(1), node);
      if ((name === 'map' || name === 'flatMap') && first instanceof Formula)
        return receiver.map((item) => first.apply([item])).flat(name === 'map' ? 0 : 1);
    }
    const target = receiver ? memberOfValue(receiver, name, '') : this.of(callee, names);
    if (target instanceof Formula) return target.apply(args);
    return new Unsettled(node.text(), { name, receiver, args });
  }

  #applyFunction(node: SyntaxNode, args: unknown[], outer: ScriptNames): unknown {
    const names = new Map(outer);
    const single = node.field('parameter');
    const parameters = single ? [single] : partsOfNode(node.field('parameters'));
    for (const [index, parameter] of parameters.entries()) {
      const pattern = parameter.field('pattern') ?? parameter;
      if (pattern.kind() === 'rest_pattern')
        this.#bind(partsOfNode(pattern)[0], names, () => args.slice(index));
      else
        this.#bind(pattern, names, () => args[index] ?? this.of(parameter.field('value'), outer));
    }
    const body = node.field('body');
    if (body?.kind() !== 'statement_block') return this.of(body, names);
    const statements = partsOfNode(body);
    const last = statements.pop();
    const isPlain = statements.every((statement) => statement.text().startsWith('const'));
    if (!isPlain || last?.kind() !== 'return_statement') return new Unsettled(node.text());
    this.declare(statements, names);
    return this.of(partsOfNode(last)[0], names);
  }

  #bind(pattern: SyntaxNode | null | undefined, names: ScriptNames, value: () => unknown): void {
    if (pattern?.kind() === 'identifier') names.set(pattern.text(), value);
    for (const [index, part] of partsOfNode(pattern ?? null).entries()) {
      const [, key = '', local = key] = /^([\w$]*)(?:\s*:\s*([\w$]+))?/.exec(part.text()) ?? [];
      const member = pattern?.kind() === 'array_pattern' ? index : key;
      names.set(local, () => memberOfValue(value(), member, local));
    }
  }
}

function joined(parts: unknown[], node: SyntaxNode): unknown {
  const stop = parts.findIndex((part) => typeof part !== 'string');
  const known = (stop < 0 ? parts : parts.slice(0, stop)) as string[];
  if (known.reduce((sum, part) => sum + part.length, 0) > MOST_ITEMS)
    return new Unsettled(node.text());
  return stop < 0 ? known.join('') : new UnsettledText(node.text(), known.join(''));
}
