// Installs and removes the CI job that runs the guard on a pull request, and the build of
// git-decide that the job uses.
import path from 'node:path';
import { UserError } from '../../domain/errors.js';
import { isObject, type JsonObject } from '../../domain/json.js';
import { withoutIgnored } from '../../git/ignored.js';
import { requireWorkTree } from '../../git/repository.js';
import { attributesPath, pinBytes, unpinBytes } from '../../install/ci/attributes.js';
import { findJobBlock, withJobBlock, withoutJobBlock } from '../../install/ci/block.js';
import { github } from '../../install/ci/github.js';
import { gitlab } from '../../install/ci/gitlab.js';
import type { BuildSource, CiHost } from '../../install/ci/host.js';
import { packBuild } from '../../install/ci/packed-build.js';
import {
  listPipelineWarnings,
  listStages,
  parsePipelineFile,
  readPipeline,
} from '../../install/ci/pipeline.js';
import type { Plan } from '../../install/plan.js';
import type { Project } from '../../project/project.js';
import type { NextStep } from './changes.js';

export const CI_HOSTS = { github, gitlab };
const JOB = 'the CI job that checks pull requests';
const BUILD = 'the build that the job runs';

export interface CiInput {
  host: keyof typeof CI_HOSTS;
  /** `URL#REVISION` of git-decide's source. By default the job runs a packed copy of this build. */
  from?: string | undefined;
}

/** Returns what the user still needs to know and do. */
export function planCiJob(plan: Plan, project: Project, input: CiInput): NextStep[] {
  const { workspace, repo, settings } = project;
  const host = CI_HOSTS[input.host];
  const root = requireWorkTree(repo);
  const file = path.join(root, host.file);
  const packed = path.join(root, host.packed);
  const text = plan.text(file);
  const old = findJobBlock(text ?? '');
  const source =
    input.from === undefined ? readJobSource(host, old?.lines) : parseBuildSource(input.from);
  if (old?.isEdited) {
    plan.warn(
      `The job in ${host.file} has been edited, so it was left as it is. To have it written again, delete it first.`,
    );
  } else {
    const others = text && old ? withoutJobBlock(text, old) : text;
    plan.write(file, withJobBlock(text, buildJob(plan, root, host, source, others)), JOB);
  }
  if ('url' in source) {
    if (!plan.mentions(file, host.packed)) removeBuild(plan, packed);
  } else {
    const earlier = plan.entry(packed);
    const existing = earlier && 'bytes' in earlier ? earlier : null;
    const bytes = packBuild(path.join(workspace.program.bin, '../..'), existing?.bytes ?? null);
    plan.put(packed, { bytes, mode: existing?.mode ?? 0o644 }, BUILD);
    pinBytes(plan, packed);
  }
  const needed =
    'url' in source ? [host.file] : [host.file, host.packed, attributesPath(host.packed)];
  const tracked = withoutIgnored(repo, needed);
  for (const name of needed.filter((candidate) => !tracked.includes(candidate)))
    plan.warn(`Git ignores ${name}, which the job needs. Add it with \`git add -f ${name}\`.`);
  if (old?.isEdited) return [];
  const steps = [sourceText(source, input.host), host.step];
  if (settings.follow.length > 0) steps.push(host.followStep);
  return steps.map((text) => ({ text }));
}

/** A job that has been edited belongs to the team, so neither it nor its build is removed. */
export function planCiRemoval(plan: Plan, root: string): void {
  for (const host of Object.values(CI_HOSTS)) {
    const file = path.join(root, host.file);
    const text = plan.mentions(file, 'git decide init --ci') ? plan.text(file) : null;
    const block = findJobBlock(text ?? '');
    if (text === null || block === null) continue;
    if (block.isEdited) {
      plan.warn(`The job in ${host.file} has been edited, so it was left as it is.`);
      continue;
    }
    plan.write(file, withoutJobBlock(text, block), JOB);
    if (!plan.mentions(file, host.packed)) removeBuild(plan, path.join(root, host.packed));
  }
}

function removeBuild(plan: Plan, packed: string): void {
  plan.put(packed, null, BUILD);
  unpinBytes(plan, packed);
}

/** `others` is the rest of the file's text, without the job. */
function buildJob(
  plan: Plan,
  root: string,
  host: CiHost,
  source: BuildSource,
  others: string | null,
): string[] {
  const theirs = parsePipeline(host, others ?? '');
  const pipeline = readPipeline(plan, root, { name: host.file, text: others ?? '' });
  const job = host.job(source, listStages(pipeline));
  const names = Object.keys(parsePipeline(host, job.join('\n')));
  const taken = Object.keys(theirs).find((name) => !host.sharesFile || names.includes(name));
  if (taken !== undefined) {
    const what = host.sharesFile ? `a job "${taken}"` : 'a workflow';
    throw new UserError('bad-input', `${host.file} has ${what} that this command did not write.`, {
      hint: 'Nothing was changed. Rename or delete that, and run this again.',
    });
  }
  const joined = parsePipeline(host, withJobBlock(others, job));
  if (![...names, ...Object.keys(theirs)].every((name) => name in joined))
    throw cannotAppendError(host);
  for (const warning of listPipelineWarnings(pipeline)) plan.warn(warning);
  return job;
}

function parsePipeline(host: CiHost, text: string): JsonObject {
  const value = parsePipelineFile(text, host.file);
  if (isObject(value)) return value;
  throw cannotAppendError(host);
}

function cannotAppendError({ file }: CiHost): UserError {
  return new UserError('bad-input', `A job cannot be added at the end of ${file}.`, {
    hint: 'Nothing was changed. It must be a YAML mapping, with its keys at the start of their lines, and no `---` or `...` after them.',
  });
}

/**
 * Reads the build source from an existing job, so that running the command again keeps that choice.
 */
export function readJobSource({ packed }: CiHost, job: string[] = []): BuildSource {
  const [, url, revision] = /fetch .* '(\S+)' '(\S+)'$/m.exec(job.join('\n')) ?? [];
  return url && revision ? { url, revision } : { packed };
}

function parseBuildSource(given: string): BuildSource {
  const parts = /^(?:git\+)?((?:(?:https?|ssh|file):\/\/|\w+@[\w.-]+:)[\w.:/@~+%-]+)#(\w[\w./-]*)$/;
  const [, url, revision] = parts.exec(given) ?? [];
  if (!url || !revision) {
    throw new UserError('usage', '--ci-from takes the URL of a git repository, and a revision.', {
      hint: 'Write URL#REVISION, with a tag or a whole commit id. Leave it out to commit a copy of this build instead.',
    });
  }
  if (/^(?:https?:\/\/[^/]*|ssh:\/\/[^/]*:[^/]*)@/.test(url)) {
    throw new UserError('bad-input', 'That URL holds credentials, and the job is committed.', {
      hint: 'Take them out, and give the runner access through its own settings, or leave out --ci-from.',
    });
  }
  return { url, revision };
}

function sourceText(source: BuildSource, host: string): string {
  return 'url' in source
    ? `The job builds git-decide from ${source.url} at ${source.revision}, which the runner must be able to fetch.`
    : `The job installs git-decide from ${source.packed} on the default branch. After an upgrade, \`git decide init --ci ${host}\` updates that file.`;
}
