// Filters the list. The form holds the state, and the page's address mirrors the form, so that a
// search can be shared.
import { isInForce } from '../../domain/decision.js';
import { pluralise } from '../../prose/text.js';
import { type Facets, matchesPath } from '../path-filter.js';
import { type SearchResult, type WordIndex, WordSearch } from '../search.js';
import { showMatches } from './matches.js';

interface Row extends Facets {
  element: HTMLElement;
}

type FilterValues = Record<(typeof FIELD_NAMES)[number], string>;

const FIELD_NAMES = ['q', 'status', 'path', 'scope', 'all'] as const;
/**
 * Laying out thousands of rows on each key press would be slow. `listing.css` has the same number.
 */
const INITIAL_ROW_COUNT = 100;

export function startFilters(form: HTMLFormElement): void {
  const rows = [...document.querySelectorAll<HTMLElement>('#rows > li')].map(
    (element): Row => ({ element, ...JSON.parse(element.dataset.facets ?? '') }),
  );
  let loading: Promise<WordSearch | null> | undefined;
  const getIndex = (): Promise<WordSearch | null> =>
    (loading ??= loadIndex(form.dataset.index ?? ''));
  const getField = (name: string) => form.elements.namedItem(name) as { value: string } | null;
  let latestUpdate = Promise.resolve();

  const update = (): void => {
    const entries = FIELD_NAMES.map((name) => [name, getField(name)?.value.trim() ?? '']);
    const choices: FilterValues = Object.fromEntries(entries);
    const thisUpdate = filterRows(rows, choices, getIndex).then(([found, result]) => {
      if (latestUpdate !== thisUpdate) return;
      showRows(found, rows.length, choices, result);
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
  getIndex: () => Promise<WordSearch | null>,
): Promise<[Row[], SearchResult | null]> {
  const result = (q && (await getIndex())?.search(q)) || null;
  const scoreRow = ({ element }: Row): number =>
    result
      ? (result.found.get(element.id)?.score ?? 0)
      : Number(!q || element.textContent?.toLowerCase().includes(q.toLowerCase()));
  const found: Row[] = [];
  for (const row of rows) {
    const passes = scoreRow(row) > 0 && (!scope || row.scopes.includes(scope));
    if (passes && (!path || (await matchesPath(row, path)))) found.push(row);
  }
  const rankRow = (row: Row): number => Number(path !== '' && isInForce(row));
  found.sort((a, b) => rankRow(b) - rankRow(a) || (result ? scoreRow(b) - scoreRow(a) : 0));
  return [found, result];
}

function showRows(
  found: Row[],
  total: number,
  { status, path, all }: FilterValues,
  result: SearchResult | null,
): void {
  const withStatus = (wanted: string): Row[] =>
    found.filter((row) => !wanted || row.status === wanted);
  for (const chip of document.querySelectorAll<HTMLInputElement>('[name=status]'))
    chip.nextElementSibling?.replaceChildren(String(withStatus(chip.value).length));
  const shown = withStatus(status).map(({ element }) => element);
  const visible = all ? shown : shown.slice(0, INITIAL_ROW_COUNT);
  const list = document.getElementById('rows');
  const more = document.getElementById('more');
  list?.replaceChildren(...visible);
  list?.classList.add('narrowed');
  more?.replaceChildren(`Show all ${shown.length}`);
  more?.toggleAttribute('hidden', all !== '' || shown.length <= INITIAL_ROW_COUNT);
  document.getElementById('none')?.toggleAttribute('hidden', shown.length > 0);
  const count = `${shown.length < total ? `${shown.length} of ` : ''}${pluralise(total, 'decision')}`;
  const missing = result?.missing.map((word) => `“${word}”`).join(' or ');
  const notes = [
    missing && `No decision has ${missing}`,
    path && 'Those with no path and no rule are left out, and may apply too',
  ];
  document.getElementById('count')?.replaceChildren([count, ...notes].filter(Boolean).join('. '));
  showMatches(visible, result);
}

/**
 * Resolves to null if the file is missing. The search then reads only the text that the list shows.
 */
function loadIndex(address: string): Promise<WordSearch | null> {
  return new Promise((resolve) => {
    const script = document.createElement('script');
    script.src = address;
    script.onload = () => {
      const { wordIndex } = globalThis as { wordIndex?: WordIndex };
      resolve(wordIndex ? new WordSearch(wordIndex) : null);
    };
    script.onerror = () => resolve(null);
    document.head.append(script);
  });
}
