// Describes the waivers and lifted rules that allowed a change. The text report, the CI annotations
// and the Markdown summary share this wording.
import type { Lifted } from '../../app/guard/branch/lifted.js';
import type { Guarded } from '../../app/guard/guard.js';
import type { Author, Waiver } from '../../domain/decision.js';
import type { Violation } from '../../enforce/report.js';
import { capitalised, excerpt, firstFew, listed, oneLine } from '../../prose/text.js';
import { groupBy } from '../../system/lists.js';

const MOST_LINES = 20;
const MOST_PLACES = 5;

export interface Leeway {
  places: { path: string; line: number }[];
  /** A one-line description, which does not list the places. */
  text: string;
}

export function rulerName(by: Author | null): string {
  return by ? excerpt(by.name, 100) : 'its document';
}

export function placesText(places: Leeway['places']): string {
  const names = places.map(({ path, line }) => `${oneLine(path)}:${line}`);
  return listed([...new Set(names)], MOST_PLACES);
}

/** Returns each waiver that the change relies on, with the violations that it allows. */
export function byWaiver({ waived }: Guarded): [Waiver, [Violation, ...Violation[]]][] {
  const groups = groupBy(waived, ({ decision, waiver }) => `${decision} ${waiver?.id}`);
  return [...groups.values()].flatMap((all) => (all[0].waiver ? [[all[0].waiver, all]] : []));
}

export function byLiftedRule({ lifted = [] }: Guarded): [Lifted, ...Lifted[]][] {
  return [...groupBy(lifted, ({ decision, rule, at }) => `${decision} ${at} ${rule}`).values()];
}

export function coverText({ paths, until }: Waiver): string {
  return `${listed(paths)}, ${until ? `until ${until}` : 'with no end date'}`;
}

/** Says how a rule was lifted, for example "Deprecated by Dev from this branch". */
export function liftText({ how, successor, by, at, from_branch }: Lifted): string {
  const day = at ? ` on ${excerpt(at.slice(0, 10), 10)}` : '';
  const when = from_branch ? ' from this branch' : `${day}, since this branch forked`;
  const replaced = successor ? `, in favour of ${successor}` : '';
  return `${capitalised(how)} by ${rulerName(by)}${when}${replaced}`;
}

export function leewayOf(report: Guarded): Leeway[] {
  const decisionText = ({ label, title }: Lifted | Violation): string =>
    `${label} "${excerpt(title, 200)}"`;
  const why = (reason: string): string => (reason ? `: ${excerpt(reason, 400)}` : '.');
  return [
    ...byWaiver(report).map(([waiver, places]) => ({
      places,
      text: `${decisionText(places[0])} is waived by ${rulerName(waiver.by)} for ${excerpt(coverText(waiver), 200)}${why(waiver.reason)}`,
    })),
    ...byLiftedRule(report).map((places) => {
      const [first] = places;
      const rule = excerpt(first.rule, 200);
      const text = `${decisionText(first)} would have blocked this (${rule}). ${liftText(first)}${why(first.reason)}`;
      return { places, text };
    }),
  ];
}

/** Returns an empty string if the change relies on no waiver and no lifted rule. */
export function leewayText(report: Guarded): string {
  const entries = leewayOf(report).map(({ text, places }) => `${text}\n  ${placesText(places)}`);
  return firstFew(entries, MOST_LINES).join('\n');
}
