import { findInfrastructureTool } from '../../../rules/infrastructure.js';
import { ECOSYSTEMS, findManifestFormat } from '../../../rules/manifests.js';

/** True for a manifest or an infrastructure file. Nothing else is ever read for a nudge. */
export function mayHoldChoices(path: string): boolean {
  return findManifestFormat(path) !== undefined || findInfrastructureTool(path) !== undefined;
}

/**
 * True for a shell command that names a manifest or an infrastructure file, or that runs a package
 * manager to change one.
 */
export function mayChangeChoices(command: string): boolean {
  const managers = ECOSYSTEMS.flatMap((ecosystem) => ecosystem.managers).join('|');
  const verbs = 'add|i|install|get|remove|rm|un|uninstall|mod|pkg|require|add-dependency';
  if (new RegExp(`\\b(?:${managers})\\b[^\\n;&|]{0,100} (?:${verbs})\\b`).test(command))
    return true;
  return command.split(/[\s"'<>;&|=]+/).some((word) => word.length < 300 && mayHoldChoices(word));
}
