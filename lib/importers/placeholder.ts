const BRACKETED = /^[{[<]([^{}[\]<>]*)[}\]>]$/;
const GUIDANCE = /\b(?:title|name|option|describe|insert|e\.g)\b|^\W*$/i;

/** Removes the brackets that people leave in place when they fill in a template's `[slot]`. */
export function stripBrackets(text: string): string {
  return BRACKETED.exec(text)?.[1]?.trim() ?? text;
}

/** True for a template's slot that nobody filled in, such as `{title of option 1}`. */
export function isPlaceholder(text: string): boolean {
  const inside = BRACKETED.exec(text)?.[1];
  return inside !== undefined && GUIDANCE.test(inside);
}
