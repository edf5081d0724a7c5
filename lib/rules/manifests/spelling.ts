// Matches the lines in which a manifest describes itself, which name no dependency.
const ABOUT = /^[ \t"]*(?:\w+\.)?(?:description|summary|synopsis|keywords|topics)\b.*/gim;

/**
 * Returns true if `text` contains the whole of `name`, as any ecosystem might spell it. A version
 * may follow the name, but `flask-login` does not contain `flask`. A final `*` matches any ending.
 */
export function containsPackageName(text: string, name: string): boolean {
  const stem = name.replace(/\*+$/, '');
  const spelt = stem.replace(/[-_.]+|\W/g, (mark) => (/[-_.]/.test(mark) ? '[-_.]+' : `\\${mark}`));
  const end = stem === name ? '(?![a-z\\d]|[-_][a-z])' : '\\S';
  return new RegExp(`(?<![\\w-])${spelt}${end}`, 'i').test(text.replace(ABOUT, ''));
}
