import { defineCommand } from '../command.js';
import { formatHeadline } from '../decision-text.js';

export const linkCommand = defineCommand({
  name: 'link',
  group: 'Enforce',
  ruling: 'never',
  summary: 'Record that a commit carries out a decision',
  details:
    'A `Decision: ID` trailer in a commit message does the same. `why` and `git log --notes=decisions` show the links.',
  positionals: {
    id: { required: true, describe: 'An id, an id prefix, or a number' },
    commit: { describe: 'HEAD by default' },
  },
  options: { remove: { type: 'boolean', describe: 'Take the link back, for everyone' } },
  examples: [
    ['link 1', 'Link decision 1 to the last commit'],
    ['link 1 --remove', 'Take that link back'],
  ],

  async run(args, { workspace, terminal }) {
    if (args.remove) {
      const { unlink } = await import('../../app/links/unlink.js');
      const { decision, commit, removed } = await unlink(workspace, args.id, args.commit);
      const text = (): string =>
        `${removed ? 'Unlinked' : 'Already unlinked'} ${commit.slice(0, 10)} from ${formatHeadline(decision, terminal.style)}`;
      return { data: { id: decision.id, number: decision.number, commit, removed }, text };
    }
    const { link } = await import('../../app/links/link.js');
    const { decision, commit, created } = await link(workspace, args.id, args.commit);
    const text = (): string =>
      `${created ? 'Linked' : 'Already linked'} ${commit.slice(0, 10)} to ${formatHeadline(decision, terminal.style)}`;
    return { data: { id: decision.id, number: decision.number, commit, created }, text };
  },
});
