import { buildInstallScript, type CiHost, GUARD_COMMAND, indentLines } from './host.js';

export const github: CiHost = {
  name: 'github',
  file: '.github/workflows/git-decide.yml',
  packed: '.github/git-decide.package',
  sharesFile: false,
  step: 'Make "git-decide" a required check, and give .github/ and .decide.yml an owner in CODEOWNERS.',
  followStep:
    "The job's token reads no other private repository. If you follow one, the job needs a token for it: docs/ci.md says how.",
  job: (source) => [
    'name: decisions',
    'on: [pull_request, merge_group]',
    'permissions:',
    '  contents: read',
    'jobs:',
    '  git-decide:',
    '    runs-on: ubuntu-latest',
    '    timeout-minutes: 15',
    '    steps:',
    '      - uses: actions/checkout@v6',
    '        with:',
    '          fetch-depth: 0',
    '      - uses: actions/setup-node@v6',
    '        with:',
    '          node-version: 24',
    '          package-manager-cache: false',
    '      - name: Install git-decide',
    '        run: |',
    ...indentLines([TOOL, 'mkdir "$tool"', ...buildInstallScript(source)], 10),
    '      - name: Check the change against the decisions',
    '        env:',
    `          QUEUE_BASE: \${{ github.event.merge_group.base_ref }}`,
    '        run: |',
    ...indentLines(
      [
        TOOL,
        `base=\${GITHUB_BASE_REF:-\${QUEUE_BASE#refs/heads/}}`,
        `${GUARD_COMMAND} --range "refs/remotes/origin/$base..HEAD" \\`,
        '  --format github --summary "$GITHUB_STEP_SUMMARY"',
      ],
      10,
    ),
  ],
};

const TOOL = 'tool="$RUNNER_TEMP/git-decide"';
