import type { Consequences } from '../app/record/consequences.js';
import { type Decision, formatLabel, isInForce } from '../domain/decision.js';
import { excerpt, formatNameList, limitLines, pluralise, toOneLine } from '../prose/text.js';
import { formatRuleLine } from '../prose/wording.js';
import type { Style } from '../system/colour.js';
import { formatHeadline } from './decision-text.js';

const MAX_PLACES = 3;
const MAX_LINES = 10;

export function consequencesText(consequences: Consequences, style: Style): string {
  const { checked, agentOnly, today, ended } = consequences;
  const endings = ended.map(({ decision, rules }) => {
    const what = isInForce(decision) ? 'is amended' : 'is no longer in force';
    const lines = limitLines(
      rules.map((rule) => excerpt(formatRuleLine(rule), 200)),
      MAX_LINES,
    );
    const which = rules.length === 1 ? ' This rule ends:' : ' These rules end:';
    return [
      `${formatHeadline(decision, style)} ${what}.${rules.length > 0 ? which : ''}`,
      ...lines,
    ].join('\n  ');
  });
  return [
    ...limitLines(endings, MAX_LINES),
    ...(today ? formatHitLines(checked, today) : []),
    ...(agentOnly.length > 0 ? [formatAgentOnlyLine(agentOnly)] : []),
    style.dim('`git decide undo` takes this back.'),
  ].join('\n');
}

function formatAgentOnlyLine(decisions: Decision[]): string {
  const labels = formatNameList(decisions.map(formatLabel), MAX_PLACES);
  return `A rule of ${labels} stops only an agent that is connected, and never a commit. \`git decide connect HOST\` connects one.`;
}

function formatHitLines(checked: Decision[], today: NonNullable<Consequences['today']>): string[] {
  const { violations, unchecked, files_checked, isPartial } = today;
  const hits = checked.flatMap((decision) => {
    const own = violations.filter((violation) => violation.decision === decision.id);
    const places = [...new Set(own.map(({ path, line }) => `${toOneLine(path)}:${line}`))];
    const count = `${isPartial ? 'at least ' : ''}${pluralise(places.length, 'place')}`;
    return places.length === 0
      ? []
      : `${formatLabel(decision)} is already broken in ${count}: ${formatNameList(places, MAX_PLACES)}`;
  });
  const audit = `\`git decide audit${checked.length === 1 && checked[0] ? ` ${formatLabel(checked[0])}` : ''}\``;
  const files = pluralise(files_checked, 'file');
  const skipped = new Set(unchecked.map(({ path }) => path)).size;
  return [
    ...limitLines(hits, MAX_LINES),
    hits.length > 0
      ? `Only new violations stop a commit. ${audit} lists the old ones.`
      : `No violation found today, in ${files} that the rules cover.`,
    ...(isPartial ? [`Time ran out after ${files}. ${audit} checks them all.`] : []),
    ...(skipped > 0
      ? [`${pluralise(skipped, 'file')} could not be checked. ${audit} says why.`]
      : []),
  ];
}
