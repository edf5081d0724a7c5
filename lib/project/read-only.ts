import fs from 'node:fs';
import path from 'node:path';
import type { Failure } from '../domain/errors.js';
import { openRepository } from '../git/repository.js';
import { uniqueName } from '../system/files.js';
import type { Workspace } from './workspace.js';

// Sandboxes refuse writes with different errors, and Node and git word those errors differently.
const REFUSAL = /\bE(?:ROFS|ACCES|PERM)\b|read-only file|permission|not permitted/i;

/**
 * Returns `failure` reworded if its cause is that `.git` cannot be written, as in an agent's
 * sandbox. `tool` names the MCP tool for the same job, since a host runs MCP servers outside the
 * sandbox.
 */
export function explainReadOnly(workspace: Workspace, failure: Failure, tool?: string): Failure {
  const folder = REFUSAL.test(failure.message) ? findReadOnlyGitFolder(workspace) : null;
  if (folder === null) return failure;
  return {
    code: failure.code,
    message: `${folder} is read-only here. ${failure.message}`,
    hint: tool
      ? `In an agent's sandbox, call git-decide's MCP tool \`${tool}\`, which runs outside it. Otherwise check the folder's permissions.`
      : "In an agent's sandbox, ask the person to run this; git-decide's MCP tool `propose` can still record a proposal. Otherwise check the folder's permissions.",
  };
}

/** Tests with a real write, because `access` reports success in some sandboxes. */
function findReadOnlyGitFolder({ cwd, env }: Workspace): string | null {
  let folder: string | null = null;
  try {
    folder = openRepository(cwd, env).commonDir;
    const probe = path.join(folder, `tmp_probe_${uniqueName()}`);
    fs.writeFileSync(probe, '');
    fs.rmSync(probe);
    return null;
  } catch (error) {
    return REFUSAL.test((error as NodeJS.ErrnoException).code ?? '') ? folder : null;
  }
}
