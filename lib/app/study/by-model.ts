// Puts one task to the configured model, and asks again until its findings pass the checks.
import { UserError } from '../../domain/errors.js';
import { isObject, type JsonObject } from '../../domain/json.js';
import type { Model } from '../../llm/model.js';
import { arraySchema, nullableSchema, strictObjectSchema } from '../../llm/reply-schema.js';
import type { Project } from '../../project/project.js';
import { redactAll } from '../../store/secrets.js';
import { presentTasks } from './batch.js';
import { buildStudyInstructions } from './instructions.js';
import { type StudyReply, submitFindings } from './submit.js';
import { type ReadingTask, redactTask } from './task.js';

const MAX_ROUNDS = 3;

const TEXT = { type: 'string' };
const TEXTS = arraySchema({ type: 'string' });
const OPTION = strictObjectSchema({
  option: TEXT,
  why: nullableSchema(TEXT),
  terms: nullableSchema(TEXTS),
});
const OPTIONAL = {
  title: TEXT,
  chosen: TEXT,
  rationale: TEXT,
  rejected: arraySchema(OPTION),
  terms: TEXTS,
  paths: TEXTS,
  rules: TEXTS,
  adds_to: TEXT,
  corrects: TEXT,
  withdraws: TEXT,
};
const NULLABLE = Object.entries(OPTIONAL).map(([name, schema]) => [name, nullableSchema(schema)]);

const REVISE_ADVICE = `You have answered once: \`your_findings\` is what you sent, and \`outcome\` is what came of it. Mend each refused finding, or leave it out. A backtest shows where a rule is broken today, and the recent commits that it would have stopped. If a hit is work that the text allows, narrow the rule or drop it: give that whole finding again, with \`corrects\` set to its id. Give no finding that needs no change.`;
const NO_FINDINGS = 'Your last reply was not a JSON object with a list of findings. Try again.';

/** Yields the reply to each of the model's submissions as soon as that submission is saved. */
export async function* studyByModel(
  project: Project,
  model: Model,
  task: ReadingTask,
): AsyncGenerator<StudyReply> {
  const [shown] = await presentTasks(project, [task]);
  const seen = await redactTask(task);
  const instructions = buildStudyInstructions([task.kind], 'reply');
  const schema = describeReply(task);
  let advice = '';
  let earlier = {};
  let answers = 0;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const system = `${instructions}\n${advice}`.trim();
    const user = JSON.stringify({ ...shown, ...earlier });
    const given = (await model.ask({ name: 'findings', system, user, schema }))?.findings;
    if (!Array.isArray(given)) {
      advice = `${answers > 0 ? REVISE_ADVICE : ''} ${NO_FINDINGS}`;
      continue;
    }
    const findings = given.map((finding) =>
      isObject(finding) ? withoutEmptyLists(finding) : finding,
    );
    const reply = await submitFindings(project, seen, findings, model.name);
    yield reply;
    const isFirst = ++answers === 1;
    const hasHits = reply.backtests.some(
      (result) => result.standing_count + result.blocked_count > 0,
    );
    if (reply.done && !(isFirst && hasHits)) return;
    advice = REVISE_ADVICE;
    earlier = { your_findings: await redactAll(given), outcome: reply };
  }
  if (answers > 0) return;
  throw new UserError('model', `${model.name} gave no list of findings in ${MAX_ROUNDS} tries.`, {
    hint: 'It must print its answer alone, with no envelope around it. Try another model or other flags.',
  });
}

function describeReply(task: ReadingTask): JsonObject {
  const quoted = 'verifyQuotes' in task ? { quotes: TEXTS } : { quote: TEXT };
  return strictObjectSchema({
    findings: arraySchema(strictObjectSchema({ ...quoted, ...Object.fromEntries(NULLABLE) })),
  });
}

/** A model that must fill in every field would otherwise clear a record's rejected options. */
function withoutEmptyLists({ rejected, ...rest }: JsonObject): JsonObject {
  return Array.isArray(rejected) && rejected.length === 0 ? rest : { ...rest, rejected };
}
