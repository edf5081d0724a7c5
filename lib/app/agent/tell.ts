import type { Call } from '../../agents/protocol/call.js';
import {
  claimUntold,
  listRunEntries,
  listToldKeys,
  type Run,
  recordRunStep,
} from '../../agents/runs/run.js';
import type { Decision } from '../../domain/decision.js';
import { checksumOfText } from '../../system/checked-file.js';
import { type Announced, announcementText, listNamedOptions } from './announcement.js';

const MAX_ANNOUNCED = 4;
/** A rejected option may not be spelled out again, so such matches get more places. */
const MAX_WITH_REJECTED_OPTION = 8;

/**
 * Describes the surest of the `matches` that this agent has not been told of under the same
 * `channel`. The same `occasion` with the same matches is answered once, so that a hook which is
 * installed twice does not go on to the next few.
 */
export function announceDecisions(
  run: Run,
  channel: string,
  matches: Announced[],
  subject: string,
  occasion = '',
): string | undefined {
  const ids = matches.map(({ decision }) => decision.id);
  const occasionKey = `${channel} on ${checksumOfText([occasion, ...ids].join())}`;
  const told = listToldKeys(run);
  const untold = matches.filter((match) => listKeys(channel, match).some((key) => !told.has(key)));
  if (untold.length === 0 || told.has(occasionKey)) return undefined;
  const chosen = untold.filter(
    (match, place) =>
      place < (listNamedOptions(match).length > 0 ? MAX_WITH_REJECTED_OPTION : MAX_ANNOUNCED),
  );
  const keys = [occasionKey, ...chosen.flatMap((match) => listKeys(channel, match))];
  const claimed = new Set(claimUntold(run, keys, (key) => key));
  const shown = chosen.filter((match) => listKeys(channel, match).some((key) => claimed.has(key)));
  if (shown.length === 0) return undefined;
  return announcementText(subject, shown, untold.length - chosen.length);
}

/** From here on, these decisions are announced only for naming an option that they reject. */
export function markAsTold(run: Run, call: Call, decisions: Decision[]): void {
  claimUntold(run, decisions, (decision) => decisionKey(channelKey(call), decision));
}

/** A decision is told once, and once more for each rejected option that a request or an edit names. */
function listKeys(channel: string, match: Announced): string[] {
  const key = decisionKey(channel, match.decision);
  const naming = match.spelled ? 'written' : 'asked';
  const options = listNamedOptions(match).map(({ option }) => checksumOfText(option));
  return [key, ...options.map((option) => `${key} ${naming} ${option}`)];
}

/** The key includes the revision, so that an amended decision is announced again. */
function decisionKey(channel: string, { id, proposal }: Decision): string {
  return `${channel} ${id} ${proposal.revision.slice(0, 8)}`;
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
