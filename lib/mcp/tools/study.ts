import { TASK_KIND_NAMES } from '../../domain/task-kinds.js';
import { choice, count, text } from '../schema.js';
import { defineTool } from '../tool.js';

const TEXT = { type: 'string' } as const;
const TEXTS = { type: 'array', items: TEXT } as const;

/**
 * These fields have no descriptions, because the instructions that come with the tasks describe
 * them.
 */
const FINDING = {
  type: 'object',
  properties: {
    quote: TEXT,
    quotes: TEXTS,
    title: TEXT,
    chosen: TEXT,
    rationale: TEXT,
    rejected: {
      type: 'array',
      items: { type: 'object', properties: { option: TEXT, why: TEXT, terms: TEXTS } },
    },
    terms: TEXTS,
    paths: TEXTS,
    rules: TEXTS,
    adds_to: TEXT,
    corrects: TEXT,
    withdraws: TEXT,
  },
  take: (given: unknown): unknown => given,
} as const;

export const getStudyTasks = defineTool({
  name: 'get_study_tasks',
  title: 'Get texts to study',
  description: 'Texts that may hold decisions, with instructions for reading them.',
  parameters: { limit: count(10, 'Tasks'), kind: choice(TASK_KIND_NAMES, 'Only these') },
  async run({ limit, kind }, workspace) {
    const { prepareStudyBatch } = await import('../../app/study/batch.js');
    return prepareStudyBatch(workspace, limit, kind);
  },
});

export const submitStudyTool = defineTool({
  name: 'submit_study',
  title: 'Submit what a study found',
  description: 'Answers one study task. Gives refusals and backtests. Nothing binds.',
  parameters: { task: text('Its id'), findings: { type: 'array', items: FINDING } },
  required: ['task', 'findings'],
  writes: true,
  async run(submission, workspace) {
    const { submitStudy } = await import('../../app/study/submit.js');
    return submitStudy(workspace, submission);
  },
});
