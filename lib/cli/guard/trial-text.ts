import type { TriedRule } from '../../app/guard/trial.js';
import { formatPlace } from '../../enforce/report.js';
import { excerpt, pluralise, toOneLine } from '../../prose/text.js';
import { formatRuleLine } from '../../prose/wording.js';
import type { Style } from '../../system/colour.js';
import { backtestText, formatSection } from './audit-text.js';

export function trialText(tried: TriedRule, style: Style): string {
  const { rule, standing, unchecked, files_covered, caveats } = tried;
  const cells = (violation: TriedRule['standing'][number]): string[] => [
    formatPlace(violation),
    excerpt(violation.text, 100),
  ];
  const clean = `Not found broken today, with ${pluralise(files_covered, 'file')} in its paths.`;
  return [
    style.bold(formatRuleLine(rule)),
    formatSection('Broken today', standing, cells, style) || (caveats.length === 0 ? clean : ''),
    formatSection(
      'Not checked',
      unchecked,
      ({ path, why }) => [toOneLine(path), toOneLine(why)],
      style,
    ),
    backtestText(tried, style),
    [...caveats, style.dim('Nothing was recorded.')].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
