import { formatLabel } from '../../domain/decision.js';
import { excerpt, pluralise } from '../../prose/text.js';
import type { Shared } from './share.js';

/** Returns lines that say what was received and sent, or no lines if nothing was. */
export function formatSharingLines(shared: Shared): string[] {
  const { remote, received, sent, terms_sent, renumbered } = shared;
  return [
    ...(received > 0 ? [`Received ${pluralise(received, 'decision update')} from ${remote}.`] : []),
    ...renumbered.map(formatRenumbered),
    ...(sent > 0 ? [`Sent ${pluralise(sent, 'decision update')} to ${remote}.`] : []),
    ...(terms_sent ? [`Sent the search terms and the progress of \`study\` to ${remote}.`] : []),
  ];
}

export function formatRenumbered({ id, title, from, to }: Shared['renumbered'][number]): string {
  const old = formatLabel({ id, number: from, prefix: null });
  const fresh = formatLabel({ id, number: to, prefix: null });
  return `Renumbered "${excerpt(title, 60)}" from ${old} to ${fresh}: another decision already had ${old}.`;
}
