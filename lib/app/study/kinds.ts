import type { TaskKindName } from '../../domain/task-kinds.js';
import { commitKind } from './kinds/commit.js';
import { instructionsKind } from './kinds/instructions.js';
import { recordKind } from './kinds/record.js';
import { reviewsKind } from './kinds/reviews.js';
import { transcriptKind } from './kinds/transcript.js';
import type { TaskKind } from './task.js';

export const TASK_KINDS: Record<TaskKindName, TaskKind> = {
  record: recordKind,
  instructions: instructionsKind,
  commit: commitKind,
  transcript: transcriptKind,
  reviews: reviewsKind,
};
