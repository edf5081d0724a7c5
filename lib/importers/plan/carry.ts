// Carries a reading's changes from one version of a document to the next, as a three-way merge. If
// the reading and the document both changed something, the document wins.
import { type Content, fateOf, type RejectedOption } from '../../domain/decision.js';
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
  const chosen = changed(...versions('chosen'));
  const isNowChosen = (option: RejectedOption): boolean =>
    nameOf(option) === chosen.toLowerCase().replace(/\.$/, '') && !next.rejected.includes(option);
  return {
    kind: changed(...versions('kind')),
    title: changed(...versions('title')),
    date: changed(...versions('date')),
    chosen,
    rationale: changed(...versions('rationale')),
    body: changed(...versions('body')),
    rejected: changedList(versions('rejected'), nameOf, changedOption).filter(
      (option) => !isNowChosen(option),
    ),
    constraints: changedList(versions('constraints')),
    consequences: changedList(versions('consequences')),
    refs: changedList(versions('refs')),
    scope: changedList(versions('scope')),
    paths: changedList(versions('paths')),
    rules: changedList(versions('rules'), ({ kind, value }) => `${kind} ${value}`),
    edges: changedList(versions('edges')),
  };
}

function changed<T>(base: T, read: T, next: T): T {
  return canonicalJson(base) === canonicalJson(next) ? read : next;
}

/** Returns the items in the document's order, followed by those that only the reading has. */
function changedList<T>(
  lists: Versions<T[]>,
  toKey: (item: T) => string = canonicalJson,
  merge: (...versions: Versions<T | undefined>) => T | undefined = changed,
): T[] {
  const [base, read, next] = lists.map((list) => keyed(list, toKey)) as Versions<Map<string, T>>;
  const keys = new Set([...next.keys(), ...read.keys()]);
  return [...keys].flatMap((key) => merge(base.get(key), read.get(key), next.get(key)) ?? []);
}

/** Items that share a key, such as the same rule for two folders, are told apart by their order. */
function keyed<T>(list: T[], toKey: (item: T) => string): Map<string, T> {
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
function changedOption(
  ...[base, read, next]: Versions<RejectedOption | undefined>
): RejectedOption | undefined {
  if (!next) return changed(base, read, next);
  const hasNoNewFate = next.unsure || (base && fateOf(base) === fateOf(next));
  if (!read) return base && hasNoNewFate ? undefined : next;
  const why = next.why === '' ? read.why : changed(base?.why, read.why, next.why);
  return { ...(hasNoNewFate ? read : next), why: why ?? '' };
}

function nameOf({ option }: RejectedOption): string {
  return option.toLowerCase();
}
