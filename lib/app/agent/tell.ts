import type { Call } from '../../agents/protocol/call.js';
import { claimUntold, listRunEntries, type Run, recordRunStep } from '../../agents/runs/run.js';
import { excerpt } from '../../prose/text.js';
import { checksumOfText } from '../../system/checked-file.js';
import { type ContextMatch, listDecisionFacts, toApplicable } from '../context/applicable.js';

const MAX_ANNOUNCED = 4;

/**
 * Describes the surest of `matches`, except those that this agent was already told of under the
 * same `channel`.
 */
export function announceDecisions(
  run: Run,
  channel: string,
  matches: ContextMatch[],
  subject: string,
): string | undefined {
  // The key includes the revision, so that an amended decision is announced again.
  const keyOf = ({ decision }: ContextMatch): string =>
    `${channel} ${decision.id} ${decision.proposal.revision.slice(0, 8)}`;
  const entries = claimUntold(run, matches.slice(0, MAX_ANNOUNCED), keyOf)
    .map(toApplicable)
    .map((applicable) => {
      const head = `${applicable.ref} "${excerpt(applicable.title, 200)}"${applicable.advisory ? ' (advisory)' : ''}`;
      return [head, ...listDecisionFacts(applicable)].join('\n  ');
    });
  if (entries.length === 0) return undefined;
  const more = matches.length - MAX_ANNOUNCED;
  const rest = more > 0 ? [`${more} more apply: \`git decide context\` lists them.`] : [];
  return [`The team has recorded decisions that bear on ${subject}:`, ...entries, ...rest].join(
    '\n',
  );
}

/** Each subagent has its own channel, because it has not seen what its parent was told. */
export function channelKey({ subagent }: Call): string {
  return `told:${subagent ?? ''}`;
}

/**
 * Returns `text`, unless another installation of the hook has already said it for this tool call.
 */
export function sayOnce(run: Run, call: Call, text: string): string | undefined {
  return claimUntold(
    run,
    [text],
    () => `${channelKey(call)} ${call.id} ${checksumOfText(text)}`,
  )[0];
}

/** Keeps `text` until after the tool, for a host that takes no context before it. */
export function holdUntilAfterTool(run: Run, text: string): void {
  recordRunStep(run, { type: 'held', key: `held:${checksumOfText(text)}`, text });
}

export function releaseHeldTexts(run: Run): string[] {
  const all = listRunEntries(run, 'held');
  const clearedAt = run.entries.findLast((entry) => entry.type === 'start' && entry.fresh)?.at ?? 0;
  return claimUntold(
    run,
    all.filter(({ at }) => at >= clearedAt),
    ({ key }) => key,
  ).map(({ text }) => text);
}

export function joinParagraphs(texts: (string | undefined)[]): string | undefined {
  return texts.filter(Boolean).join('\n\n') || undefined;
}
