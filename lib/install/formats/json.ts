import {
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { LIMITS, overLimitError, requireShallow } from '../../domain/limits.js';
import { findLineNumber } from '../../prose/text.js';
import { appendMember, isOnlyMember, removeMember } from './json-splice.js';
import { cannotEditError } from './unreadable.js';

type Path = readonly (string | number)[];

/** A JSON file that may have comments. An edit leaves every other byte unchanged. */
export class JsonFile {
  private root: Node;
  private source: string;

  /** A null or blank text is treated as an empty object. */
  constructor(
    private readonly name: string,
    private current: string | null,
  ) {
    this.source = current?.trim() ? current : '{}\n';
    this.root = parse(name, this.source);
  }

  /** Null once the last member has been removed. */
  get text(): string | null {
    return this.current;
  }

  get(path: Path): unknown {
    const node = this.find(path);
    return node && getNodeValue(node);
  }

  set(path: Path, value: unknown): void {
    const node = this.find(path);
    if (node) {
      const rest = this.source.slice(node.offset + node.length);
      this.update(this.source.slice(0, node.offset) + JSON.stringify(value) + rest);
      return;
    }
    const parentPath = path.slice(0, -1);
    const key = String(path.at(-1) ?? '');
    const parent = this.findContainer(parentPath, 'object');
    if (parent) this.update(appendMember(this.source, parent, key, value));
    else this.set(parentPath, { [key]: value });
  }

  /** Returns the items of the list at `path`, or an empty array if there is no list. */
  items(path: Path): unknown[] {
    const value = this.get(path);
    return Array.isArray(value) ? value : [];
  }

  push(path: readonly string[], item: unknown): void {
    const list = this.findContainer(path, 'array');
    if (list) this.update(appendMember(this.source, list, null, item));
    else this.set(path, [item]);
  }

  /** Also removes each container that this leaves empty. */
  remove(path: Path): void {
    const node = this.find(path);
    if (!node) return;
    const member = node.parent?.type === 'property' ? node.parent : node;
    const outside =
      this.source.slice(0, this.root.offset) +
      this.source.slice(this.root.offset + this.root.length);
    if (!isOnlyMember(this.source, member)) this.update(removeMember(this.source, member));
    else if (path.length > 1) this.remove(path.slice(0, -1));
    else this.update(outside.trim() ? removeMember(this.source, member) : null);
  }

  private update(text: string | null): void {
    this.current = text;
    this.source = text ?? '{}\n';
    this.root = parse(this.name, this.source);
  }

  private find(path: Path): Node | undefined {
    return path.reduce<Node | undefined>((node, step) => node && findChild(node, step), this.root);
  }

  private findContainer(path: Path, type: 'object' | 'array'): Node | undefined {
    const node = this.find(path);
    if (!node || node.type === type) return node;
    throw cannotEditError(this.name, `"${path.join('.')}" is not an ${type}`);
  }
}

// If two members have the same name, hosts read the last.
function findChild({ type, children = [] }: Node, step: string | number): Node | undefined {
  if (typeof step === 'number') return type === 'array' ? children[step] : undefined;
  if (type !== 'object') return undefined;
  return children.findLast((member) => member.children?.[0]?.value === step)?.children?.[1];
}

function parse(name: string, text: string): Node {
  const errors: ParseError[] = [];
  const root = parseShallow(name, text.replace(/^\ufeff/, ' '), errors);
  const [first] = errors;
  if (first) {
    const line = findLineNumber(text, first.offset);
    throw cannotEditError(name, `${printParseErrorCode(first.error)} on line ${line}`);
  }
  if (root?.type !== 'object') throw cannotEditError(name, 'it is not a JSON object');
  return root;
}

function parseShallow(name: string, text: string, errors: ParseError[]): Node | undefined {
  try {
    const root = parseTree(text, errors, { allowTrailingComma: true });
    if (root && errors.length === 0) requireShallow(name, getNodeValue(root));
    return root;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw overLimitError(`The nesting of ${name}`, `${LIMITS.nesting} levels`, 'Flatten it.');
  }
}
