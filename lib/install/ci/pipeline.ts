// Reads a CI file as GitLab does, to see where a job fits and whether it will run.
import { join } from 'node:path';
import { type Document, parseAllDocuments } from 'yaml';
import { getErrorMessage, isUserError, UserError } from '../../domain/errors.js';
import { isObject, type JsonObject } from '../../domain/json.js';
import { isInside } from '../disk.js';
import type { Plan } from '../plan.js';
import { judgeWorkflow } from './gitlab-rules.js';

export interface Pipeline {
  /** The top-level keys of the file, over those of the local files that it includes. */
  config: JsonObject;
  /** The text of all those files. */
  text: string;
  /** The includes that could not be read here. */
  unread: string[];
}

/** GitLab's own templates set no workflow or stages that matter, apart from these. */
const WORKFLOW_TEMPLATE = /^(?:Workflows\/|Auto-DevOps)/;

/** GitLab's parser does not ask for this white space, which the YAML specification does. */
const LACKS_SPACE = /^(?:Flow \w+ in block collection|Missing closing .quote|Comments must be sep)/;
const MAX_REPAIRS = 100;

/** GitLab allows any number of aliases. Errors are those of the text as it was written. */
export function parsePipelineFile(text: string, name: string): unknown {
  try {
    let document = parseContent(text);
    const firstError = document?.errors[0];
    let spaced = text;
    for (let repairs = 0; document?.errors[0]; repairs++) {
      const { message, pos } = document.errors[0];
      const rest = spaced.slice(pos[0]);
      if (!LACKS_SPACE.test(message) || !rest.trim() || repairs === MAX_REPAIRS) throw firstError;
      spaced = spaced.slice(0, pos[0]) + rest.replace(/\S/, `${' '.repeat(40)}$&`);
      document = parseContent(spaced);
    }
    return document?.toJS({ maxAliasCount: -1 }) ?? {};
  } catch (error) {
    const [cause = ''] = getErrorMessage(error).split(/:?\n/);
    throw new UserError('bad-input', `${name} cannot be read: ${cause}.`, {
      hint: 'Nothing was changed. Correct its YAML, and run this again.',
    });
  }
}

/** GitLab allows a repeated key, and a header before the document. */
function parseContent(text: string): Document | undefined {
  const [first, second] = parseAllDocuments(text, {
    schema: 'failsafe',
    customTags: ['null'],
    merge: true,
    uniqueKeys: false,
    logLevel: 'silent',
  });
  return first?.has('spec') && second ? second : first;
}

/** `seen` holds the files that have been read, since includes can form a cycle. */
export function readPipeline(
  plan: Plan,
  root: string,
  file: { name: string; text: string },
  seen = new Set([join(root, file.name)]),
): Pipeline {
  const parsed = parsePipelineFile(file.text, file.name);
  const own = isObject(parsed) ? parsed : {};
  const parts = [own.include ?? []].flat(2).map((entry) => readInclude(plan, root, entry, seen));
  const configs = [...parts.map(({ config }) => config), own];
  const workflow = Object.assign({}, ...configs.map((config) => config.workflow));
  return {
    config: Object.assign({}, ...configs, { workflow }),
    text: [...parts.map(({ text }) => text), file.text].join('\n'),
    unread: parts.flatMap(({ unread }) => unread),
  };
}

function readInclude(plan: Plan, root: string, entry: unknown, seen: Set<string>): Pipeline {
  const { local, template, project, component, remote } = isObject(entry)
    ? entry
    : ({ local: entry } as JsonObject);
  const name = String(local ?? template ?? project ?? component ?? remote);
  const path = join(root, name);
  const nothing = { config: {}, text: '', unread: [] };
  if (seen.has(path) || (template && !WORKFLOW_TEMPLATE.test(name))) return nothing;
  seen.add(path);
  try {
    const text = local && isInside(root, path) ? plan.text(path) : null;
    if (text !== null) return readPipeline(plan, root, { name, text }, seen);
  } catch (error) {
    if (!isUserError(error)) throw error;
  }
  return { ...nothing, unread: [name] };
}

export function listStages({ config }: Pipeline): string[] {
  return expandList(config, config.stages).filter((stage) => typeof stage === 'string');
}

/** Returns why the job does not, or may not, run for every merge request. */
export function describeWorkflowFault({
  config,
}: Pipeline): { message: string; fix: string } | null {
  const rules = listWorkflowRules(config);
  const verdict = rules.length > 0 ? judgeWorkflow(rules) : 'runs';
  if (verdict === 'runs') return null;
  return {
    message:
      verdict === 'never'
        ? 'The git-decide job will never run: `workflow: rules` allows no merge request pipeline.'
        : 'The git-decide job may not run: `workflow: rules` does not plainly allow a pipeline for every merge request.',
    fix: 'Make `- if: $CI_PIPELINE_SOURCE == "merge_request_event"` the first of those rules.',
  };
}

/** Returns what to tell a person who adds the job to this pipeline. */
export function listPipelineWarnings(pipeline: Pipeline): string[] {
  const { config, text, unread } = pipeline;
  const fault = describeWorkflowFault(pipeline);
  const hasRules = listWorkflowRules(config).length > 0;
  const hasJobs = Object.keys(config).some((key) => key !== 'workflow');
  return [
    fault && `${fault.message} ${fault.fix}`,
    hasJobs &&
      !hasRules &&
      !/merge_request/i.test(text) &&
      'No other job in .gitlab-ci.yml runs in merge request pipelines, and GitLab goes by those once there are any. Add `workflow: rules` for merge_request_event, or your other jobs will no longer hold up a merge.',
    unread.length > 0 &&
      !(hasRules && config.stages) &&
      `These includes were not read: ${unread.join(', ')}. The job runs only if their \`workflow: rules\` allow merge request pipelines, and their \`stages\` have the job's stage.`,
  ].filter((warning) => typeof warning === 'string');
}

function listWorkflowRules(config: JsonObject): unknown[] {
  return expandList(config, isObject(config.workflow) ? config.workflow.rules : null);
}

/** Flattens a list. `!reference [a, b]` is parsed as a list of names, and stands for that value. */
function expandList(config: JsonObject, value: unknown, depth = 0): unknown[] {
  if (!Array.isArray(value) || depth > 10) return value ? [value] : [];
  const target = value.reduce(
    (parent, key) => (isObject(parent) && typeof key === 'string' ? parent[key] : undefined),
    config,
  );
  const items = Array.isArray(target) ? target : value;
  return items.flatMap((item) => expandList(config, item, depth + 1));
}
