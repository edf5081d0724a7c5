import { foldedWords } from '../prose/words.js';
import { phrase } from './vocabulary/phrase.js';

const WHOLE = [
  'title',
  'status',
  'date',
  'summary',
  'context',
  'rationale',
  'drivers',
  'consequences',
  'links',
  'pros',
  'cons',
  'decision',
] as const;

/** What a section is for. `rejected` lists options that lost; `constraints` holds rules. */
export type Role =
  (typeof WHOLE)[number] | 'constraints' | 'options' | 'alternatives' | 'rejected' | 'comparison';

const PATTERNS: [Role, () => RegExp][] = [
  ['constraints', phrase('^constraints$')],
  ...WHOLE.map((role): [Role, () => RegExp] => [role, phrase(`^<${role}>(?: optional)?$`)]),
  [
    'rejected',
    phrase(
      '^<rejected>$|^(?=.*(?:<rejected>|<deferred>)).*(?:<options>|<alternatives>|ideas|approaches|decisions|solutions|designs|proposals|pistes)',
    ),
  ],
  [
    'comparison',
    phrase(
      '^<comparison>$|<comparison>.*(?:<options>|<alternatives>)|(?:<options>|<alternatives>) <comparison>',
    ),
  ],
  ['alternatives', phrase('<alternatives>')],
  ['options', phrase('<options>')],
];
const ONE_OPTION = phrase('^(?:\\w+ )?<optionLabel> (?:\\d{1,2}[a-z]?|[a-z])(?: |$)');
const ONE_UNNUMBERED = phrase('^(?:<rejected> )?<optionLabel>: .');
const DECISION_ON = phrase('^<decision>(?: \\d+)? ?[:(–—-]');
// Only these roles are recognised when a remark follows. Other headings, such as "Context (React)"
// or "Status - as an enum", may be the names of options.
const OF_LISTS: Role[] = ['comparison', 'options', 'alternatives', 'rejected', 'consequences'];
const LONGEST_HEADING = 9;

/**
 * Returns the role of a heading. For some roles, ignores a trailing remark in brackets or after a
 * dash.
 */
export function roleOf(heading: string): Role | null {
  if (heading.length > 200) return null;
  const bare = heading.replace(/ (?:\(.*\)|[–—-] .*)$/, '');
  const role = roleOfWhole(heading);
  if (role !== null || bare === heading) return role;
  const short = roleOfWhole(bare);
  return short !== null && OF_LISTS.includes(short) ? short : null;
}

/** True for a heading such as "Option 2" or "Alternative: Redis". */
export function isOneOption(heading: string): boolean {
  return ONE_OPTION().test(foldedWords(heading).join(' ')) || ONE_UNNUMBERED().test(heading);
}

function roleOfWhole(heading: string): Role | null {
  const words = foldedWords(
    heading
      .replace(/^(?:[\d.]+|[IVX]+\.) /, '')
      .replace(/\(s\)/, '')
      .replace('&', ' and '),
  );
  const text = words.join(' ');
  if (isOneOption(text) || isOneOption(heading)) return null;
  const found =
    words.length > LONGEST_HEADING ? null : PATTERNS.find(([, pattern]) => pattern().test(text));
  if (found) return found[0];
  return DECISION_ON().test(heading) ? 'decision' : null;
}
