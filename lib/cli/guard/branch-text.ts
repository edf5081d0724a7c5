// Describes the waivers and lifted rules that allowed a change. The text report, the CI annotations
// and the Markdown summary share this wording.
import type { Lifted } from '../../app/guard/branch/lifted.js';
import type { RemovedRule } from '../../app/guard/branch/removed.js';
import type { GuardResult } from '../../app/guard/guard.js';
import type { Author, Waiver } from '../../domain/decision.js';
import { formatPlace, type Place, type Violation } from '../../enforce/report.js';
import { capitalise, excerpt, formatNameList, limitLines, toOneLine } from '../../prose/text.js';
import { groupBy } from '../../system/lists.js';

const MAX_LINES = 20;
const MAX_PLACES = 5;

export interface Exemption {
  places: Place[];
  /** A one-line description, which does not list the places. */
  text: string;
}

export function rulingAuthorName(by: Author | null): string {
  return by ? excerpt(by.name, 100) : 'its document';
}

export function placesText(places: Exemption['places']): string {
  const names = places.map(formatPlace);
  return formatNameList([...new Set(names)], MAX_PLACES);
}

/** Returns each waiver that the change relies on, with the violations that it allows. */
export function groupByWaiver({ waived }: GuardResult): [Waiver, [Violation, ...Violation[]]][] {
  const groups = groupBy(waived, ({ decision, waiver }) => `${decision} ${waiver?.id}`);
  return [...groups.values()].flatMap((all) => (all[0].waiver ? [[all[0].waiver, all]] : []));
}

export function groupByLiftedRule({ lifted = [] }: GuardResult): [Lifted, ...Lifted[]][] {
  return [...groupBy(lifted, ({ decision, rule, at }) => `${decision} ${at} ${rule}`).values()];
}

export function waiverScopeText({ paths, until, change }: Waiver): string {
  if (change) return 'this one change';
  return `${formatNameList(paths)}, ${until ? `until ${until}` : 'with no end date'}`;
}

/** Says how a rule was lifted, for example "Deprecated by Dev from this branch". */
export function liftText({ how, successor, by, at, from_branch }: Lifted): string {
  const day = at ? ` on ${excerpt(at.slice(0, 10), 10)}` : '';
  const when = from_branch ? ' from this branch' : `${day}, since this branch forked`;
  const replaced = successor ? `, in favour of ${successor}` : '';
  return `${capitalise(how)} by ${rulingAuthorName(by)}${when}${replaced}`;
}

export function listExemptions(report: GuardResult): Exemption[] {
  const decisionText = ({ label, title }: Lifted | Violation): string =>
    `${label} "${excerpt(title, 200)}"`;
  const why = (reason: string): string => (reason ? `: ${excerpt(reason, 400)}` : '.');
  return [
    ...groupByWaiver(report).map(([waiver, places]) => ({
      places,
      text: `${decisionText(places[0])} is waived by ${rulingAuthorName(waiver.by)} for ${excerpt(waiverScopeText(waiver), 200)}${why(waiver.reason)}`,
    })),
    ...groupByLiftedRule(report).map((places) => {
      const [first] = places;
      const rule = excerpt(first.rule, 200);
      const text = `${decisionText(first)} would have blocked this (${rule}). ${liftText(first)}${why(first.reason)}`;
      return { places, text };
    }),
  ];
}

/** Says how the change takes a rule out of force, for example "It is deleted from docs/adr/0002.md". */
export function removalText({ how, document }: RemovedRule): string {
  const path = toOneLine(document ?? '');
  if (how === 'edited') return `It is deleted from ${path}, or narrowed there`;
  if (how === 'deleted') return `${path} is deleted`;
  if (how === 'undone') return 'Its acceptance is taken back';
  if (how === 'unfollowed') return 'Its repository is no longer followed as binding';
  return document ? `${path} now says ${how}` : `The decision is ${how}`;
}

/** Returns one line for each rule that the change takes out of force. */
export function listRemovals({ removed_rules = [] }: GuardResult): string[] {
  return removed_rules.map((removed) => {
    const { label, title, rule } = removed;
    return `This change takes a rule of ${label} "${excerpt(title, 200)}" out of force: ${excerpt(rule, 200)}. ${removalText(removed)}.`;
  });
}

/** Returns an empty string if the change relies on no waiver, and no rule is lifted or removed. */
export function exemptionsText(report: GuardResult): string {
  const entries = listExemptions(report).map(
    ({ text, places }) => `${text}\n  ${placesText(places)}`,
  );
  return [...limitLines(listRemovals(report), MAX_LINES), ...limitLines(entries, MAX_LINES)].join(
    '\n',
  );
}
