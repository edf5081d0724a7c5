/** The links that `j` and `k` move through. */
const FOCUS_STOPS = '.rows h2 a, #more:not([hidden]), .month .cites, .families .box';

export function startKeys(): void {
  document.addEventListener('keydown', (event) => {
    const isAltGraph = event.getModifierState('AltGraph');
    if (event.isComposing || event.metaKey || (event.ctrlKey && !isAltGraph)) return;
    const action = getKeyActions(document.activeElement)[event.key];
    if (!action || (event.altKey && event.key.startsWith('Arrow'))) return;
    event.preventDefault();
    action();
  });
}

function getKeyActions(focused: Element | null): Record<string, () => void> {
  const search = document.querySelector<HTMLInputElement>('#q');
  const focusSearch = (): void => {
    search?.focus();
    search?.select();
  };
  const down = () => moveFocus(1);
  const up = () => moveFocus(-1) || focusSearch();
  if (focused === search) return { ArrowDown: down };
  if (focused?.matches('input:not([type=radio]), select')) return {};
  const open = (id: string) => () => document.querySelector<HTMLElement>(`#${id} a`)?.click();
  const arrows = focused?.matches(FOCUS_STOPS) && { ArrowDown: down, ArrowUp: up };
  return { '/': focusSearch, j: down, k: up, '[': open('previous'), ']': open('next'), ...arrows };
}

/** Returns false if there is no further link in that direction. */
function moveFocus(step: 1 | -1): boolean {
  const stops = [...document.querySelectorAll<HTMLElement>(FOCUS_STOPS)];
  const stop = stops[stops.indexOf(document.activeElement as HTMLElement) + step];
  stop?.focus({ preventScroll: true });
  (stop?.closest('li') ?? stop)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  return stop !== undefined;
}
