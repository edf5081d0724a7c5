import fc from 'fast-check';
import { canonicalJson } from '../../lib/domain/json.js';
import { encodeRulingFile, parseHeldEvent } from '../../lib/rulings/files/file.js';

const PIECES = [
  ...'<!-- --> <b> ``` ` `a` ~~ ** _ [a](b) ![ ]: | # - + = 1. > $ \\ &amp; {{ :x: www.a.b "'.split(
    ' ',
  ),
  ...[
    ' ',
    ' ',
    '  ',
    '\n',
    '\r\n',
    '\t',
    '\0',
    '\u202e',
    '\u200b',
    '\u00a0',
    '\ud800',
    '😀',
    '日付',
    'word',
  ],
];

export const AWKWARD = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 14, size: 'max' })
  .map((pieces) => pieces.join(''));

/** The file of an acceptance that has `words` wherever a person can write. */
export function fileSaying(words: string): string {
  const by = { name: words, email: words, via: 'cli' };
  const event = (fields: object) =>
    parseHeldEvent(
      `${canonicalJson({ v: 1, decision: 'd-000000000001', after: [], by, ...fields })}\n`,
    );
  const content = {
    ...{ title: words, chosen: words, body: words, paths: [words], constraints: [words] },
    rejected: [{ option: words, why: words }],
    rules: [{ kind: 'FORBID_LITERAL', value: `${words}x`, exclude_paths: [words] }],
  };
  const revision = event({ type: 'proposed', content, origin: { [words]: words } });
  const ruling = event({ type: 'accepted', revision: revision.id, reason: words });
  return encodeRulingFile({ rulings: [ruling], context: [revision] }).text;
}
