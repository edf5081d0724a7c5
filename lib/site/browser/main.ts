// The script of an exported site. Every page can be read without it.
import { drawDiagrams } from './diagrams.js';
import { startFilters } from './filters.js';
import { startKeys } from './keys.js';
import { restoreTheme, switchTheme } from './theme.js';

// These two statements run before the first paint, so that nothing flashes or jumps.
document.documentElement.classList.add('with-script');
restoreTheme();

document.addEventListener('DOMContentLoaded', () => {
  document.getElementById('theme')?.addEventListener('click', switchTheme);
  const form = document.querySelector<HTMLFormElement>('#filters');
  if (form) startFilters(form);
  startKeys();
  drawDiagrams(document.body.dataset.diagrams);
  expireWaivers();
  for (const drawing of document.querySelectorAll('.drawing')) centreDrawing(drawing);
});

/** Scrolls a wide drawing to the page's own box, or else to its middle, where the newest box is. */
function centreDrawing(drawing: Element): void {
  const target = drawing.querySelector('[aria-current]') ?? drawing.querySelector('svg') ?? drawing;
  const getMiddle = (element: Element): number => {
    const { left, width } = element.getBoundingClientRect();
    return left + width / 2;
  };
  drawing.scrollLeft += getMiddle(target) - getMiddle(drawing);
}

function expireWaivers(): void {
  for (const badge of document.querySelectorAll<HTMLElement>('[data-until]')) {
    if (new Date() <= new Date(`${badge.dataset.until}T23:59:59`)) continue;
    badge.textContent = 'Expired';
    badge.classList.replace('waived', 'plain');
  }
}
