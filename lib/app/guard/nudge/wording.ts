import type { Repository } from '../../../git/repository.js';
import { excerpt, formatNameList } from '../../../prose/text.js';
import { groupBy } from '../../../system/lists.js';
import {
  findThreadsNamingPackages,
  mentionsText,
  type ThreadMention,
} from '../../tracker/mentions.js';
import type { StackChoice } from './choices.js';

/** The choices in one file. */
export interface Nudge {
  path: string;
  kind: StackChoice['kind'] | 'swapped';
  added: string[];
  removed: string[];
  text: string;
  /** The closed threads that have an added package in their title. */
  threads: ThreadMention[];
}

const MAX_NAMES = 6;

export function buildNudges(repo: Repository, choices: StackChoice[]): Promise<Nudge[]> {
  const byFile = groupBy(choices, ({ path }) => path);
  return Promise.all([...byFile].map(([path, inFile]) => buildNudge(repo, path, inFile)));
}

/** Returns lines that say what each file adds or removes, and which threads mention it. */
export function nudgeLines(nudges: Nudge[]): string[] {
  return nudges.flatMap(({ text, threads }) =>
    threads.length > 0
      ? [text, mentionsText('Closed issues or pull requests mention it.', threads)]
      : [text],
  );
}

async function buildNudge(repo: Repository, path: string, choices: StackChoice[]): Promise<Nudge> {
  const added = choices.filter(({ kind }) => kind !== 'removed').map(({ name }) => name);
  const removed = choices.filter(({ kind }) => kind === 'removed').map(({ name }) => name);
  const kind = added.length > 0 && removed.length > 0 ? 'swapped' : (choices[0]?.kind ?? 'added');
  const actions = {
    added: `adds ${formatNames(added)}`,
    removed: `removes ${formatNames(removed)}`,
    swapped: `swaps ${formatNames(removed)} for ${formatNames(added)}`,
    infrastructure: `adds infrastructure: ${formatNames(added)}`,
  };
  const newNames = choices.flatMap((choice) =>
    choice.kind === 'added' ? choice.word || choice.name : [],
  );
  const threads = await findThreadsNamingPackages(repo, newNames);
  return { path, kind, added, removed, text: `${excerpt(path, 200)} ${actions[kind]}.`, threads };
}

function formatNames(names: string[]): string {
  return formatNameList(
    names.map((name) => excerpt(name, 80)),
    MAX_NAMES,
  );
}
