import { UserError } from '../domain/errors.js';
import { type DecisionEvent, isSignable } from '../domain/event.js';
import { SIGNING_HINT, type SigningKey, signTexts } from '../git/ssh-signing.js';
import { type Encoded, encodeEvent } from './codec.js';
import type { Log } from './log.js';
import { canonicalizeSignature, findSigner, NAMESPACE, signedText } from './signature.js';

/**
 * Returns the same events, in order, with the rulings signed. A signature changes an event's id,
 * and later events of the same decision name that id. So events are signed in rounds: each
 * decision's first event, then each decision's second, and so on.
 */
export function signEvents(log: Log, key: SigningKey, drafts: Encoded[]): Encoded[] {
  const final = new Map<string, Encoded>();
  const finalId = (id: string): string => final.get(id)?.id ?? id;
  for (const round of groupIntoRounds(drafts)) {
    const events = round.map(({ event }) => replaceEventIds(event, finalId));
    const rulings = events.filter(isSignable);
    const texts = rulings.map((event) => signedText({ ...event }, log.trust.logId));
    const signatures = signTexts(log.repo, key, NAMESPACE, texts);
    for (const [index, event] of rulings.entries())
      attachSignature(log, key, event, signatures[index]);
    for (const [index, event] of events.entries()) {
      final.set(round[index]?.id ?? '', encodeEvent(event));
    }
  }
  return drafts.map((draft) => final.get(draft.id) ?? draft);
}

/**
 * Verifies the signature and sets it on `event`. Anything but a valid signature by this key would
 * make a ruling that does not count.
 */
function attachSignature({ trust }: Log, key: SigningKey, event: DecisionEvent, sig = ''): void {
  const reviewers = [{ name: 'signer', key: key.publicKey }];
  if (findSigner({ ...event, sig }, { ...trust, reviewers }) === null) {
    throw new UserError('signing', 'The signing program gave no valid signature by your key.', {
      hint: SIGNING_HINT,
    });
  }
  event.sig = canonicalizeSignature(sig)[0];
}

function groupIntoRounds(drafts: Encoded[]): Encoded[][] {
  const rounds: Encoded[][] = [];
  const counts = new Map<string, number>();
  for (const draft of drafts) {
    const round = counts.get(draft.event.decision) ?? 0;
    counts.set(draft.event.decision, round + 1);
    rounds[round] ??= [];
    rounds[round].push(draft);
  }
  return rounds;
}

function replaceEventIds(event: DecisionEvent, finalId: (id: string) => string): DecisionEvent {
  const copy = { ...event, after: event.after.map(finalId).sort() };
  if ('revision' in copy) copy.revision = finalId(copy.revision);
  return copy;
}
