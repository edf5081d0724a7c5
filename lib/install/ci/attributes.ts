// Line endings, filters such as LFS, `ident` and encodings all change a file as git stores it. The
// last line of the nearest .gitattributes overrides every other tracked line, so ours goes there.
import { basename } from 'node:path';
import { withoutMarkedParagraph, withParagraph } from '../formats/lines.js';
import type { Plan } from '../plan.js';

const PURPOSE = "keeps the build's bytes";
const MARK = '# Git must store the build of git-decide byte for byte';
const OUR_LINE = /\r?\n\/git-decide\.package .*/;

export function attributesPath(packed: string): string {
  return `${packed.slice(0, -basename(packed).length)}.gitattributes`;
}

export function pinBytes(plan: Plan, packed: string): void {
  const path = attributesPath(packed);
  const line = `/${basename(packed)} binary -filter -ident !eol !working-tree-encoding`;
  const others = withoutMarkedParagraph(plan.text(path) ?? '', MARK, OUR_LINE);
  plan.write(path, withParagraph(others, [MARK, line]), PURPOSE);
}

export function unpinBytes(plan: Plan, packed: string): void {
  const path = attributesPath(packed);
  if (plan.mentions(path, MARK))
    plan.write(path, withoutMarkedParagraph(plan.text(path) ?? '', MARK, OUR_LINE), PURPOSE);
}
