import { type Decision, formatLabel } from '../../domain/decision.js';
import { byNumber } from '../../domain/order.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { excerpt } from '../../prose/text.js';
import { rebuildNotes } from '../../store/notes.js';

/** Brings refs/notes/decisions in line with the log's links. */
export async function refreshNotes(project: Project): Promise<void> {
  const read = (catalog: Catalog) => ({
    linked: catalog.where('flag', 'linked'),
    tips: catalog.tips(),
    purges: catalog.purges(),
  });
  const merged = project.asMerged();
  // The cards say which links were removed, and a hook reads them only where that can matter.
  const terms = await merged.read((catalog) => catalog.listLookupValues('commit', 1).length > 0, {
    terms: false,
  });
  const { linked, tips, purges } = await merged.read(read, { terms, index: false });
  // With no log to rebuild them from, fetched notes are better left alone.
  if (tips.log === null) return;
  const notes = new Map<string, string>();
  for (const decision of linked.filter(({ local }) => !local).sort(byNumber)) {
    for (const { commit } of decision.links)
      notes.set(commit, (notes.get(commit) ?? '') + formatNoteLine(decision));
  }
  await rebuildNotes(project.log, notes, purges);
}

function formatNoteLine(decision: Decision): string {
  const { id, number, title, chosen, status } = decision;
  const name = number === null ? id : `${formatLabel(decision)} (${id})`;
  const choice = chosen && chosen !== title ? `: ${excerpt(chosen, 100)}` : '';
  return `${name} ${excerpt(title, 120)}${choice}${status === 'accepted' ? '' : ` [${status}]`}\n`;
}
