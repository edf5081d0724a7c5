import { existsSync } from 'node:fs';
import path from 'node:path';
import { blobId } from '../../../git/objects.js';
import { findRemoteDefaultBranch } from '../../../git/refs.js';
import type { Repository } from '../../../git/repository.js';
import { gitOrNull, tryGit } from '../../../git/run.js';
import { findJobBlock } from '../../../install/ci/block.js';
import type { CiHost } from '../../../install/ci/host.js';
import { isSoundBuild } from '../../../install/ci/packed-build.js';
import { describeWorkflowFault, listStages, readPipeline } from '../../../install/ci/pipeline.js';
import { readEntry } from '../../../install/disk.js';
import { Plan } from '../../../install/plan.js';
import type { Project } from '../../../project/project.js';
import { CI_HOSTS, readJobSource } from '../ci-job.js';
import { type CheckResult, fail, ok, warn } from './finding.js';

/** Says nothing where there is no job of ours. */
export function checkCi(project: Project): CheckResult[] {
  const { root } = project.repo;
  if (root === null) return [];
  const plan = new Plan();
  return Object.values(CI_HOSTS).flatMap((host) => {
    const file = path.join(root, host.file);
    const hasJob = plan.mentions(file, 'git decide init --ci');
    // The team may have moved the job to another file.
    const hasBuild = plan.mentions(file, host.packed) || existsSync(path.join(root, host.packed));
    const job = hasJob ? checkJob(plan, root, host) : [];
    if (!hasBuild) return job;
    const fault = findLocalBuildFault(project.repo, host) ?? findMergedBuildFault(project, host);
    return [...job, fault ?? ok(`${host.packed} unpacks.`)];
  });
}

function checkJob(plan: Plan, root: string, host: CiHost): CheckResult[] {
  const text = plan.text(path.join(root, host.file)) ?? '';
  const block = findJobBlock(text);
  if (!block) return [];
  const pipeline = readPipeline(plan, root, { name: host.file, text });
  const fault = describeWorkflowFault(pipeline);
  if (fault) return [warn(fault.message, fault.fix)];
  if (block.isEdited) return [ok(`${host.file} has the job, with edits that were not checked.`)];
  const current = host.job(readJobSource(host, block.lines), listStages(pipeline));
  return current.join('\n') === block.lines.join('\n')
    ? [ok(`${host.file} has the job.`)]
    : [warn(`The job in ${host.file} is not the one that this release writes.`, rewriteText(host))];
}

/** The job reads the build from git, where it can be damaged though the file on disk is sound. */
export function findLocalBuildFault(repo: Repository, host: CiHost): CheckResult | null {
  const { packed } = host;
  const entry = readEntry(path.join(repo.cwd, packed));
  const staged = readBlob(repo, `:${packed}`);
  // A sparse checkout may leave out a build that is tracked.
  const bytes = entry && 'bytes' in entry ? entry.bytes : staged;
  if (!bytes || !isSoundBuild(bytes))
    return fail(
      `${packed} is ${bytes ? 'damaged' : 'missing'}, so the job cannot run it.`,
      rewriteText(host),
    );
  if (entry && gitOrNull(repo, ['hash-object', '--', packed]) !== blobId(repo, bytes)) {
    return fail(
      `Git's attributes would change ${packed} in a commit, so that the job could not unpack it.`,
      `See that no line of .git/info/attributes matches it. ${rewriteText(host)}`,
    );
  }
  if (!staged || isSoundBuild(staged)) return null;
  return fail(
    `Git holds a damaged copy of ${packed}, which the job cannot unpack.`,
    `Run \`git add --renormalize :/${packed}\`, and merge that.`,
  );
}

function findMergedBuildFault({ repo, log }: Project, host: CiHost): CheckResult | null {
  const branch = log.remote ? findRemoteDefaultBranch(repo, log.remote) : null;
  const bytes = branch && readBlob(repo, `${branch.tip}:${host.packed}`);
  if (!bytes || isSoundBuild(bytes)) return null;
  return fail(
    `${host.packed} is damaged on ${branch.name}, where the job takes it from.`,
    rewriteText(host),
  );
}

/** Fetches nothing, even in a partial clone. */
function readBlob(repo: Repository, name: string): Buffer | null {
  const env = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
  const { ok: isFound, stdout } = tryGit(repo, ['cat-file', 'blob', name], { env });
  return isFound ? stdout : null;
}

function rewriteText({ name }: CiHost): string {
  return `Run \`git decide init --ci ${name}\`, and merge what it writes.`;
}
