import { toPrintable } from '../prose/text.js';

/** Markup that is safe to insert as it is. Any other value in a template is escaped as text. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Fragment = Html | string | number | null | undefined | false | Fragment[];

export function html(template: TemplateStringsArray, ...pieces: Fragment[]): Html {
  return new Html(
    template
      .map((literal, index) => removeIndentation(literal) + renderFragment(pieces[index]))
      .join(''),
  );
}

export function escapeHtml(text: string): string {
  return toPrintable(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function renderFragment(piece: Fragment): string {
  if (piece instanceof Html) return piece.markup;
  if (Array.isArray(piece)) return piece.map(renderFragment).join('');
  return piece === null || piece === undefined || piece === false ? '' : escapeHtml(String(piece));
}

function removeIndentation(markup: string): string {
  return markup.replace(/\n\s+/g, '\n');
}
