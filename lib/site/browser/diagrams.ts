/** A wide diagram shrinks to this share of its size at most, and then scrolls. */
const MIN_SCALE = 0.6;

/** Draws each Mermaid block as a picture. A block that cannot be drawn stays as its source. */
export function drawDiagrams(renderer: string | undefined): void {
  const blocks = document.querySelectorAll('pre:has(> .language-mermaid)');
  if (!renderer) return;
  const frame = Object.assign(document.createElement('iframe'), { id: 'mermaid', src: renderer });
  frame.addEventListener('load', () => {
    for (const block of blocks) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => (data ? showDiagram(block, data) : markUndrawn(block));
      // A page that is opened from a file has no origin to name.
      frame.contentWindow?.postMessage(block.textContent, '*', [port2]);
    }
  });
  document.body.append(frame);
}

async function showDiagram(block: Element, svg: string): Promise<void> {
  const picture = Object.assign(new Image(), { alt: 'A diagram, whose source follows' });
  picture.src = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
  await picture.decode();
  picture.style.minWidth = `${picture.naturalWidth * MIN_SCALE}px`;
  const figure = Object.assign(document.createElement('figure'), { className: 'diagram' });
  figure.innerHTML = `<div class="scrolls" tabindex="0"></div><details><summary>Source</summary></details>`;
  block.replaceWith(figure);
  figure.firstElementChild?.append(picture);
  figure.lastElementChild?.append(block);
}

function markUndrawn(block: Element): void {
  block.insertAdjacentHTML('beforebegin', '<p class="absent">This diagram could not be drawn.</p>');
}
