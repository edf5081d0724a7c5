// The C1 control characters are escaped here, because JSON.stringify leaves them as they are and a
// terminal acts on some of them.
export function jsonText(data: unknown): string {
  const escapeControl = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
  return JSON.stringify(data ?? null, null, 2).replace(/[\u007f-\u009f]/g, escapeControl);
}
