import type { Call } from '../../agents/protocol/call.js';
import { claim, type Run, record, runEntries } from '../../agents/runs/run.js';
import { excerpt } from '../../prose/text.js';
import { checksumOfText } from '../../system/checked-file.js';
import { applicableOf, type ContextMatch, factsOf } from '../context/applicable.js';

const MOST_TOLD = 4;

/** The surest of `matches`, less those that this agent has had under the same `channel`. */
export function tell(
  run: Run,
  channel: string,
  matches: ContextMatch[],
  subject: string,
): string | undefined {
  // An amended decision is news again.
  const keyOf = ({ decision }: ContextMatch): string =>
    `${channel} ${decision.id} ${decision.proposal.revision.slice(0, 8)}`;
  const cards = claim(run, matches.slice(0, MOST_TOLD), keyOf)
    .map(applicableOf)
    .map((one) => {
      const head = `${one.ref} "${excerpt(one.title, 200)}"${one.advisory ? ' (advisory)' : ''}`;
      return [head, ...factsOf(one)].join('\n  ');
    });
  if (cards.length === 0) return undefined;
  const more = matches.length - MOST_TOLD;
  const rest = more > 0 ? [`${more} more apply: \`git decide context\` lists them.`] : [];
  return [`The team has recorded decisions that bear on ${subject}:`, ...cards, ...rest].join('\n');
}

/** A subagent has not heard what its parent was told. */
export function channelOf({ subagent }: Call): string {
  return `told:${subagent ?? ''}`;
}

/** `text`, unless another file of hooks has said it of this tool call. */
export function once(run: Run, call: Call, text: string): string | undefined {
  return claim(run, [text], () => `${channelOf(call)} ${call.id} ${checksumOfText(text)}`)[0];
}

/** Keeps `text` until after the tool, for a host that takes no context before it. */
export function hold(run: Run, text: string): void {
  record(run, { type: 'held', key: `held:${checksumOfText(text)}`, text });
}

export function release(run: Run): string[] {
  const all = runEntries(run, 'held');
  const fresh = run.entries.findLast((entry) => entry.type === 'start' && entry.fresh)?.at ?? 0;
  return claim(
    run,
    all.filter(({ at }) => at >= fresh),
    ({ key }) => key,
  ).map(({ text }) => text);
}

export function paragraphs(texts: (string | undefined)[]): string | undefined {
  return texts.filter(Boolean).join('\n\n') || undefined;
}
