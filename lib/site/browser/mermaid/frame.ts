// Answers each diagram's source with its SVG, or with null. Mermaid runs in a frame of its own
// because it needs inline styles, which pages forbid, and because the frame may load no picture.
declare const mermaid: {
  initialize(config: object): void;
  render(id: string, source: string): Promise<{ svg: string }>;
};

mermaid.initialize({ startOnLoad: false, securityLevel: 'strict', suppressErrorRendering: true });

addEventListener('message', async ({ data, ports }: MessageEvent<string>) => {
  ports[0]?.postMessage(await drawSvg(data).catch(() => null));
});

/** Mermaid writes HTML that fills its container, but a picture must be XML and have a size. */
async function drawSvg(source: string): Promise<string> {
  const { svg } = await mermaid.render('diagram', source);
  const root = new DOMParser().parseFromString(svg, 'text/html').querySelector('svg');
  if (!root) throw new Error('Mermaid drew nothing.');
  root.setAttribute('width', String(root.viewBox.baseVal.width));
  root.setAttribute('height', String(root.viewBox.baseVal.height));
  return new XMLSerializer().serializeToString(root);
}
