// Works out which tracker a clone reads, and which token may be sent to it.
import { isUserError, UserError } from '../../domain/errors.js';
import { configValue } from '../../git/checkout.js';
import { parseRemoteUrl, type RemoteAddress } from '../../git/remote-address.js';
import { remoteUrl } from '../../git/remotes.js';
import { openRepository, type Repository } from '../../git/repository.js';
import { gitOrNull } from '../../git/run.js';
import { requireUntracked } from '../../git/untracked-settings.js';
import { isLoopback } from '../../http/proxy.js';
import { parseServerUrl, parseToken } from '../../http/settings.js';
import type { Workspace } from '../../project/workspace.js';
import { getLogRemoteName } from '../../store/remote-name.js';
import type { ForgeAccess } from '../../tracker/forge-api.js';
import { FORGE_NAMES, FORGES, type ForgeName } from '../../tracker/forges.js';

export interface ForgeSettings {
  forge: ForgeName;
  /** The API's base address. */
  url: URL;
  /** True where the person set the address, and false where it was worked out from a remote. */
  isUrlSet: boolean;
  repository: string;
  /** True where the person named the repository, which is then read even if it is a fork. */
  isRepositorySet: boolean;
}

const REPOSITORY_NAME = /^(?!.*(?:^|\/)\.\.?(?:\/|$))[\w.-]+(?:\/[\w.-]+)+$/;
const EXAMPLE_URL = 'https://HOST/api/v3';

/** Reads only the git configuration, and contacts no server. */
export function readForgeSettings(repo: Repository): ForgeSettings {
  requireUntracked(repo, 'forge');
  const [givenForge, givenUrl, givenRepository] = ['forge', 'forgeurl', 'forgerepo'].map((name) =>
    configValue(repo, `decide.${name}`),
  );
  const remote = findRemoteAddress(repo);
  const setUrl = givenUrl ? parseServerUrl(givenUrl, 'decide.forgeUrl', EXAMPLE_URL) : null;
  const forge = givenForge
    ? FORGE_NAMES.find((name) => name === givenForge.toLowerCase())
    : findPublicForge(setUrl ? setUrl.host.replace(/^api\./, '') : remote?.host);
  if (!forge) {
    const fault = givenForge
      ? 'is not a known forge'
      : 'is not set, and cannot be worked out from the remote';
    throw settingError('forge', fault, FORGE_NAMES.join('|'));
  }
  const url = setUrl ?? deriveApiUrl(forge, remote);
  const repository = givenRepository || (remote ? dropSitePath(remote.project, url) : '');
  if (!REPOSITORY_NAME.test(repository))
    throw settingError('forgeRepo', 'must name the repository', 'OWNER/NAME');
  const isRepositorySet = Boolean(givenRepository);
  return { forge, url, isUrlSet: setUrl !== null, repository, isRepositorySet };
}

/** Returns null if a setting must be added or fixed before a fetch can run. */
export function findForgeSettings({ cwd, env }: Workspace): ForgeSettings | null {
  try {
    return readForgeSettings(openRepository(cwd, env));
  } catch (error) {
    if (isUserError(error)) return null;
    throw error;
  }
}

/** Each token is sent to only one origin: the forge's public host, or the address that was set. */
export function chooseForgeAccess(
  { forge, url, isUrlSet }: ForgeSettings,
  env: Record<string, string | undefined>,
): ForgeAccess {
  const { publicHost, findPublicToken, tokenAdvice } = FORGES[forge];
  const isPublic = url.origin === new URL(publicHost.api).origin;
  const own = isUrlSet ? env.GIT_DECIDE_FORGE_TOKEN : undefined;
  const token = parseToken(own || (isPublic ? findPublicToken(env) : ''), "The forge's token");
  if (token && url.protocol !== 'https:' && !isLoopback(url))
    throw settingError('forgeUrl', 'must use HTTPS, since a token would go there', EXAMPLE_URL);
  if (isPublic && !own) return { url, token, tokenAdvice };
  const address = isUrlSet ? '' : `, and decide.forgeUrl to ${url.href}`;
  return { url, token, tokenAdvice: `Set GIT_DECIDE_FORGE_TOKEN${address}` };
}

function findPublicForge(host: string | undefined): ForgeName | undefined {
  return FORGE_NAMES.find((name) => FORGES[name].publicHost.name === host);
}

/** `insteadOf` may expand a short name, or lead from a public host to a mirror with no tracker. */
function findRemoteAddress(repo: Repository): RemoteAddress | null {
  const name = getLogRemoteName(repo);
  const written = parseRemoteUrl(remoteUrl(repo, name) ?? '');
  if (findPublicForge(written?.host)) return written;
  return parseRemoteUrl(gitOrNull(repo, ['remote', 'get-url', '--', name]) ?? '') ?? written;
}

function deriveApiUrl(forge: ForgeName, remote: RemoteAddress | null): URL {
  if (!remote)
    throw settingError(
      'forgeUrl',
      'is not set, and cannot be worked out from a remote',
      EXAMPLE_URL,
    );
  const { publicHost, apiPath } = FORGES[forge];
  return new URL(remote.host === publicHost.name ? publicHost.api : remote.origin + apiPath);
}

/** A forge that is served under a path, such as /gitea, has that path in its remotes too. */
function dropSitePath(project: string, api: URL): string {
  const site = api.pathname.slice(1).replace(/api\/v\d\/?$/, '');
  return site.endsWith('/') && project.startsWith(site) ? project.slice(site.length) : project;
}

function settingError(name: string, fault: string, example: string): UserError {
  return new UserError('bad-settings', `decide.${name} ${fault}.`, {
    hint: `Run \`git config decide.${name} ${example}\`.`,
  });
}
