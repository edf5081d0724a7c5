// Filters the list. The form holds the state, and the page's address mirrors the form, so that a
// search can be shared.
import { isInForce } from '../../domain/decision.js';
import { pluralise } from '../../prose/text.js';
import { extractStems, splitWords } from '../../prose/words.js';
import { type Facets, matchesPath, scoreQuery, scoreTermMatch, type WordIndex } from '../search.js';

interface Row extends Facets {
  element: HTMLElement;
}

type FilterValues = Record<(typeof FIELD_NAMES)[number], string>;

const FIELD_NAMES = ['q', 'status', 'path', 'scope', 'all'] as const;
/**
 * Laying out thousands of rows on each key press would be slow. `listing.css` has the same number.
 */
const INITIAL_ROW_COUNT = 100;
const MAX_HIGHLIGHTED_ROWS = 40;

export function startFilters(form: HTMLFormElement, indexAddress: URL): void {
  const rows = [...document.querySelectorAll<HTMLElement>('#rows > li')].map(
    (element): Row => ({ element, ...JSON.parse(element.dataset.facets ?? '') }),
  );
  let loading: Promise<WordIndex | null> | undefined;
  const getIndex = (): Promise<WordIndex | null> => (loading ??= loadIndex(indexAddress));
  const getField = (name: string) => form.elements.namedItem(name) as { value: string } | null;
  let latestUpdate = Promise.resolve();

  const update = (): void => {
    const entries = FIELD_NAMES.map((name) => [name, getField(name)?.value.trim() ?? '']);
    const choices: FilterValues = Object.fromEntries(entries);
    const thisUpdate = filterRows(rows, choices, getIndex).then((found) => {
      if (latestUpdate !== thisUpdate) return;
      showRows(found, rows.length, choices);
      const query = new URLSearchParams(entries.filter(([, value]) => value)).toString();
      history.replaceState(null, '', (query ? `?${query}` : location.pathname) + location.hash);
    });
    latestUpdate = thisUpdate;
  };

  const setAll = (value: string): void => {
    Object.assign(getField('all') ?? {}, { value });
    update();
  };

  form.addEventListener('input', () => setAll(''));
  document.getElementById('more')?.addEventListener('click', async () => {
    setAll('yes');
    await latestUpdate;
    document.querySelectorAll<HTMLElement>('#rows h2 a')[INITIAL_ROW_COUNT]?.focus();
  });
  form.addEventListener('focusin', getIndex);
  // The browser clears the fields only after this event.
  form.addEventListener('reset', () => setTimeout(setAll, 0, ''));
  form.addEventListener('keydown', async ({ key, target, isComposing }) => {
    if (key !== 'Enter' || isComposing || target !== getField('q')) return;
    await latestUpdate;
    document.querySelector<HTMLElement>('#rows h2 a')?.focus();
  });
  form.addEventListener('submit', (event) => event.preventDefault());
  const given = new URLSearchParams(location.search);
  for (const name of FIELD_NAMES)
    Object.assign(getField(name) ?? {}, { value: given.get(name) ?? '' });
  update();
}

/**
 * Returns the rows that pass every filter except the status, best match first. For a path, those
 * in force lead. The status is left out because its chips show counts of these rows.
 */
async function filterRows(
  rows: Row[],
  { q, path, scope }: FilterValues,
  getIndex: () => Promise<WordIndex | null>,
): Promise<Row[]> {
  const words = q ? await getIndex() : null;
  const scores = words && scoreQuery(words, q);
  const scoreRow = ({ element }: Row): number =>
    scores
      ? (scores.get(element.id) ?? 0)
      : Number(!q || element.textContent?.toLowerCase().includes(q.toLowerCase()));
  const found: Row[] = [];
  for (const row of rows) {
    const passes = scoreRow(row) > 0 && (!scope || row.scopes.includes(scope));
    if (passes && (!path || (await matchesPath(row, path)))) found.push(row);
  }
  const rankRow = (row: Row): number => Number(path !== '' && isInForce(row));
  return found.sort((a, b) => rankRow(b) - rankRow(a) || (scores ? scoreRow(b) - scoreRow(a) : 0));
}

function showRows(found: Row[], total: number, { q, status, path, all }: FilterValues): void {
  const withStatus = (wanted: string): Row[] =>
    found.filter((row) => !wanted || row.status === wanted);
  for (const chip of document.querySelectorAll<HTMLInputElement>('[name=status]'))
    chip.nextElementSibling?.replaceChildren(String(withStatus(chip.value).length));
  const shown = withStatus(status).map(({ element }) => element);
  const list = document.getElementById('rows');
  const more = document.getElementById('more');
  list?.replaceChildren(...(all ? shown : shown.slice(0, INITIAL_ROW_COUNT)));
  list?.classList.add('narrowed');
  more?.replaceChildren(`Show all ${shown.length}`);
  more?.toggleAttribute('hidden', all !== '' || shown.length <= INITIAL_ROW_COUNT);
  document.getElementById('none')?.toggleAttribute('hidden', shown.length > 0);
  const count = `${shown.length < total ? `${shown.length} of ` : ''}${pluralise(total, 'decision')}`;
  const note = path ? '. Those with no path and no rule are left out, and may apply too.' : '';
  document.getElementById('count')?.replaceChildren(count + note);
  highlightMatches(shown, q);
}

/**
 * Resolves to null if the file is missing. The search then reads only the text that the list shows.
 */
function loadIndex(address: URL): Promise<WordIndex | null> {
  return new Promise((resolve) => {
    const script = document.createElement('script');
    script.src = address.href;
    script.onload = () => resolve((globalThis as { wordIndex?: WordIndex }).wordIndex ?? null);
    script.onerror = () => resolve(null);
    document.head.append(script);
  });
}

/**
 * Highlights the query's words in the first rows, if the browser can do so without changing the
 * DOM.
 */
function highlightMatches(rows: HTMLElement[], query: string): void {
  if (!('highlights' in CSS)) return;
  const typed = extractStems(query);
  const isWanted = (text: string): boolean =>
    splitWords(text).some(({ terms }) =>
      terms.some((term) => typed.some((stem) => scoreTermMatch(term, stem) > 0)),
    );
  const marks = new Highlight();
  for (const row of typed.length > 0 ? rows.slice(0, MAX_HIGHLIGHTED_ROWS) : []) {
    const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      for (const { 0: word, index } of node.textContent?.matchAll(/[\p{L}\p{N}]+/gu) ?? []) {
        if (!isWanted(word)) continue;
        const startOffset = index;
        const endOffset = index + word.length;
        marks.add(
          new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset }),
        );
      }
    }
  }
  CSS.highlights.set('found', marks);
}
