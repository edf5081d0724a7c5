import { posix } from 'node:path';
import { sha256 } from '../../system/hash.js';
import { type ParsedRecord, READER_EDITION, readAdr } from '../adr.js';
import { deriveImportId, type Entry, type SourceText } from '../entry.js';
import { deriveTitleFromName } from '../identity.js';
import { extractIsoDate } from './json.js';

const CHANGE = /^((?:.*\/)?openspec\/changes)\/(archive\/)?([^/]+)\/proposal\.md$/;
const ARCHIVE_DATE = /^\d{4}-\d\d-\d\d-/;

export function isOpenSpec(path: string): boolean {
  return /(?:^|\/)openspec\/(?:changes|specs)\//.test(path);
}

/**
 * Makes one record of each change's proposal and design. A change counts as accepted once it is
 * archived.
 */
export function readOpenSpecEntries(sources: SourceText[]): Entry[] {
  const byPath = new Map(sources.map((source) => [source.path, source]));
  const taken = new Set<string>();
  // Archived changes come first, so that if a name is reused, the earlier change keeps its id.
  const ordered = sources.toSorted(
    (a, b) => Number(b.path.includes('/archive/')) - Number(a.path.includes('/archive/')),
  );
  return ordered.flatMap((proposal) => {
    const [, root, archive = '', folder] = CHANGE.exec(proposal.path) ?? [];
    if (!folder) return [];
    const parts = [proposal, byPath.get(`${posix.dirname(proposal.path)}/design.md`) ?? []].flat();
    const text = parts.map((part) => part.text).join('\n\n');
    let identity = `${root}/${folder.replace(ARCHIVE_DATE, '')}`;
    while (taken.has(identity)) identity += '/again';
    taken.add(identity);
    const read = (): ParsedRecord | null => readChange(folder, text, archive !== '');
    return {
      path: proposal.path,
      id: deriveImportId(identity),
      hash: sha256(archive + text),
      reader: READER_EDITION,
      files: parts.map(({ path }) => path),
      read,
    };
  });
}

function readChange(folder: string, text: string, isArchived: boolean): ParsedRecord | null {
  const record = readAdr(`0-${folder.replace(ARCHIVE_DATE, '')}.md`, text);
  if (!record) return null;
  const title =
    record.content.title.replace(/^(?:change|proposal)(?:: |$)/i, '') ||
    deriveTitleFromName(folder);
  const date = record.content.date ?? extractIsoDate(folder);
  const content = { ...record.content, title, date };
  return { ...record, content, number: null, status: isArchived ? 'accepted' : 'proposed' };
}
