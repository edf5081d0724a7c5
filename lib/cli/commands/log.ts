import type { LogEntry } from '../../app/read/event-log.js';
import { formatLabel } from '../../domain/decision.js';
import { excerpt, toOneLine } from '../../prose/text.js';
import { authorText, nameRuling } from '../../prose/wording.js';
import type { Style } from '../../system/colour.js';
import { distinctBy } from '../../system/lists.js';
import { defineCommand } from '../command.js';
import { formatTable } from '../layout.js';

export const logCommand = defineCommand({
  name: 'log',
  group: 'Read',
  ruling: 'never',
  summary: 'Show who proposed and ruled what, newest first',
  positionals: { id: { describe: 'Only the events of this decision' } },
  options: { limit: { type: 'number', alias: 'n', describe: 'Show at most this many' } },
  examples: [['log 1', 'Read the history of decision 1']],

  async run(args, { workspace, terminal }) {
    const { readEventLog } = await import('../../app/read/event-log.js');
    const entries = await readEventLog(workspace, args);
    const rows = (): LogEntry[] => mergeUndoSteps(replaceIdsWithLabels(entries));
    return {
      data: entries,
      text: () => formatTable(rows().map((entry) => toRow(entry, terminal.style))),
    };
  },
});

function replaceIdsWithLabels(entries: LogEntry[]): LogEntry[] {
  const labels = new Map(
    entries.map((entry) => [entry.decision, formatLabel({ ...entry, id: entry.decision })]),
  );
  return entries.map((entry) => ({
    ...entry,
    detail: entry.detail.replace(/(?<= )d-[\da-f]{12}\b/g, (id) => labels.get(id) ?? id),
  }));
}

/** An undo takes several events. They are shown as one row for each decision, and one for each waiver. */
function mergeUndoSteps(entries: LogEntry[]): LogEntry[] {
  const rows = entries.flatMap((entry) => {
    const { undoes, type } = entry;
    if (!undoes) return [entry];
    const what = undoes.type === 'connected' ? 'an edge' : nameRuling(undoes.type ?? '');
    const detail = type === 'waived' ? `waived again: ${entry.detail}` : `takes back ${what}`;
    return type === 'amended' ? [] : [{ ...entry, type: 'undo', detail }];
  });
  return distinctBy(rows, ({ id, undoes, detail }) => (undoes ? undoes.event + detail : id));
}

function toRow(entry: LogEntry, style: Style): string[] {
  const { at, type, by, signer, title, detail, counts } = entry;
  const notes = [
    excerpt(title, 60),
    style.dim(toOneLine(detail)),
    counts ? '' : style.yellow('(does not count)'),
  ];
  const authorCell = (): string => {
    if (signer !== null) return `${toOneLine(signer)} (signed)`;
    return by ? excerpt(authorText(by), 30) : '';
  };
  return [
    style.dim(toOneLine(at?.slice(0, 16).replace('T', ' ') ?? '')),
    style.cyan(formatLabel({ ...entry, id: entry.decision })),
    type,
    authorCell(),
    notes.filter(Boolean).join('  '),
  ];
}
