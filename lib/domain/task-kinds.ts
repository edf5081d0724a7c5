/** The kinds of text that `study` hands to a model. */
export const TASK_KIND_NAMES = [
  'record',
  'instructions',
  'commit',
  'transcript',
  'reviews',
] as const;

export type TaskKindName = (typeof TASK_KIND_NAMES)[number];
