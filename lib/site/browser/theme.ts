const STORAGE_KEY = 'git-decide-theme';

/** Applies the saved theme. A reader who has not chosen a theme gets the system's. */
export function restoreTheme(): void {
  const chosen = withStorage((storage) => storage.getItem(STORAGE_KEY));
  if (chosen) document.documentElement.dataset.theme = chosen;
}

export function switchTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const theme = (dataset.theme ?? system) === 'dark' ? 'light' : 'dark';
  dataset.theme = theme;
  withStorage((storage) =>
    theme === system ? storage.removeItem(STORAGE_KEY) : storage.setItem(STORAGE_KEY, theme),
  );
}

/** A browser may refuse access to storage. The chosen theme then lasts for only one page. */
function withStorage<T>(use: (storage: Storage) => T): T | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
