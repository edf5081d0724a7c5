const SUPPRESSION =
  /lint-disable|biome-ignore|\bnoqa\b|\bnolint\b|ruff: ?(?:ignore|disable)|\bpermit:|clippy::|SuppressWarnings|CHECKSTYLE[:.]/i;
/** These forms reach past the next statement, to the end of a block or of the file. */
const WIDE_SUPPRESSION =
  /lint-disable(?!-)|\/\*\s*eslint\s|biome-ignore-(?:all|start)|(?:ruff|flake8): ?(?:noqa|disable)|^[ \t]*\/\/\s*nolint|clippy::|SuppressWarnings|CHECKSTYLE[:.]OFF/im;

/** True if a linter may have been told to pass line `line` of `text`, counted from 1. */
export function maySuppress(text: string, line: number): boolean {
  const lines = text.split('\n').slice(0, line);
  // A statement may span lines, so this finds the last line that is no part of it.
  const before = lines.slice(0, -1).findLastIndex((other) => !/[,({]\s*$/.test(other));
  return (
    SUPPRESSION.test(lines.slice(Math.max(before, 0)).join('\n')) ||
    WIDE_SUPPRESSION.test(lines.join('\n'))
  );
}
