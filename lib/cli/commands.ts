import type { Command } from './command.js';
import { amendCommand } from './commands/amend.js';
import { askCommand } from './commands/ask.js';
import { auditCommand } from './commands/audit.js';
import { briefCommand } from './commands/brief.js';
import { checkCommand } from './commands/check.js';
import { createCompletionCommand } from './commands/completion.js';
import { contextCommand } from './commands/context.js';
import { demoCommand } from './commands/demo.js';
import { discoverCommand } from './commands/discover.js';
import { doctorCommand, doctorContextCommand } from './commands/doctor.js';
import { exportCommand } from './commands/export.js';
import { followCommand, unfollowCommand } from './commands/follow.js';
import { graphCommand } from './commands/graph.js';
import { guardCommand } from './commands/guard.js';
import { hookCommand } from './commands/hook.js';
import { importCommand } from './commands/import.js';
import { linkCommand } from './commands/link.js';
import { listCommand } from './commands/list.js';
import { logCommand } from './commands/log.js';
import { mcpCommand } from './commands/mcp.js';
import { nudgeCommand } from './commands/nudge.js';
import { proposeCommand } from './commands/propose.js';
import { publishCommand } from './commands/publish.js';
import { purgeCommand } from './commands/purge.js';
import { reviewCommand } from './commands/review.js';
import {
  addReviewerCommand,
  removeReviewerCommand,
  reviewersCommand,
  signCommand,
} from './commands/reviewers.js';
import {
  acceptCommand,
  deprecateCommand,
  rejectCommand,
  supersedeCommand,
} from './commands/rulings.js';
import { searchCommand } from './commands/search.js';
import { connectCommand, initCommand, uninstallCommand } from './commands/setup.js';
import { showCommand } from './commands/show.js';
import { statusCommand } from './commands/status.js';
import { studyCommand } from './commands/study.js';
import { syncCommand } from './commands/sync.js';
import {
  traceRetryCommand,
  traceSubmissionsCommand,
  traceSubmitCommand,
} from './commands/trace.js';
import { trackerFetchCommand, trackerForgetCommand } from './commands/tracker.js';
import { trackerShowCommand } from './commands/tracker-show.js';
import { tryCommand } from './commands/try.js';
import { undoCommand } from './commands/undo.js';
import { waiveCommand } from './commands/waive.js';
import { whyCommand } from './commands/why.js';

/** Within a group, help lists the commands in this order. */
export const COMMANDS: Command[] = [
  // Set up
  initCommand,
  connectCommand,
  trackerFetchCommand,
  trackerForgetCommand,
  doctorCommand,
  doctorContextCommand,
  uninstallCommand,
  demoCommand,
  createCompletionCommand(() => COMMANDS),

  // Record
  proposeCommand,
  amendCommand,
  discoverCommand,
  importCommand,
  exportCommand,
  studyCommand,

  // Rule
  reviewCommand,
  acceptCommand,
  rejectCommand,
  supersedeCommand,
  deprecateCommand,
  waiveCommand,
  undoCommand,
  purgeCommand,

  // Read
  statusCommand,
  listCommand,
  showCommand,
  logCommand,
  graphCommand,
  searchCommand,
  checkCommand,
  askCommand,
  trackerShowCommand,
  contextCommand,
  whyCommand,
  briefCommand,

  // Enforce
  guardCommand,
  nudgeCommand,
  auditCommand,
  linkCommand,

  // Share
  syncCommand,
  publishCommand,
  followCommand,
  unfollowCommand,
  tryCommand,
  reviewersCommand,
  addReviewerCommand,
  removeReviewerCommand,
  signCommand,

  // Transcripts
  traceSubmitCommand,
  traceSubmissionsCommand,
  traceRetryCommand,

  // Machines
  mcpCommand,
  hookCommand,
];
