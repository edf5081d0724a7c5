// One shared event of format 3 stops every earlier release, so a person has to agree to the first.
import type { Catalog } from './catalog.js';
import type { Notice } from './workspace.js';

/** What the log's first format 3 event costs, as a clause. */
export const FORMAT_3_COST =
  'every clone and CI job with an older git-decide fails its checks until it is upgraded';

export const FIRST_FORMAT_3_EVENT: Notice = {
  message: `This is the decision log's first use of format 3, which older releases cannot read. Once it is shared, ${FORMAT_3_COST}.`,
  hint: '`git decide undo` cannot reverse that. If every clone and CI job has this release, nothing changes for them.',
};

export const HELD_FORMAT_3_RULE: Notice = {
  message: `A rule in this proposal needs format 3, which the log does not use yet. Once it is shared, ${FORMAT_3_COST}.`,
  hint: 'The proposal therefore stays in this clone until a person accepts it.',
};

/** True if the log already has a format 3 event, so that one more costs nothing. */
export function hasFormat3Event(catalog: Catalog): boolean {
  return catalog.count('format3') > 0;
}
