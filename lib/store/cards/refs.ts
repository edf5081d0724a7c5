import { readRefs } from '../../git/refs.js';
import type { Log } from '../log.js';

export const TERMS_REF = 'refs/decisions/terms';
/** The ref for the cards of decisions that stay in this clone. None of our refspecs matches it. */
export const LOCAL_TERMS_REF = 'refs/decisions-local/terms';

export interface CardTips {
  shared: string | null;
  tracking: string | null;
  local: string | null;
}

export const NO_CARDS: CardTips = { shared: null, tracking: null, local: null };

export function termsBranch({ branch }: Log): string | null {
  return branch === null ? null : `${branch}-terms`;
}

export function remoteTermsRef(log: Log): string {
  return log.branch === null ? TERMS_REF : `refs/heads/${termsBranch(log)}`;
}

/**
 * Returns the ref that the remote's cards are fetched to. The log's own refspecs fetch them, since
 * those are globs.
 */
export function termsTrackingRef({ branch }: Pick<Log, 'branch'>, remote: string): string {
  return `refs/decisions-remotes/${remote}/${branch === null ? 'terms' : 'log-terms'}`;
}

export function readCardTips(log: Log): CardTips {
  const { repo, remote } = log;
  const tracking = remote === null ? null : termsTrackingRef(log, remote);
  const tips = readRefs(repo, [TERMS_REF, LOCAL_TERMS_REF, ...(tracking ? [tracking] : [])]);
  return {
    shared: tips[TERMS_REF] ?? null,
    tracking: (tracking && tips[tracking]) ?? null,
    local: tips[LOCAL_TERMS_REF] ?? null,
  };
}

export function areCardTipsEqual(a: CardTips, b: CardTips): boolean {
  return a.shared === b.shared && a.tracking === b.tracking && a.local === b.local;
}
