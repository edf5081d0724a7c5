import type { Purged } from '../../app/share/purge.js';
import { excerpt, formatNameList, pluralise, toOneLine } from '../../prose/text.js';
import { defineCommand } from '../command.js';
import { requireConsent, YES_OPTION } from '../consent.js';

export const purgeCommand = defineCommand({
  name: 'purge',
  group: 'Rule',
  ruling: 'always',
  summary: 'Erase a decision from every clone, for a secret that got in',
  details:
    "It rewrites the log's history and the notes, and pushes them with a lease. Each clone drops the decision when it next fetches. Its number is not used again, and `undo` cannot take a purge back. To retire a decision, use `deprecate`.",
  positionals: {
    id: { required: true, describe: 'A decision, or the id of an event that cannot be read' },
  },
  options: {
    reason: { value: 'TEXT', required: true, describe: 'Why, without the secret' },
    yes: YES_OPTION,
  },
  examples: [['purge 1 --reason "It quoted a password" --yes', 'Erase decision 1']],

  async run({ id, reason, yes }, { workspace, terminal }) {
    const { purge, previewPurge } = await import('../../app/share/purge.js');
    const { decision, title, events } = await previewPurge(workspace, id);
    const what =
      title === null
        ? `event ${id}`
        : `${decision} "${excerpt(title, 50)}" (${pluralise(events.length, 'event')})`;
    await requireConsent(terminal, yes, `Erase ${what} from every clone?`);
    const purged = await purge(workspace, title === null ? id : decision, reason);
    return {
      data: { ...purged, title: undefined },
      text: () =>
        [purged.waits ? waitingText(purged) : purgedText(purged), ...fileLines(purged)].join('\n'),
    };
  },
});

function waitingText({ events, reflogs }: Purged): string {
  return [
    `Purged ${pluralise(events.length, 'event')} on this branch. The shared log keeps them until the purge is merged.`,
    'Rotate the secret now. Once the purge is merged and pulled, to drop the old log in each clone:',
    `  git reflog expire --expire=now ${reflogs.join(' ')} && git gc --prune=now`,
  ].join('\n');
}

function fileLines({ files }: Purged): string[] {
  if (!files) return [];
  const deleted = toOneLine(formatNameList(files.deleted, 5));
  const elsewhere = toOneLine(formatNameList(files.elsewhere, 5));
  return [
    deleted && `Deleted ${deleted}.`,
    elsewhere &&
      `The default branch also has ${elsewhere}. Bring this branch up to date, and delete that too.`,
    'A tracked file keeps its text in the history of every branch and pull request that held it. No purge reaches that.',
  ].filter((line): line is string => Boolean(line));
}

function purgedText({ events, pushed, local, recovery, reflogs }: Purged): string {
  const unshared = local
    ? 'It was never shared.'
    : 'Not pushed: the next push or `git decide sync` carries it.';
  return [
    `Purged ${pluralise(events.length, 'event')}. ${pushed ? `Pushed the rewritten log to ${pushed}.` : unshared}`,
    'Rotate the secret now: other clones, and the host, keep the old objects until they collect garbage.',
    'The old log is still in the reflog here. To remove it, in each clone:',
    `  git reflog expire --expire=now ${reflogs.join(' ')} && git gc --prune=now`,
    ...(recovery
      ? [
          'If this was a mistake, until then:',
          `  git show ${recovery} | git decide propose --file -`,
          'That brings back only its text, as a new proposal. It gets a new number, and its waivers and links are lost.',
        ]
      : []),
  ].join('\n');
}
