import type { StudyRun } from '../../app/study/run.js';
import { UserError } from '../../domain/errors.js';
import { TASK_KIND_NAMES, type TaskKindName } from '../../domain/task-kinds.js';
import { unwrapFences } from '../../prose/fences.js';
import { toOneLine } from '../../prose/text.js';
import { decodeText } from '../../system/encoding.js';
import { type Context, defineCommand, type Reply } from '../command.js';
import { readGivenFile } from './record-options.js';

export const studyCommand = defineCommand({
  name: 'study',
  group: 'Record',
  ruling: 'never',
  summary: 'Have a model find decisions in your docs and history',
  details:
    'It lists texts for a model to read: ADRs, instruction files, commits that removed a package, transcripts, and downloaded review comments. With --json they come with instructions for an agent. Every quote and rule in the answers is checked, and nothing takes effect until a person accepts it.',
  options: {
    limit: { type: 'number', value: 'N', describe: 'At most this many tasks (10; all with --run)' },
    kind: { choices: TASK_KIND_NAMES, value: 'KIND', describe: 'Only the tasks of this kind' },
    submit: {
      value: 'FILE',
      describe: 'Take {task, findings} as JSON or YAML; - for standard input',
    },
    run: { type: 'boolean', describe: 'Send the tasks to decide.modelCommand or decide.modelUrl' },
  },
  examples: [
    ['study', 'See what waits to be read'],
    ['study --json --limit 3', 'Give an agent three tasks'],
  ],

  async run({ limit, kind, submit, run }, context) {
    if (submit !== undefined && (run || kind || limit !== undefined)) {
      let other = 'limit';
      if (run) other = 'run';
      else if (kind) other = 'kind';
      throw new UserError('usage', `--submit cannot be used with --${other}.`, {
        hint: 'Give one of them.',
      });
    }
    if (submit !== undefined) return submitFile(submit, context);
    if (run) return runModel({ limit, kind }, context);
    const { prepareStudyBatch } = await import('../../app/study/batch.js');
    const { batchText } = await import('../study-text.js');
    const batch = await prepareStudyBatch(context.workspace, limit, kind);
    return { data: batch, text: () => batchText(batch) };
  },
});

async function submitFile(file: string, context: Context): Promise<Reply> {
  const { parseYamlOrJson } = await import('../../app/record/proposal-text.js');
  const { submitStudy } = await import('../../app/study/submit.js');
  const { submissionText } = await import('../study-text.js');
  const text = unwrapFences(decodeText(readGivenFile(file, context)));
  const given = parseYamlOrJson(text, file === '-' ? 'The input' : file);
  const reply = await submitStudy(context.workspace, given);
  return { data: reply, text: () => submissionText(reply), exit: reply.done ? 0 : 1 };
}

async function runModel(
  wanted: { limit: number | undefined; kind: TaskKindName | undefined },
  { workspace, terminal }: Context,
): Promise<Reply> {
  const { runStudy } = await import('../../app/study/run.js');
  const { studiedLine, studyRunText } = await import('../study-text.js');
  const run = await runStudy(workspace, {
    ...wanted,
    onSendingComments(source, model) {
      terminal.say(`This run will send ${source} from the tracker to ${toOneLine(model)}.`);
    },
    onTask(studied, place) {
      terminal.say(`${place} ${studiedLine(studied)}`);
      if (studied.error) terminal.report('error', studied.error);
    },
  });
  return { data: run, text: () => studyRunText(run), exit: chooseExitCode(run) };
}

function chooseExitCode({ tasks }: StudyRun): 0 | 1 | 2 {
  if (tasks.some(({ error }) => error)) return 2;
  return tasks.every(({ done }) => done) ? 0 : 1;
}
