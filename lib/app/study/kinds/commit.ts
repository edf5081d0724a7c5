import type { Departure } from '../../../discover/history.js';
import { listed } from '../../../prose/text.js';
import { headWithin } from '../../../prose/tokens.js';
import { type ReadingTask, type TaskKind, taskIdOf, WORTH } from '../task.js';

const MESSAGE_TOKENS = 750;

export const commitKind: TaskKind = {
  guide: `\`text\` is the message of a commit that removed packages which have not come back, and \`facts\` says which. Give a finding only if the message shows that the team chose against a package, so that adding it again would be a mistake. Most do not: a package that fell out of use, was renamed, was moved into the repository, or left with a feature or in an upgrade is no decision. \`chosen\` is what took its place. Name the package in \`rejected\`, with the rule "FORBID_DEPENDENCY: NAME", which only warns until a person raises it.`,

  async *tasks(project) {
    const { doubtfulRemovals } = await import('../../discover/removals.js');
    yield* (await doubtfulRemovals(project)).map(taskOf);
  },
};

function taskOf({ removal, packages }: Departure): ReadingTask {
  const { commit, date, message, merge, added } = removal;
  const text = [message, merge ?? ''].map((part) => headWithin(part, MESSAGE_TOKENS)).join('\n\n');
  const names = added.map(({ name }) => name);
  const source = packages[0]?.path ?? commit;
  return {
    id: taskIdOf('commit', commit, text),
    kind: 'commit',
    source: commit,
    text: text.trim(),
    facts: [
      `Made on ${date}`,
      ...packages.slice(0, 20).map(({ name, path }) => `Removed ${name} from ${path}`),
      ...(names[0] ? [`Added ${listed(names, 20)}`] : []),
    ],
    worth: WORTH.commit,
    defaults: { date },
    onlyWarns: true,
    placeOf: () => ({ source, commit }),
    isSourceOf: (evidence) => evidence.commit === commit,
  };
}
