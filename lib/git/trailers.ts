// A squash quotes its commits' messages indented or as a list, so a trailer can stand anywhere.
const TRAILER = /^[ \t>*-]{0,12}Decisions?:[ \t]+(.{1,400})$/gim;
const REFERENCE = /^(?:d-[0-9a-f]{4,12}|(?:#|ADR[-_]?)?\d{1,9})$/i;
const OWN_PREFIX = /^(?:[A-Z]{2,10}-){1,3}\d{3,6}$/;
const ORIGINAL = /(?:^commit|cherry picked from commit) ([0-9a-f]{40,64})\b/gm;

/**
 * Returns the references in a commit message's `Decision:` trailers. A line of prose yields none.
 */
export function parseDecisionTrailers(message: string): string[] {
  return [...message.matchAll(TRAILER)].flatMap(([, value = '']) => {
    const words = value.trim().split(/[\s,]+/);
    const end = words.findIndex((word) => !REFERENCE.test(word) && !OWN_PREFIX.test(word));
    // "Decision: 3 retries" is prose, while "Decision: ADR-3 Retry twice" is a trailer with a title.
    return end < 0 ? words : words.slice(0, end).filter((word) => /\D/.test(word));
  });
}

/** Returns the commits that a squash or `cherry-pick -x` says it was made from. */
export function parseOriginalCommits(message: string): string[] {
  return [...message.matchAll(ORIGINAL)].map(([, commit = '']) => commit);
}
