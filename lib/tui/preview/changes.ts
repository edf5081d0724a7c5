// Shows what an amendment or an edit changes, field by field.
import { diffArrays } from 'diff';
import type { Content } from '../../domain/decision.js';
import { fieldLines } from '../../prose/wording.js';
import { span } from '../text/lines.js';
import { type Item, type PreviewSection, section } from './section.js';

/** With more changed lines than this, finding the shortest diff would delay a key press. */
const MOST_EDITS = 300;

export function changeSections(
  before: Content,
  after: Content,
  name: (id: string) => string,
): PreviewSection[] {
  const old = fieldLines(before, name);
  return Object.entries(fieldLines(after, name)).map(([label, lines]) =>
    section(label, diffItems(old[label] ?? [], lines)),
  );
}

function diffItems(before: string[], after: string[]): Item[] {
  const changes = diffArrays(before, after, { maxEditLength: MOST_EDITS }) ?? [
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
