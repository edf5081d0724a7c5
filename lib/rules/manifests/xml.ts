const TOKEN =
  /<!--[\s\S]*?(?:-->|$)|<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<(\/?)([^\s<>/!?]+)((?:\s(?:"[^"]*"|'[^']*'|[^<>"'])*?)?)(\/?)>|([^<]+)/g;

export interface XmlElement {
  name: string;
  start: number;
  /** The attributes as they are written in the tag. */
  attributes: string;
  text: string;
  parent: XmlElement | undefined;
  children: XmlElement[];
}

/**
 * Returns every element, in order. Throws if the tags do not nest. Entities are left as they are.
 */
export function parseXmlElements(xml: string): XmlElement[] {
  const elements: XmlElement[] = [];
  let open: XmlElement | undefined;
  for (const match of xml.matchAll(TOKEN)) {
    const [, closing, name, attributes = '', empty, text] = match;
    if (open && text) open.text += text.trim();
    if (!name) continue;
    if (closing) {
      if (open?.name !== name) throw new SyntaxError(`Unexpected </${name}>`);
      open = open.parent;
      continue;
    }
    const element = { name, start: match.index, attributes, text: '', parent: open, children: [] };
    elements.push(element);
    open?.children.push(element);
    if (!empty) open = element;
  }
  if (open || elements.length === 0) throw new SyntaxError('Unfinished XML');
  return elements;
}

export function getAttribute({ attributes }: XmlElement, name: string): string | undefined {
  const pairs = [...attributes.matchAll(/\s([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g)];
  const pair = pairs.find(([, key]) => key?.toLowerCase() === name.toLowerCase());
  return pair?.[2] ?? pair?.[3];
}

export function findChild({ children }: XmlElement, name: string): XmlElement | undefined {
  return children.find((child) => child.name === name);
}

/**
 * Returns a function that fills in each `${name}` or `$(name)` from this file's properties, which
 * are the children of the elements called `group`.
 */
export function createPropertyExpander(
  elements: XmlElement[],
  group: string,
): (text?: string) => string {
  const properties = elements.filter(({ parent }) => parent?.name === group);
  const values = new Map(properties.map(({ name, text }) => [name, text]));
  return (text = '') =>
    text.replace(/\$[{(]([^})]{1,200})[})]/g, (use, key: string) => values.get(key) ?? use);
}

/** Returns the values that a property or an item could take from this file, one to a line. */
export function possibleValuesText(elements: XmlElement[]): string {
  return elements.map((element) => getAttribute(element, 'Include') ?? element.text).join('\n');
}
