import { posix } from 'node:path';
import type { Edge } from '../../domain/decision.js';
import { isDocumentFile } from '../../prose/markups.js';
import { decodePercentEscapes } from '../../prose/text.js';
import type { Reference } from '../references.js';

/** A record that a document may refer to. */
export interface Target {
  id: string;
  path: string | null;
  number: number | null;
  prefix: string | null;
}

/** Turns references into edges. A reference that matches no record, or several, gives no edge. */
export class Resolver {
  readonly #byKey = new Map<string, Target[]>();

  constructor(targets: Iterable<Target>) {
    for (const target of targets) {
      const { id, path, number, prefix } = target;
      const byPath = path === null ? [] : [`path ${pathKey(path)}`, `name ${nameKey(path)}`];
      for (const key of [
        id,
        `number ${number}`,
        `serial ${prefix ?? 'ADR'} ${number}`,
        ...byPath,
      ]) {
        const others = this.#byKey.get(key);
        if (others) others.push(target);
        else this.#byKey.set(key, [target]);
      }
    }
  }

  resolveEdges(from: Target, references: Reference[]): { edges: Edge[]; unresolved: Reference[] } {
    const found = references.map((reference) => ({ reference, to: this.#find(from, reference) }));
    const edges = found.flatMap(({ reference: { type }, to }) =>
      to && to !== from.id ? { type, to } : [],
    );
    // A `related_to` edge from a "Links" section is dropped if it repeats a stronger edge, unless
    // the source gave the edge by id.
    const stronger = new Set(edges.filter(({ type }) => type !== 'related_to').map(({ to }) => to));
    const isRepeat = ({ type, to }: Edge): boolean =>
      type === 'related_to' && stronger.has(to) && !references.some(({ id }) => id === to);
    const distinct = new Map(
      edges.filter((edge) => !isRepeat(edge)).map((edge) => [`${edge.type} ${edge.to}`, edge]),
    );
    return {
      edges: [...distinct.values()],
      unresolved: found.flatMap(({ reference, to }) => (to ? [] : reference)),
    };
  }

  #find(from: Target, { id, file, number, prefix }: Reference): string | undefined {
    const folder = posix.dirname(from.path ?? '');
    const linked = file === null ? null : parseLinkTarget(file);
    const keys = [
      id,
      linked && `path ${pathKey(posix.join(folder, linked))}`,
      linked && `name ${nameKey(linked)}`,
      number !== null && `serial ${prefix ?? from.prefix ?? 'ADR'} ${number}`,
      // "ARCH-002" may match a record that has a number and no prefix, but never matches CI-002.
      number !== null && (prefix ? `serial ADR ${number}` : `number ${number}`),
    ];
    return keys.map((key) => (key ? this.#findNearest(key, folder) : undefined)).find(Boolean)?.id;
  }

  /**
   * If each service numbers its own records, a number refers to the record in the nearest folder.
   */
  #findNearest(key: string, folder: string): Target | undefined {
    const all = this.#byKey.get(key) ?? [];
    if (all.length < 2) return all[0];
    const near = all.filter(({ path }) => posix.dirname(path ?? '') === folder);
    if (near.length > 0) return near.length === 1 ? near[0] : undefined;
    const parent = posix.dirname(folder);
    return parent === folder ? undefined : this.#findNearest(key, parent);
  }
}

function pathKey(path: string): string {
  const isPage = isDocumentFile(path) || path.endsWith('.html');
  return (isPage ? path.replace(/\.\w+$/, '') : path)
    .replace(/\/(?:readme|index)?$/i, '')
    .toLowerCase();
}

function nameKey(path: string): string {
  return posix.basename(pathKey(path));
}

function parseLinkTarget(target: string): string {
  return decodePercentEscapes(
    target.replace(/(?<=\.\w{2,8})#.*/, '').replace(/^[\w-]+:(?!\/\/)/, ''),
  );
}
