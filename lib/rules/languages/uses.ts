// Finds what a file uses through the names that its imports bind.
import { groupBy } from '../../system/lists.js';
import type { Extent } from '../syntax/nodes.js';
import type { Import } from './language.js';

/** A name in the code and the members that follow it: `os.path.join`. */
export interface Chain {
  start: number;
  head: string;
  rest: string[];
}

type Base = Pick<Import, 'names' | 'paths' | 'unversioned'>;

export interface Usage {
  /** The text with everything but code blanked. The imports are blanked too. */
  code: string;
  /**
   * Matches a chain. The match is split into names at each character that is not part of a word.
   */
  chain?: RegExp;
  /** The extents in which a name means something else, such as a parameter. */
  shadows?: Map<string, Extent[]>;
  /** The separator between a module's name and a member. */
  joint?: '/' | '.';
}

const DOTTED =
  /[A-Za-z_$](?<![\w$].|(?<!\.)\.\s{0,80}.)[\w$]*(?:\s{0,80}[?!]?\.\s{0,80}[A-Za-z_$][\w$]*){0,30}/g;
const DECLARED =
  /\b(?:class|interface|enum|record|struct|object|trait|protocol|type|typealias|module|mod|fun|func|function|fn|def|val|var|let|const)\s+(\w+)/g;

/** Reads the code only when a use is first asked for, which most rules never do. */
export class Uses {
  readonly #read: () => Usage;
  #usage?: Usage;
  #declared?: Set<string | undefined>;
  #chains?: Map<string, Chain[]>;

  constructor(read: () => Usage) {
    this.#read = read;
  }

  /** Returns the uses of `base`, which the file calls `local`. */
  findByName(local: string, base: Base, counts: (chain: Chain) => boolean = () => true): Import[] {
    const { code, joint } = this.#getUsage();
    return (this.#getChainsByHead().get(local) ?? []).filter(counts).map(({ start, rest }) => ({
      start,
      statement: getLineAround(code, start),
      ...appendMembers(base, rest, joint),
    }));
  }

  /**
   * Returns the uses of a wildcard import of `base`. Any name that the file does not declare or
   * otherwise import may come from `base`, so its first use counts as an import of that name.
   */
  findByWildcard(
    base: Base,
    taken: string[],
    counts: (chain: Chain, code: string) => boolean,
  ): Import[] {
    const { code, joint } = this.#getUsage();
    this.#declared ??= new Set(Array.from(code.matchAll(DECLARED), ([, name]) => name));
    const own = new Set(taken);
    return [...this.#getChainsByHead()].flatMap(([head, chains]) => {
      if (own.has(head) || this.#declared?.has(head)) return [];
      const first = chains.find((chain) => counts(chain, code));
      if (!first) return [];
      const member = appendMembers(base, [head], joint);
      const uses = (): Import[] => this.findByName(head, member, ({ rest }) => rest.length > 0);
      return [{ start: first.start, statement: head, ...member, uses }];
    });
  }

  #getUsage(): Usage {
    this.#usage ??= this.#read();
    return this.#usage;
  }

  #getChainsByHead(): Map<string, Chain[]> {
    if (this.#chains) return this.#chains;
    const { code, chain = DOTTED, shadows } = this.#getUsage();
    const chains = Array.from(code.matchAll(chain), ({ 0: text, index }): Chain => {
      const [head = '', ...rest] = text.match(/[\w$]+/g) ?? [];
      return { start: index, head, rest };
    });
    const isShadowed = ({ head, start }: Chain): boolean =>
      !!shadows?.get(head)?.some(([from, to]) => from <= start && start < to);
    const unshadowed = chains.filter((candidate) => !isShadowed(candidate));
    this.#chains = groupBy(unshadowed, ({ head }) => head);
    return this.#chains;
  }
}

/** Returns `base` followed by the first of `members`, then by the first two, and so on. */
export function appendMembers(base: Base, members: string[], joint = '/'): Base {
  if (members.length === 0) return base;
  const steps = (name: string): string[] =>
    members.map((_, last) => [name, ...members.slice(0, last + 1)].filter(Boolean).join(joint));
  const names = [...base.names, ...(base.unversioned ? [base.unversioned] : [])];
  return { names: names.flatMap(steps), paths: base.paths.flatMap(steps) };
}

/** Returns true if the chain's first name is called, with brackets, with a block or as a macro. */
export function isInvoked({ start, head }: Chain, code: string): boolean {
  return /^ ?(?:[({]|![({[]|<\w)/.test(code.slice(start + head.length, start + head.length + 3));
}

function getLineAround(code: string, offset: number): string {
  const before = code.slice(Math.max(offset - 100, 0), offset);
  const [after = ''] = code.slice(offset, offset + 200).split('\n', 1);
  return before.slice(before.lastIndexOf('\n') + 1) + after;
}
