// Finds the ADRs that state rules in a folder which `.decide.yml` does not list, so nothing reads them.
import type { Tree } from '../../domain/change.js';
import { findUsualRecordFolder, isSampleOrCopy } from '../../domain/places.js';
import { isDirectiveLine } from '../../domain/rule.js';
import { isDocumentFile } from '../../prose/markups.js';
import { isListedDocument } from '../../rules/documents.js';
import { quoteForShell } from '../../system/shell.js';

interface Warning {
  message: string;
  hint: string;
}

/** Returns one warning for each such folder that has one of `paths`. */
export async function findUnlistedRules(
  tree: Tree,
  paths: string[],
  listed: string[],
): Promise<Warning[]> {
  const warnings = new Map<string, Warning>();
  for (const path of paths.filter(isDocumentFile)) {
    const folder = findUsualRecordFolder(path);
    if (folder === null || warnings.has(folder)) continue;
    if (isSampleOrCopy(`${folder}/`) || isListedDocument(path, listed)) continue;
    if (!(await tree.read(path))?.split('\n').some(isDirectiveLine)) continue;
    warnings.set(folder, {
      message: `${path} states a rule, but merging it enforces nothing: .decide.yml does not list its folder under \`adr\`.`,
      hint: `Run \`git decide import ${quoteForShell(folder)}\`, and commit .decide.yml.`,
    });
  }
  return [...warnings.values()];
}
