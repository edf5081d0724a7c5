import type { UnlinkedCard } from '../../domain/cards.js';
import { type Decision, formatLabel } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { readCommits } from '../../git/history.js';
import { isAncestor, resolveCommit } from '../../git/refs.js';
import type { Repository } from '../../git/repository.js';
import type { Catalog } from '../../project/catalog.js';
import { findOwnDecision } from '../../project/find-decision.js';
import { findCardPlace } from '../../project/search-terms.js';
import type { Workspace } from '../../project/workspace.js';
import { addCards } from '../../store/cards/files.js';
import { LOCAL_TERMS_REF, TERMS_REF } from '../../store/cards/refs.js';
import { openProject } from '../open/project.js';
import { computePatchIds, type Pairing, requireCommit } from './link.js';
import { refreshNotes } from './notes.js';
import { findDecisionsBehind } from './why.js';

/** Takes back a link, however it was made. `removed` is false if that was done before. */
export async function unlink(
  workspace: Workspace,
  id: string,
  revision = 'HEAD',
): Promise<Pairing & { removed: boolean }> {
  const project = await openProject(workspace);
  const { repo } = project;
  const { decision, commit, cards } = await project.read((catalog) => {
    const decision = findOwnDecision(catalog, id);
    // `show` also lists linked commits that this clone does not have.
    const listed = decision.links.find(
      (link) => revision.length >= 7 && link.commit.startsWith(revision),
    );
    const commit = listed?.commit ?? requireCommit(repo, revision);
    const commits = catalog.isUnlinked(decision.id, commit)
      ? []
      : listCommitsToUnlink(repo, catalog, { decision, commit });
    return {
      decision,
      commit,
      cards: commits.flatMap((each) => buildCard(catalog, decision, each)),
    };
  });
  await addCards(repo, decision.local ? LOCAL_TERMS_REF : TERMS_REF, cards);
  await refreshNotes(project);
  return { decision, commit, removed: cards.length > 0 };
}

/**
 * Returns the commit, and the linked copies of it that an amend or a rebase left behind. `why`
 * would otherwise find the link again through the change that they share.
 */
function listCommitsToUnlink(
  repo: Repository,
  catalog: Catalog,
  { decision, commit }: Pairing,
): string[] {
  const [found] = resolveCommit(repo, commit) ? readCommits(repo, ['-1', commit, '--']) : [];
  if (!found) return [commit];
  const patches = computePatchIds(repo, [commit]).get(commit) ?? [];
  if (!findDecisionsBehind(catalog, found, patches).some(({ id }) => id === decision.id)) {
    const label = formatLabel(decision);
    throw new UserError('not-found', `${commit.slice(0, 10)} is not linked to ${label}.`, {
      hint: `\`git decide show ${label}\` lists its commits. Name one of them after the decision.`,
    });
  }
  const copies = decision.links.filter(
    (link) =>
      link.patches.some((patch) => patches.includes(patch)) &&
      !isAncestor(repo, link.commit, 'HEAD'),
  );
  return [commit, ...copies.map((link) => link.commit)];
}

function buildCard(catalog: Catalog, { id }: Decision, commit: string): UnlinkedCard[] {
  const links = catalog
    .getEvents(id)
    .filter(({ event }) => event.type === 'linked' && event.commit === commit)
    .map((logged) => logged.id);
  const place = findCardPlace(catalog, id);
  return place ? [{ v: 1, type: 'unlinked', ...place.anchor, commit, links: links.sort() }] : [];
}
