// The entry point of a background process. Use cases wait for git, so they cannot run on the
// screen's thread.

import { readNewerBoard } from '../../app/record/review/board.js';
import { inspect, suggestRulesForReview, tryRules } from '../../app/record/review/inspect.js';
import { getErrorMessage } from '../../domain/errors.js';
import { createWorkspace, type Workspace } from '../../project/workspace.js';

const TASKS = { newerBoard: readNewerBoard, inspect, suggest: suggestRulesForReview, tryRules };

export type Tasks = typeof TASKS;

const [bin = '', cwd] = process.argv.slice(2);

process.on('message', async ({ task, input }: { task: keyof Tasks; input: never }) => {
  const run: (workspace: Workspace, input: never) => Promise<unknown> = TASKS[task];
  const result = await run(createWorkspace('review', bin, cwd), input).then(
    (value) => ({ value }),
    (error) => ({ error: getErrorMessage(error) }),
  );
  process.send?.(result);
});
