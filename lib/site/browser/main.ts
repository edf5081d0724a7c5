// The script of an exported site. Every page can be read without it.
import { drawDiagrams } from './diagrams.js';
import { startFilters } from './filters.js';
import { startKeys } from './keys.js';
import { restoreTheme, switchTheme } from './theme.js';

// These two statements run before the first paint, so that nothing flashes or jumps.
document.documentElement.classList.add('with-script');
restoreTheme();

const assets = (document.currentScript as HTMLScriptElement).src;

document.addEventListener('DOMContentLoaded', () => {
  document.getElementById('theme')?.addEventListener('click', switchTheme);
  const form = document.querySelector<HTMLFormElement>('#filters');
  if (form) startFilters(form, new URL('words.js', assets));
  startKeys();
  drawDiagrams(new URL('../mermaid/frame.html', assets));
  expireWaivers();
  // A drawing that is wider than the screen starts scrolled to its middle, where the newest
  // decision is.
  for (const drawing of document.querySelectorAll('.drawing'))
    drawing.scrollLeft = (drawing.scrollWidth - drawing.clientWidth) / 2;
});

function expireWaivers(): void {
  for (const badge of document.querySelectorAll<HTMLElement>('[data-until]')) {
    if (new Date() <= new Date(`${badge.dataset.until}T23:59:59`)) continue;
    badge.textContent = 'Expired';
    badge.classList.replace('waived', 'plain');
  }
}
