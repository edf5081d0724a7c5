// The plain way of ruling: a ruling counts once it is in the log.
import { chooseAfterIds } from '../domain/admission.js';
import { findMissingLog } from '../project/missing-log.js';
import type { RulingStore } from '../project/ruling-store.js';
import { vetChange } from './vet-change.js';

export const LOG_RULINGS: RulingStore = {
  view: '',
  key: '',
  usesFiles: false,
  logRulingsCount: true,
  listCountingPurges: async () => null,

  merged: () => LOG_RULINGS,
  asOfCommit: async () => LOG_RULINGS,

  createLayerTest: () => () => true,
  layer: async (_workspace, _log, snapshot) => snapshot,
  findMissing: findMissingLog,

  chooseAfter: (body, seen) => chooseAfterIds(seen, 'revision' in body ? body.revision : undefined),
  place: async (_project, _catalog, additions) => ({ additions }),
  afterPull: async () => {},

  // Even here, a change to the settings can turn `rulings: merge` on.
  vet: (project, changes, commit) => vetChange(project, null, changes, commit),

  listBranchRulings: async () => [],
  listRulingsAt: async () => [],
  listUncommittedFiles: async () => [],
  listMergeOrder: async () => null,
  deleteFiles: async () => ({ deleted: [], elsewhere: [] }),
};
