// Separates a rule's value from the quotes and remarks that people write around it.

const QUOTED =
  /^(?:`([^`]+)`|"([^"]+)"|'([^']+)'|[“„«"‘‚‹']\s?([^“”„«»‘’]+?)\s?[”“»"’‘›'])(?=$|[\s.,;])/;
const REMARK_START = /\s(?:\(.*\)\.?$|(?:#|\/\/|[—–]|->|→)\s|<!--.*-->$)/s;
const LIMITING = /\b(?:except|excluding|unless|only|other than|outside|but not)\b/i;

export interface ValueWithRemark {
  value: string;
  /** What follows the value, or ''. */
  remark: string;
}

/**
 * Splits a value in quotes of any kind from the text after it. Returns null if the value is not
 * quoted.
 */
export function splitQuoted(text: string): ValueWithRemark | null {
  const [whole, ...insides] = QUOTED.exec(text) ?? [];
  const value = insides.find(Boolean);
  return whole && value ? { value, remark: text.slice(whole.length).trim() } : null;
}

/**
 * Splits a value from a remark that is in parentheses, or that follows a dash or a comment marker.
 */
export function splitOffRemark(text: string): ValueWithRemark {
  const remarkStart = text.length > 2000 ? -1 : text.search(REMARK_START);
  if (remarkStart < 1) return { value: text, remark: '' };
  return { value: text.slice(0, remarkStart).trim(), remark: text.slice(remarkStart).trim() };
}

export function isMarkedAsRemark(remark: string): boolean {
  return /^[.,;]?$|^-{1,2} /.test(remark) || splitOffRemark(`x ${remark}`).value === 'x';
}

/** Returns true for a remark that its writer may expect to narrow the rule. */
export function isLimitingRemark(remark: string): boolean {
  return LIMITING.test(remark);
}
