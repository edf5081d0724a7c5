import { toNormalizedWords } from '../prose/words.js';
import { createMemoizer } from '../system/memoize.js';
import { definePhrase } from './vocabulary/phrase.js';

const WHOLE_HEADING_ROLES = [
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
  | (typeof WHOLE_HEADING_ROLES)[number]
  | 'constraints'
  | 'options'
  | 'alternatives'
  | 'rejected'
  | 'comparison';

const PATTERNS: [Role, () => RegExp][] = [
  ['constraints', definePhrase('^constraints$')],
  ...WHOLE_HEADING_ROLES.map((role): [Role, () => RegExp] => [
    role,
    definePhrase(`^<${role}>(?: optional)?$`),
  ]),
  [
    'rejected',
    definePhrase(
      '^<rejected>$|^(?=.*(?:<rejected>|<deferred>)).*(?:<options>|<alternatives>|ideas|approaches|decisions|solutions|designs|proposals|pistes)',
    ),
  ],
  [
    'comparison',
    definePhrase(
      '^<comparison>$|<comparison>.*(?:<options>|<alternatives>)|(?:<options>|<alternatives>) <comparison>',
    ),
  ],
  ['alternatives', definePhrase('<alternatives>')],
  ['options', definePhrase('<options>')],
];
const ONE_OPTION = definePhrase('^(?:\\w+ )?<optionLabel> (?:\\d{1,2}[a-z]?|[a-z])(?: |$)');
const ONE_UNNUMBERED = definePhrase('^(?:<rejected> )?<optionLabel>: .');
const DECISION_ON = definePhrase('^<decision>(?: \\d+)? ?[:(–—-]');
// Only these roles are recognised when a remark follows. Other headings, such as "Context (React)"
// or "Status - as an enum", may be the names of options.
const ROLES_ALLOWING_REMARK: Role[] = [
  'comparison',
  'options',
  'alternatives',
  'rejected',
  'consequences',
];
const MAX_HEADING_WORDS = 9;

// The documents of one folder come from one template, so they share most of their headings.
const memoizeRole = createMemoizer<Role | null>(1000);

/**
 * Returns the role of a heading. For some roles, ignores a trailing remark in brackets or after a
 * dash.
 */
export function classifyHeading(heading: string): Role | null {
  return heading.length > 200 ? null : memoizeRole(heading, classifyWithRemark);
}

function classifyWithRemark(heading: string): Role | null {
  const bare = heading.replace(/ (?:\(.*\)|[–—-] .*)$/, '');
  const role = classifyWholeHeading(heading);
  if (role !== null || bare === heading) return role;
  const short = classifyWholeHeading(bare);
  return short !== null && ROLES_ALLOWING_REMARK.includes(short) ? short : null;
}

/** True for a heading such as "Option 2" or "Alternative: Redis". */
export function isOptionLabel(heading: string): boolean {
  return ONE_OPTION().test(toNormalizedWords(heading).join(' ')) || ONE_UNNUMBERED().test(heading);
}

function classifyWholeHeading(heading: string): Role | null {
  const words = toNormalizedWords(
    heading
      .replace(/^(?:[\d.]+|[IVX]+\.) /, '')
      .replace(/\(s\)/, '')
      .replace('&', ' and '),
  );
  const text = words.join(' ');
  if (isOptionLabel(text) || isOptionLabel(heading)) return null;
  const found =
    words.length > MAX_HEADING_WORDS ? null : PATTERNS.find(([, pattern]) => pattern().test(text));
  if (found) return found[0];
  return DECISION_ON().test(heading) ? 'decision' : null;
}
