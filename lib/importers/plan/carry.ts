// Carries a reading's changes from one version of a document to the next, as a three-way merge. If
// the reading and the document both changed something, the document wins.
import { type Content, getOptionFate, type RejectedOption } from '../../domain/decision.js';
import { canonicalJson } from '../../domain/json.js';
import type { Overlay } from '../../domain/overlay.js';

/** A value in the old version of the document, in the reading, and in the new version. */
type Versions<T> = [base: T, read: T, next: T];

export function carryOver({ under, reading }: Overlay, next: Content): Content {
  const versions = <Name extends keyof Content>(name: Name): Versions<Content[Name]> => [
    under.content[name],
    reading.content[name],
    next[name],
  ];
  const chosen = mergeValue(...versions('chosen'));
  const isNowChosen = (option: RejectedOption): boolean =>
    optionKey(option) === chosen.toLowerCase().replace(/\.$/, '') &&
    !next.rejected.includes(option);
  return {
    kind: mergeValue(...versions('kind')),
    title: mergeValue(...versions('title')),
    date: mergeValue(...versions('date')),
    chosen,
    rationale: mergeValue(...versions('rationale')),
    body: mergeValue(...versions('body')),
    rejected: mergeList(versions('rejected'), optionKey, mergeOption).filter(
      (option) => !isNowChosen(option),
    ),
    constraints: mergeList(versions('constraints')),
    consequences: mergeList(versions('consequences')),
    refs: mergeList(versions('refs')),
    scope: mergeList(versions('scope')),
    paths: mergeList(versions('paths')),
    rules: mergeList(versions('rules'), ({ kind, value }) => `${kind} ${value}`),
    edges: mergeList(versions('edges')),
  };
}

function mergeValue<T>(base: T, read: T, next: T): T {
  return canonicalJson(base) === canonicalJson(next) ? read : next;
}

/** Returns the items in the document's order, followed by those that only the reading has. */
function mergeList<T>(
  lists: Versions<T[]>,
  toKey: (item: T) => string = canonicalJson,
  merge: (...versions: Versions<T | undefined>) => T | undefined = mergeValue,
): T[] {
  const [base, read, next] = lists.map((list) => indexByKey(list, toKey)) as Versions<
    Map<string, T>
  >;
  const keys = new Set([...next.keys(), ...read.keys()]);
  return [...keys].flatMap((key) => merge(base.get(key), read.get(key), next.get(key)) ?? []);
}

/** Items that share a key, such as the same rule for two folders, are told apart by their order. */
function indexByKey<T>(list: T[], toKey: (item: T) => string): Map<string, T> {
  const counts = new Map<string, number>();
  return new Map(
    list.map((item) => {
      const key = toKey(item);
      counts.set(key, (counts.get(key) ?? 0) + 1);
      return [`${counts.get(key)} ${key}`, item];
    }),
  );
}

/**
 * The reading's fate for an option is kept if the new version only changes the reason or merely
 * lists the option.
 */
function mergeOption(
  ...[base, read, next]: Versions<RejectedOption | undefined>
): RejectedOption | undefined {
  if (!next) return mergeValue(base, read, next);
  const hasNoNewFate = next.unsure || (base && getOptionFate(base) === getOptionFate(next));
  if (!read) return base && hasNoNewFate ? undefined : next;
  const why = next.why === '' ? read.why : mergeValue(base?.why, read.why, next.why);
  return { ...(hasNoNewFate ? read : next), why: why ?? '' };
}

function optionKey({ option }: RejectedOption): string {
  return option.toLowerCase();
}
