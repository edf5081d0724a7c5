import fs from 'node:fs';
import path from 'node:path';
import type { GuardReport } from '../../enforce/report.js';
import { guardSubjectWithCatalog } from '../../enforce/subject.js';
import { buildPendingMessage, cleanMessage } from '../../git/changes/messages.js';
import { openDiskTree } from '../../git/changes/trees.js';
import type { Project } from '../../project/project.js';
import { dropMessageMark } from '../../store/message-mark.js';
import { decodeText } from '../../system/encoding.js';

/** Judges the message in the file that git hands to `commit-msg`. Null if there is nothing to judge. */
export function guardMessageFile(project: Project, file: string): Promise<GuardReport | null> {
  const { repo, workspace } = project;
  return project.read((catalog) => {
    if (catalog.count('message-rules') === 0) {
      dropMessageMark(repo);
      return null;
    }
    const text = cleanMessage(repo, decodeText(fs.readFileSync(path.resolve(workspace.cwd, file))));
    // An empty message is how a person calls a commit off, and git says so itself.
    if (text === '') return null;
    return guardSubjectWithCatalog(project, catalog, {
      changes: [],
      messages: () => [{ ...buildPendingMessage(repo, text), mayBeFixup: true }],
      tree: openDiskTree(repo),
      occasion: 'commit',
    });
  });
}
