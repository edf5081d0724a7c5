import type { Fetched } from '../../app/share/fetch-followed.js';
import { pluralise } from '../../prose/text.js';
import { defineCommand } from '../command.js';

export const followCommand = defineCommand({
  name: 'follow',
  group: 'Share',
  ruling: { with: 'url' },
  summary: "Bring in another repository's decisions, read-only",
  details:
    "It reads that repository's log, or its ADR folder if it has none. Its decisions appear as NAME:12, and `sync` refreshes them.",
  positionals: {
    name: { required: true, describe: 'A short name for it' },
    url: { required: true, describe: 'Where git fetches it from' },
  },
  options: {
    binding: { type: 'boolean', describe: 'Enforce its rules here and in CI' },
    pin: { value: 'COMMIT', describe: 'Stay at this commit. HEAD means its latest one' },
  },
  examples: [
    [
      'follow platform ../platform --binding',
      "Enforce the platform repository's decisions in this one",
    ],
  ],

  async run(args, { workspace }) {
    const { follow } = await import('../../app/share/follow.js');
    const fetched = await follow(workspace, args);
    const effect = fetched.binding
      ? 'Its rules are enforced here.'
      : 'They are only advice here. To enforce them, follow it again with --binding.';
    return {
      data: fetched,
      text: () => `${fetchedText(fetched)} ${effect}\nCommit .decide.yml to share this.`,
    };
  },
});

export const unfollowCommand = defineCommand({
  name: 'unfollow',
  group: 'Share',
  ruling: 'always',
  summary: 'Stop following a repository',
  positionals: { name: { required: true, describe: 'The name that it was followed under' } },
  examples: [['unfollow platform', 'Drop its decisions from this repository']],

  async run({ name }, { workspace }) {
    const { unfollow } = await import('../../app/share/follow.js');
    const data = await unfollow(workspace, name);
    return {
      data,
      text: () => `No longer following ${data.name}. Commit .decide.yml to share this.`,
    };
  },
});

export function fetchedText({ name, decisions, from, commit }: Fetched): string {
  return `Following ${name}: ${pluralise(decisions, 'decision')} from its ${from} at ${commit.slice(0, 10)}.`;
}
