import { buildInstallScript, type CiHost, GUARD_COMMAND, indentLines } from './host.js';

const SUMMARY = 'git-decide-summary.md';
const REPORT = 'git-decide-quality.json';

const SET_UP = [
  '# The change must not supply the files that report on it.',
  `rm -rf ${SUMMARY} ${REPORT}`,
  "# A fork's pipeline runs in the fork, which has neither the target branch nor the decisions.",
  'if [ "$CI_PROJECT_PATH" != "$CI_MERGE_REQUEST_PROJECT_PATH" ]; then',
  `  git remote set-url origin "\${CI_REPOSITORY_URL%"$CI_PROJECT_PATH.git"}$CI_MERGE_REQUEST_PROJECT_PATH.git"`,
  'fi',
  'base="refs/remotes/origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"',
  'git fetch --quiet --no-tags origin "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:$base"',
  'tool=$(mktemp -d)',
];

export const gitlab: CiHost = {
  name: 'gitlab',
  file: '.gitlab-ci.yml',
  packed: '.gitlab/git-decide.package',
  sharesFile: true,
  step: 'Turn on "Pipelines must succeed", and give .gitlab-ci.yml, .gitlab/ and .decide.yml an owner in CODEOWNERS.',
  followStep: 'If you follow a private project, the job needs a token for it: docs/ci.md says how.',
  job: (source, stages) => [
    '.git-decide:',
    `  stage: ${JSON.stringify(chooseStage(stages))}`,
    '  image: node:24',
    '  needs: []',
    '  inherit:',
    '    default: [tags, retry, interruptible]',
    '  artifacts:',
    '    when: always',
    '    reports:',
    `      codequality: ${REPORT}`,
    'git-decide:',
    '  extends: .git-decide',
    '  rules:',
    '    - if: $CI_PIPELINE_SOURCE == "merge_request_event"',
    '  variables:',
    '    GIT_STRATEGY: clone',
    '    GIT_DEPTH: "0"',
    '  script:',
    ...[SET_UP, buildInstallScript(source)].flatMap((lines) => [
      '    - |',
      ...indentLines(lines, 6),
    ]),
    '    - |',
    `      ${GUARD_COMMAND} --range "$base..HEAD" \\`,
    `        --format gitlab --summary ${SUMMARY} >${REPORT}`,
    '  artifacts:',
    '    expose_as: decisions',
    `    paths: [${SUMMARY}]`,
    "# Code Quality compares with the target branch's report. Only a change has findings, so that one is empty.",
    'git-decide-baseline:',
    '  extends: .git-decide',
    '  rules:',
    '    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH',
    '    - if: $CI_COMMIT_BRANCH && $CI_COMMIT_REF_PROTECTED == "true"',
    '  variables:',
    '    GIT_STRATEGY: none',
    '  script:',
    `    - echo '[]' >${REPORT}`,
  ],
};

/** A pipeline whose jobs are all in `.pre` or `.post` does not run. */
function chooseStage(stages: string[]): string {
  const own = stages.filter((stage) => !stage.startsWith('.'));
  return own.includes('test') ? 'test' : (own[0] ?? 'test');
}
