// Narrows the list. The form is the state, and the address mirrors it, so that a search can be shared.
import { plural } from '../../prose/text.js';
import { type Facets, reachesPath, scoresFor, type WordIndex } from '../finding.js';
import { highlight } from './highlight.js';

interface Row extends Facets {
  element: HTMLElement;
}

type Choices = Record<(typeof NAMES)[number], string>;

const NAMES = ['q', 'status', 'path', 'scope', 'all'] as const;
/** Laying out thousands of rows at each key would be slow. `listing.css` has the same number. */
const FIRST_ROWS = 100;

export function startFilters(form: HTMLFormElement, indexAddress: URL): void {
  const rows = [...document.querySelectorAll<HTMLElement>('#rows > li')].map(
    (element): Row => ({ element, ...JSON.parse(element.dataset.facets ?? '') }),
  );
  let loading: Promise<WordIndex | null> | undefined;
  const index = (): Promise<WordIndex | null> => (loading ??= loadIndex(indexAddress));
  const field = (name: string) => form.elements.namedItem(name) as { value: string } | null;
  let latest = Promise.resolve();

  const update = (): void => {
    const entries = NAMES.map((name) => [name, field(name)?.value.trim() ?? '']);
    const choices: Choices = Object.fromEntries(entries);
    const mine = narrowed(rows, choices, index).then((found) => {
      if (latest !== mine) return;
      show(found, rows.length, choices);
      const query = new URLSearchParams(entries.filter(([, value]) => value)).toString();
      history.replaceState(null, '', (query ? `?${query}` : location.pathname) + location.hash);
    });
    latest = mine;
  };

  const setAll = (value: string): void => {
    Object.assign(field('all') ?? {}, { value });
    update();
  };

  form.addEventListener('input', () => setAll(''));
  document.getElementById('more')?.addEventListener('click', async () => {
    setAll('yes');
    await latest;
    document.querySelectorAll<HTMLElement>('#rows h2 a')[FIRST_ROWS]?.focus();
  });
  form.addEventListener('focusin', index);
  // The fields are cleared only after this event.
  form.addEventListener('reset', () => setTimeout(setAll, 0, ''));
  form.addEventListener('keydown', async ({ key, target, isComposing }) => {
    if (key !== 'Enter' || isComposing || target !== field('q')) return;
    await latest;
    document.querySelector<HTMLElement>('#rows h2 a')?.focus();
  });
  form.addEventListener('submit', (event) => event.preventDefault());
  const given = new URLSearchParams(location.search);
  for (const name of NAMES) Object.assign(field(name) ?? {}, { value: given.get(name) ?? '' });
  update();
}

/** The rows that pass everything but the status, whose chips count them. The best match is first. */
async function narrowed(
  rows: Row[],
  { q, path, scope }: Choices,
  index: () => Promise<WordIndex | null>,
): Promise<Row[]> {
  const words = q ? await index() : null;
  const scores = words && scoresFor(words, q);
  const scoreOf = ({ element }: Row): number =>
    scores
      ? (scores.get(element.id) ?? 0)
      : Number(!q || element.textContent?.toLowerCase().includes(q.toLowerCase()));
  const found: Row[] = [];
  for (const row of rows) {
    const passes = scoreOf(row) > 0 && (!scope || row.scopes.includes(scope));
    if (passes && (!path || (await reachesPath(row.reaches, path)))) found.push(row);
  }
  return scores ? found.sort((a, b) => scoreOf(b) - scoreOf(a)) : found;
}

function show(found: Row[], total: number, { q, status, path, all }: Choices): void {
  const withStatus = (wanted: string): Row[] =>
    found.filter((row) => !wanted || row.status === wanted);
  for (const chip of document.querySelectorAll<HTMLInputElement>('[name=status]'))
    chip.nextElementSibling?.replaceChildren(String(withStatus(chip.value).length));
  const shown = withStatus(status).map(({ element }) => element);
  const [list, more] = [document.getElementById('rows'), document.getElementById('more')];
  list?.replaceChildren(...(all ? shown : shown.slice(0, FIRST_ROWS)));
  list?.classList.add('narrowed');
  more?.replaceChildren(`Show all ${shown.length}`);
  more?.toggleAttribute('hidden', all !== '' || shown.length <= FIRST_ROWS);
  document.getElementById('none')?.toggleAttribute('hidden', shown.length > 0);
  const count = `${shown.length < total ? `${shown.length} of ` : ''}${plural(total, 'decision')}`;
  const note = path ? '. Those that name no path are left out, and may apply everywhere.' : '';
  document.getElementById('count')?.replaceChildren(count + note);
  highlight(shown, q);
}

/** Null if the file is missing. The search then reads only what the list shows. */
function loadIndex(address: URL): Promise<WordIndex | null> {
  return new Promise((resolve) => {
    const script = document.createElement('script');
    script.src = address.href;
    script.onload = () => resolve((globalThis as { wordIndex?: WordIndex }).wordIndex ?? null);
    script.onerror = () => resolve(null);
    document.head.append(script);
  });
}
