/**
 * Returns an SVG that shows the given one as an embedded picture, or null if the bytes are not SVG.
 * A browser lets an embedded picture run and fetch nothing, even when the outer file is opened by
 * itself.
 */
export function wrapSvg(bytes: Buffer): Buffer | null {
  const root = /<svg\s[^<>]*>/.exec(bytes.toString())?.[0];
  if (!root) return null;
  const readAttribute = (name: string): string | undefined =>
    new RegExp(`\\s${name}\\s*=\\s*["']([\\w\\s.,+-]+)["']`).exec(root)?.[1]?.trim();
  const box = readAttribute('viewBox')
    ?.split(/[\s,]+/)
    .slice(2);
  const stated = [readAttribute('width'), readAttribute('height')];
  const [width = '100%', height = '100%'] = stated.every(Boolean) ? stated : (box ?? stated);
  const size = `width="${width}" height="${height}"${box ? ` viewBox="0 0 ${box.join(' ')}"` : ''}`;
  const image = `<image width="100%" height="100%" href="data:image/svg+xml;base64,${bytes.toString('base64')}"/>`;
  return Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" ${size}>${image}</svg>`);
}
