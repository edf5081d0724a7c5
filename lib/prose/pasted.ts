// Cleans a word or a path that was copied from a page, a chat or a document.

const QUOTED = /^["'`“”„«‘’‚‹]\s?(.*?)\s?["'`“”»‘’›]$/s;

/**
 * Removes the invisible characters, and replaces the no-break spaces, that text pasted from a web
 * page contains.
 */
export function stripInvisibles(text: string): string {
  return text
    .replace(/[\u200b\u2060\ufeff\u00ad\u200e\u200f]/g, '')
    .replace(/[\u00a0\u202f]/g, ' ');
}

/** Returns the text without its invisible characters, and without the spaces and quotes around it. */
export function unwrapPasted(text: string): string {
  return stripInvisibles(text).trim().replace(QUOTED, '$1');
}
