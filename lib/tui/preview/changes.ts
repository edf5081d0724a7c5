// Shows what an amendment or an edit changes, field by field.
import { diffArrays } from 'diff';
import type { Content } from '../../domain/decision.js';
import { formatFieldLines } from '../../prose/wording.js';
import { span } from '../text/lines.js';
import { type PreviewSection, type SectionItem, section } from './section.js';

/** With more changed lines than this, finding the shortest diff would delay a key press. */
const MAX_EDITS = 300;

export function buildChangeSections(
  before: Content,
  after: Content,
  name: (id: string) => string,
): PreviewSection[] {
  const old = formatFieldLines(before, name);
  return Object.entries(formatFieldLines(after, name)).map(([label, lines]) =>
    section(label, buildDiffItems(old[label] ?? [], lines)),
  );
}

function buildDiffItems(before: string[], after: string[]): SectionItem[] {
  const changes = diffArrays(before, after, { maxEditLength: MAX_EDITS }) ?? [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ];
  return changes
    .filter(({ added, removed }) => added || removed)
    .flatMap(({ value, added }) => {
      const tone = added ? 'green' : 'red';
      return value.map((text) => ({
        head: [span(added ? '+ ' : '- ', tone)],
        text: [span(text, tone)],
      }));
    });
}
