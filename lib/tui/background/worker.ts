// The entry point of a background process. Use cases wait for git, so they cannot run on the
// screen's thread.

import { newerBoard } from '../../app/record/review/board.js';
import { inspect, suggest, tryRules } from '../../app/record/review/inspect.js';
import { messageOf } from '../../domain/errors.js';
import { type Workspace, workspaceOf } from '../../project/workspace.js';

const TASKS = { newerBoard, inspect, suggest, tryRules };

export type Tasks = typeof TASKS;

const [bin = '', cwd] = process.argv.slice(2);

process.on('message', async ({ task, input }: { task: keyof Tasks; input: never }) => {
  const run: (workspace: Workspace, input: never) => Promise<unknown> = TASKS[task];
  const result = await run(workspaceOf('review', bin, cwd), input).then(
    (value) => ({ value }),
    (error) => ({ error: messageOf(error) }),
  );
  process.send?.(result);
});
