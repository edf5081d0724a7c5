import { prepareStudyBatch } from '../../lib/app/study/batch.js';
import { submitStudy } from '../../lib/app/study/submit.js';
import type { Folder, Sandbox } from '../support/sandbox.js';

export const TOKEN = `ghp_${'Zy8xW7'.repeat(6)}`;
export const NOTES =
  '# Notes\n\nOutput that bypasses the logger is lost,\nso printing to the terminal is out.\n\nWe left lodash and jQuery behind.\n';
export const LOGGING = {
  quote: 'is lost, so printing to the terminal is out',
  title: 'Logging',
  chosen: 'The logger',
  rules: ['FORBID_LITERAL: console.log'],
};

export function notedShop(box: Sandbox): Folder {
  const code = { 'web/a.js': 'console.log(1);\n', 'web/a.test.js': 'console.log(2);\n' };
  return box
    .repo()
    .write({ 'web/AGENTS.md': NOTES, ...code, 'cli.js': 'console.log(3);\n' })
    .commit('Start');
}

export async function tasksIn(repo: Folder, kind?: string) {
  const { tasks } = await prepareStudyBatch(repo.workspace(), 100);
  return tasks.filter((task) => !kind || task.kind === kind);
}

/** The first task of a kind, and a way to answer it. */
export async function firstTask(repo: Folder, kind: string) {
  const [task] = await tasksIn(repo, kind);
  const answer = (...findings: unknown[]) =>
    submitStudy(repo.workspace('mcp'), { task: task?.task, findings });
  return { ...task, answer };
}
