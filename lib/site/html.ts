import { printable } from '../prose/text.js';

/** Markup that is safe to insert as it is. Any other value in a template is escaped as text. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Fragment = Html | string | number | null | undefined | false | Fragment[];

export function html(template: TemplateStringsArray, ...pieces: Fragment[]): Html {
  return new Html(
    template.map((literal, index) => unindented(literal) + markupOfPiece(pieces[index])).join(''),
  );
}

export function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function markupOfPiece(piece: Fragment): string {
  if (piece instanceof Html) return piece.markup;
  if (Array.isArray(piece)) return piece.map(markupOfPiece).join('');
  return piece === null || piece === undefined || piece === false ? '' : escaped(String(piece));
}

function unindented(markup: string): string {
  return markup.replace(/\n\s+/g, '\n');
}
