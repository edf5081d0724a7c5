// The text of `git decide help rules`.
import type { RuleKind } from '../domain/rule.js';
import type { Style } from '../system/colour.js';

export interface Recipe {
  /** What the team wants. */
  goal: string;
  /** A command to copy into a POSIX shell. */
  command: string;
}

type Row = [goal: string, title: string, chosen: string, rule: string, path?: string];

// biome-ignore format: a recipe reads best as a goal with its command under it.
const RECIPES: Record<RuleKind, Row[]> = {
  FORBID_DEPENDENCY: [
    ['Ban a package', 'Dates', 'date-fns', 'moment'],
    ['Stay below a version', 'React', 'Stay on 19', '{value: react, versions: ">=20"}'],
    ['Allow only the listed packages',
      'Few dependencies', 'Only zod', '{value: "*", except: [zod], in: manifest}'],
  ],
  FORBID_IMPORT: [
    ['Keep one folder from importing another',
      'Handlers use services', 'Call src/services', 'src/db', 'src/handlers/**'],
    ['Use a library only through its wrapper',
      'HTTP', 'Use src/http.ts', '{value: axios, exclude_paths: [src/http.ts]}'],
  ],
  REQUIRE_LAYERS: [
    ['Order the layers: each may import only those to its right',
      'Layers', 'Imports point inwards', 'src/ui > src/app > src/core'],
  ],
  FORBID_CODE: [
    ['Ban a call or a construct. $X is any one part, and $$$ any number of them',
      'Logging', 'Use the logger', 'console.log($$$)', 'src/**'],
  ],
  FORBID_LITERAL: [
    ['Ban an exact text, and only warn of it',
      'Wording', 'Say allowlist', '{value: whitelist, level: warn}'],
  ],
  FORBID_PATTERN: [
    ['Ban a regular expression (RE2)', 'Queries', 'Name the columns', '(?i)select\\s+\\*', '**/*.sql'],
  ],
  FORBID_PATH: [
    ['Freeze a folder', 'Legacy code', 'It is frozen', 'src/legacy/**'],
    ['Keep agents from editing generated files. People and generators are not stopped',
      'Generated code', 'Run the generator', '{value: "gen/**", by: agent}'],
    ['Allow no new files of a type, and leave the old ones',
      'TypeScript', 'New code is TypeScript', '{value: "src/**/*.js", on: added}'],
  ],
  REQUIRE_NAME: [
    ['Name new files in PascalCase, camelCase, kebab-case or snake_case',
      'Component names', 'PascalCase', 'PascalCase', 'src/components/**'],
  ],
  REQUIRE_PATH: [['Keep a file', 'Security policy', 'Keep SECURITY.md', 'SECURITY.md']],
  REQUIRE_PATTERN: [
    ['Require a text in each new file',
      'Licence', 'A header in each file', 'SPDX-License-Identifier', 'lib/**'],
  ],
  REQUIRE_CHANGE: [
    ['Require that some files change together with another, by the time of the push',
      'Changelog', 'An entry for each API change', 'CHANGELOG.md', 'api/**'],
  ],
  REQUIRE_MESSAGE: [
    ['Require a form of commit message',
      'Commit messages', 'Conventional Commits', '^(feat|fix|docs|test|chore)(\\(.+\\))?!?: .+'],
  ],
  FORBID_MESSAGE: [
    ['Ban a form of commit message', 'Unfinished commits', 'Finish first', '(?i)^wip\\b'],
  ],
  FORBID_COMMAND: [
    ["Stop an agent's shell command. People are not stopped",
      'Package manager', 'pnpm', 'npm install'],
  ],
};

const WITHOUT_RULE: Recipe = {
  goal: 'Record what no rule can check. Agents are told of it, and it blocks nothing',
  command:
    'git decide propose "Queues" --chosen "A Postgres table" --reject "Kafka: nobody here runs it" --accept',
};

const OPENING = `A rule stops a commit, a push or an agent's edit that newly breaks it. Old violations pass.
Try one first, on today's files and the recent commits. This records nothing:
  git decide guard --rule 'FORBID_DEPENDENCY: moment'`;

const CLOSING = `Without --accept it waits for \`git decide review\`. --rationale says why, and --rule and --path can be repeated.
Paths are globs from the repository root. Any rule takes {value: …, level: warn} or {value: …, exclude_paths: [GLOB]}.

No rule can check branch names, who reviews, the size of a file or a change, test coverage, types, or what code means.
Record such a decision with no rule, and leave the check to your forge, linter or CI.

After a block, \`git decide waive ID --change --reason "…"\` lets that one change through.
After a slip, \`git decide undo\` takes back your last ruling.`;

export function listRecipes(): Recipe[] {
  const recipes = Object.entries(RECIPES).flatMap(([kind, rows]) =>
    rows.map(([goal, title, chosen, value, path]) => {
      const flags = `--rule '${kind}: ${value}'${path ? ` --path '${path}'` : ''} --accept`;
      return { goal, command: `git decide propose "${title}" --chosen "${chosen}" ${flags}` };
    }),
  );
  return [...recipes, WITHOUT_RULE];
}

export function recipesText({ bold }: Style): string {
  const recipes = listRecipes().map(({ goal, command }) => `${bold(goal)}\n  ${command}`);
  return [OPENING, ...recipes, CLOSING].join('\n\n');
}
