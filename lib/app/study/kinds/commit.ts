import type { Departure } from '../../../discover/history.js';
import { formatNameList } from '../../../prose/text.js';
import { truncateToBudget } from '../../../prose/tokens.js';
import { computeTaskId, type ReadingTask, TASK_PRIORITY, type TaskKind } from '../task.js';

const MESSAGE_TOKENS = 750;

export const commitKind: TaskKind = {
  guide: `\`text\` is the message of a commit that removed packages which have not come back, and \`facts\` says which. Give a finding only if the message shows that the team chose against a package, so that adding it again would be a mistake. Most do not: a package that fell out of use, was renamed, was moved into the repository, or left with a feature or in an upgrade is no decision. \`chosen\` is what took its place. Name the package in \`rejected\`, with the rule "FORBID_DEPENDENCY: NAME", which only warns until a person raises it.`,

  async *tasks(project) {
    const { listDoubtfulRemovals } = await import('../../discover/removals.js');
    yield* (await listDoubtfulRemovals(project)).map(makeCommitTask);
  },
};

function makeCommitTask({ removal, packages }: Departure): ReadingTask {
  const { commit, date, message, merge, added } = removal;
  const text = [message, merge ?? '']
    .map((part) => truncateToBudget(part, MESSAGE_TOKENS))
    .join('\n\n');
  const names = added.map(({ name }) => name);
  const source = packages[0]?.path ?? commit;
  return {
    id: computeTaskId('commit', commit, text),
    kind: 'commit',
    source: commit,
    text: text.trim(),
    facts: [
      `Made on ${date}`,
      ...packages.slice(0, 20).map(({ name, path }) => `Removed ${name} from ${path}`),
      ...(names[0] ? [`Added ${formatNameList(names, 20)}`] : []),
    ],
    worth: TASK_PRIORITY.commit,
    defaults: { date },
    onlyWarns: true,
    placeOf: () => ({ source, commit }),
    isSourceOf: (evidence) => evidence.commit === commit,
  };
}
