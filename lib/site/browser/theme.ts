const KEY = 'git-decide-theme';

/** A reader who has made no choice gets the system's. */
export function restoreTheme(): void {
  const chosen = withStorage((storage) => storage.getItem(KEY));
  if (chosen) document.documentElement.dataset.theme = chosen;
}

export function switchTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const theme = (dataset.theme ?? system) === 'dark' ? 'light' : 'dark';
  dataset.theme = theme;
  withStorage((storage) =>
    theme === system ? storage.removeItem(KEY) : storage.setItem(KEY, theme),
  );
}

/** A browser may refuse storage. The choice then lasts for one page. */
function withStorage<T>(use: (storage: Storage) => T): T | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
