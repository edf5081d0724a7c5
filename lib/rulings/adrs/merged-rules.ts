// Holds the catalog to what the merged ADRs say now. The log can be behind them or ahead of them: by
// an import from a branch, by a person's amendment, or after a forced push.
import { type Decision, formatLabel, isInForce } from '../../domain/decision.js';
import { isUnderAnyPath } from '../../domain/places.js';
import { isDirectiveLine, RULE_KINDS, type Rule, ruleText } from '../../domain/rule.js';
import { findEntries, type SourceDocument } from '../../importers/entries.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { type Notice, notify } from '../../project/workspace.js';
import { isDocumentFile } from '../../prose/markups.js';
import { excerpt, formatNameList } from '../../prose/text.js';
import { createCoverageTest } from '../../rules/coverage.js';
import { decodeText } from '../../system/encoding.js';
import { findFileRulings } from '../in-files.js';
import { readImportSources } from './at-commit.js';
import { countUnreadDirectives, readStatedRules, type StatedRules } from './stated.js';

export interface MergedRules {
  /** Records with the rules that their merged ADRs state and the catalog lacks. Enforce these too. */
  missing: Decision[];
  /** For each ADR with a rule that was in force and is no longer read, its path and the cause. */
  lapsed: { path: string; message: string }[];
}

/** Warns of each rule that a merged ADR states and that waits for a person. */
export async function checkMergedRules(project: Project, catalog: Catalog): Promise<MergedRules> {
  const result: MergedRules = { missing: [], lapsed: [] };
  const places = findFileRulings(project)?.places;
  const commit = places?.base ?? project.defaultBranch?.tip;
  const adr = (places?.base ? places.adr : project.defaultBranch?.adr) ?? [];
  if (!commit || adr.length === 0) return result;
  const { documents, tree, exists } = readImportSources(project.repo, commit, adr);
  warnOfEmptyPlaces(project, catalog, adr, documents);
  for (const document of documents) {
    const [record] = catalog.where('source', document.path);
    if (!record || isRetiredOnPurpose(record, catalog, exists) || isCurrent(record, document))
      continue;
    const stated = await readStatedRules(document, tree);
    if (stated.status !== null && stated.status !== 'accepted') continue;
    const isEnforced = createCoverageTest(isInForce(record) ? [record] : []);
    const unread = listUnreadRules(catalog, record, stated);
    if (unread.length > 0) {
      const cause = stated.fault ?? 'It is not a bullet under "## Constraints".';
      const message = `${listRules(unread)} is still written there, and no longer read. ${cause}`;
      result.lapsed.push({ path: document.path, message });
    } else if (stated.rules.length === 0) {
      warnOfStrayDirectives(project, stated);
    }
    const rules = stated.rules.filter((rule) => !isEnforced({ rule, holder: stated }));
    if (rules.length === 0 || unread.length > 0) continue;
    const wait = explainWait(project, record, stated);
    if (wait)
      notify(project.workspace, {
        ...wait,
        message: `${document.path} is merged, but ${listRules(rules)} is not enforced: ${wait.message}`,
      });
    else result.missing.push({ ...record, status: 'accepted', rules, paths: stated.paths });
  }
  return result;
}

/** True where the record is in force as this very text states it, so that it need not be parsed. */
function isCurrent(record: Decision, document: SourceDocument): boolean {
  const [entry] = findEntries([document], () => false).entries;
  if (!entry) return record.rules.length === 0;
  const text = decodeText(document.bytes);
  if (!/FORBID|REQUIRE/i.test(text)) return true;
  const version = record.imports.find(({ revision }) => revision === record.proposal.revision);
  const isAllRead = RULE_KINDS.every(
    (kind) => countUnreadDirectives({ text, rules: record.rules }, kind) <= 0,
  );
  return isInForce(record) && version?.hash === entry.hash && isAllRead;
}

/** True where a person ended the decision, or a successor that everyone has did. */
function isRetiredOnPurpose(
  record: Decision,
  catalog: Catalog,
  exists: (path: string) => boolean,
): boolean {
  if (isInForce(record) || !record.ruling) return false;
  if (record.ruling.by) return true;
  return record.edges.some(({ type, to }) => {
    const successor = type === 'superseded_by' ? catalog.get(to) : null;
    return successor !== null && (!successor.source || exists(successor.source.path));
  });
}

/** Lists the rules that the record once had in force, and whose lines are there and no longer read. */
function listUnreadRules(catalog: Catalog, record: Decision, stated: StatedRules): Rule[] {
  const lines = stated.text.split('\n').filter(isDirectiveLine);
  const read = new Set(
    [...(isInForce(record) ? record.rules : []), ...(stated.fault ? [] : stated.rules)].map(
      ruleText,
    ),
  );
  const former = catalog
    .getEvents(record.id)
    .flatMap(({ event }) =>
      event.type === 'imported' && event.status === 'accepted' ? (event.content.rules ?? []) : [],
    );
  const isWritten = (rule: Rule): boolean =>
    (stated.fault !== null || countUnreadDirectives(stated, rule.kind) > 0) &&
    lines.some((line) => line.includes(rule.value));
  return former.filter((rule) => !read.has(ruleText(rule)) && isWritten(rule));
}

/** Says what a stated rule waits for. Null where only an import stands in its way, which no person made. */
function explainWait({ log }: Project, record: Decision, stated: StatedRules): Notice | null {
  const label = formatLabel(record);
  if (stated.fault) return { message: 'its status cannot be read.', hint: 'Write "Accepted".' };
  if (record.status === 'superseded')
    return { message: `${label} was superseded by an ADR that is not merged.` };
  if (record.proposal.by !== null) {
    return {
      message: `a person amended ${label}, and the amended text is in force.`,
      hint: record.amendment
        ? `The ADR's text waits as an amendment. Accept it with \`git decide accept ${label}\`.`
        : `Make the two agree: edit the ADR, or run \`git decide amend ${label}\`.`,
    };
  }
  if (log.trust.reviewers.length === 0) return null;
  return {
    message: "it waits for a reviewer's signature.",
    hint: 'A reviewer gives that with `git decide import`.',
  };
}

function warnOfStrayDirectives({ workspace }: Project, { path, text }: StatedRules): void {
  const line = text.split('\n').find(isDirectiveLine);
  if (!line) return;
  notify(workspace, {
    message: `${path} is merged, and has no rule. "${excerpt(line, 80)}" is not read as one.`,
    hint: 'Rules are bullets under "## Constraints", outside any code fence.',
  });
}

/** A folder that was moved without its line in the settings leaves records whose ADRs nobody reads. */
function warnOfEmptyPlaces(
  { workspace }: Project,
  catalog: Catalog,
  places: string[],
  documents: SourceDocument[],
): void {
  for (const place of places) {
    if (documents.some(({ path }) => isUnderAnyPath(path, [place]))) continue;
    const hadRules = catalog
      .listLookupValues('source')
      .filter((path) => isDocumentFile(path) && isUnderAnyPath(path, [place]))
      .some((path) => catalog.where('source', path).some(({ rules }) => rules.length > 0));
    if (!hadRules) continue;
    notify(workspace, {
      message: `.decide.yml lists ${place}, which held ADRs with rules and is now empty.`,
      hint: 'If they have moved, list their new place under `adr`. Otherwise take this one off the list.',
    });
  }
}

function listRules(rules: Rule[]): string {
  return formatNameList([...new Set(rules.map((rule) => excerpt(ruleText(rule), 100)))], 3);
}
