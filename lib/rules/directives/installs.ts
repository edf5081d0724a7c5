// The half of FORBID_DEPENDENCY that reads an agent's commands.
import type { AgentCommand } from '../../domain/change.js';
import { toCommandOffence } from '../engine/commands.js';
import {
  findDestination,
  type Installation,
  parseInstallation,
} from '../manifests/install-command.js';
import {
  findInstallers,
  findManifestFormat,
  matchesPackage,
  type Package,
  readManifest,
} from '../manifests.js';
import { listParentFolders } from '../paths.js';
import { ignoreUnreadManifest, mayNameForbiddenPackage, selectForbidden } from './declarations.js';
import type { AppliedRule, Offence } from './directive.js';

/**
 * Finds commands that install a forbidden package. Each offence has the path of the manifest that
 * would gain the package, as it would if that manifest were edited.
 */
export async function findForbiddenInstalls(applied: AppliedRule): Promise<Offence[]> {
  const offences: Offence[] = [];
  for (const command of applied.commands) {
    for (const use of findInstallers(command)) {
      const installation = parseInstallation(command, use);
      const paths = installation
        ? await findOffendingManifests(applied, command, installation)
        : [];
      offences.push(...paths.map((path) => ({ ...toCommandOffence(command), path })));
    }
  }
  return offences;
}

async function findOffendingManifests(
  applied: AppliedRule,
  command: AgentCommand,
  installation: Installation,
): Promise<string[]> {
  const { covers, isWaived, named, skip, tree } = applied;
  const forbidden = await selectForbidden(applied, installation.packages);
  const [undecided] = await selectForbidden(applied, installation.packages, 'unknown');
  const isDoubtful =
    undecided !== undefined ||
    (!named && installation.sources.some((source) => mayNameForbiddenPackage(applied, source)));
  if (forbidden.length === 0 && !isDoubtful) return [];
  const { paths, isSure } = await findDestination(command, installation, tree);
  const broken: string[] = [];
  const unwaived: string[] = [];
  for (const path of paths) {
    if (!(await covers(path))) continue;
    const known =
      forbidden.length > 0 ? await listAlreadyDeclared(applied, installation, path) : [];
    const isNew = forbidden.some((pkg) => !known.some((old) => matchesPackage(old.name, pkg)));
    if (isNew) broken.push(path);
    if ((isNew || isDoubtful) && !(await isWaived(path))) unwaived.push(path);
  }
  if (isSure && broken.length > 0) return broken;
  // The command breaks the rule whichever of the manifests it is meant for.
  if (broken.length === paths.length && unwaived.length === paths.length) return paths.slice(0, 1);
  const [path] = unwaived;
  const what = undecided
    ? `${undecided.name} at a version ${applied.rule.versions}`
    : 'a forbidden package';
  const why = `a command may install ${what} here`;
  if (path !== undefined && !named) skip({ path, cause: 'language', why });
  return [];
}

/**
 * Returns the forbidden packages that are declared already, since upgrading them is allowed. An
 * install into an environment serves every manifest of the project, so all of them are read.
 */
async function listAlreadyDeclared(
  applied: AppliedRule,
  { installer }: Installation,
  target: string,
): Promise<Package[]> {
  const { tree } = applied;
  const [folder = ''] = listParentFolders(target);
  const isShared = (path: string): boolean =>
    listParentFolders(path).includes(folder) && !!findManifestFormat(path);
  const paths = installer.declaresNothing ? (await tree.paths()).filter(isShared) : [target];
  const known: Package[] = [];
  for (const path of paths) {
    const reading = await readManifest(path, (await tree.read(path)) ?? '').catch(
      ignoreUnreadManifest,
    );
    known.push(...(reading?.direct ?? []), ...(reading?.indirect ?? []));
  }
  return selectForbidden(applied, known);
}
