import { HOSTS } from '../../agents/hosts.js';

/** Lists of host names, for help and completion. */
export const HOST_NAMES = {
  project: HOSTS.filter(({ project }) => project).map(({ name }) => name),
  userOnly: HOSTS.filter(({ project }) => !project).map(({ name }) => name),
  withPlugin: HOSTS.filter(({ plugin, script }) => plugin || script).map(({ name }) => name),
  /** The values that an installed hook command passes as `--host`. */
  hookFlags: HOSTS.filter(
    ({ name, hooks, protocol }) => protocol && (hooks?.flag ?? name) === name,
  ).map(({ name }) => name),
};
