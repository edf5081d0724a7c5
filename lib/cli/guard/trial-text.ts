import type { TriedRule } from '../../app/guard/trial.js';
import { excerpt, oneLine, plural } from '../../prose/text.js';
import { ruleLine } from '../../prose/wording.js';
import type { Style } from '../../system/colour.js';
import { backtestText, citedPlace, listing } from './audit-text.js';

export function trialText(tried: TriedRule, style: Style): string {
  const { rule, standing, unchecked, files_covered, caveats } = tried;
  const cells = (violation: TriedRule['standing'][number]): string[] => [
    oneLine(citedPlace(violation)),
    excerpt(violation.text, 100),
  ];
  const clean = `Not found broken today, with ${plural(files_covered, 'file')} in its paths.`;
  return [
    style.bold(ruleLine(rule)),
    listing('Broken today', standing, cells, style) || (caveats.length === 0 ? clean : ''),
    listing('Not checked', unchecked, ({ path, why }) => [oneLine(path), oneLine(why)], style),
    backtestText(tried, style),
    [...caveats, style.dim('Nothing was recorded.')].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
