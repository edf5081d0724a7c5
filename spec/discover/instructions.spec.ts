import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';
import { discovered } from './shop.js';

async function foundIn(files: Record<string, string>) {
  using box = new Sandbox();
  return (await discovered(box.repo().write(files).commit('Start'), 'instructions')).found;
}

const rulesOf = (found) =>
  found.flatMap(({ rules }) => rules.map(({ kind, value }) => `${kind} ${value}`)).sort();

test('a plain order whose kind is certain gives a rule, with its place', async () => {
  const lines = [
    '\ufeff# Rules for Claude',
    '- Never use the `moment` package.',
    '- **NEVER** use pip',
    '- Do not use `git push --force`!',
    '- Do not run `rails dbconsole` or `./deploy.sh`',
    '- ❌ Don’t use `console.log()` anywhere.',
    '- **Errors**: never use `panic!`, because callers cannot recover.',
    '- Never call `eval`. Never import `left-pad`.',
    '- Do not edit `gen/` or `schema.json`.',
  ];
  const found = await foundIn({
    'AGENTS.md': lines.join('\r\n'),
    'package.json': '{"dependencies": {"left-pad": "1"}}',
    'gen/api.js': '',
    'schema.json': '{}',
  });
  assert.equal(rulesOf(found), [
    'FORBID_COMMAND ./deploy.sh',
    'FORBID_COMMAND git push --force',
    'FORBID_COMMAND pip',
    'FORBID_COMMAND rails dbconsole',
    'FORBID_DEPENDENCY left-pad',
    'FORBID_DEPENDENCY moment',
    'FORBID_LITERAL console.log(',
    'FORBID_LITERAL eval(',
    'FORBID_LITERAL panic!',
    'FORBID_PATH gen/**',
    'FORBID_PATH schema.json',
  ]);
  const { source, line } = found.find(({ title }) => title.includes('moment')).evidence[0];
  assert.equal([source, line], ['AGENTS.md', 2]);
  const warning = found.flatMap(({ rules }) => rules.filter(({ level }) => level === 'warn'));
  assert.equal(rulesOf([{ rules: warning }]), ['FORBID_PATH gen/**', 'FORBID_PATH schema.json']);
});

test('a name whose kind nothing proves is left to a reader', async () => {
  const lines = [
    'Never use `ink-black`.',
    'Do not use `current_user`.',
    'Never use `debug.log`.',
    'Never use the old package.',
    'Do not run migrations.',
    'Do not edit `missing/`.',
    'Never use `eval()` or `any`.',
  ];
  assert.equal(await foundIn({ 'AGENTS.md': lines.join('\n\n') }), []);
});

test('an order that is hedged, narrowed, quoted or our own is left to a reader', async () => {
  const bullets = [
    'Never call `a()` except in scripts.',
    'In tests, never call `b()`.',
    'Never call `c()` in `web/`.',
    'Never call `d()` directly.',
    'Never call `e()`. It is fine in scripts.',
    'Never call `f()`. Scripts are exempt.',
    'Never call `g()`.\n  - Scripts are exempt.',
    '**Tests**: never call `h()`.',
    'Should we never call `i()`?',
    'Avoid `j()`.',
    'Use `k()` rather than `l()`.',
    '~~Never call `m()`.~~',
    'Never run `vitest`; use `vitest run`.',
  ];
  const sections = [
    bullets.map((bullet) => `- ${bullet}`).join('\n'),
    '## In tests\n### Mocks\nNever call `n()`.',
    '## The site (`web/`)\nNever call `o()`.',
    '## Servers\nBackend only:\n- Never call `p()`.',
    '## Time\nNever call `q()`.\n\nExcept at start-up.',
    '```\nNever call `r()`.\n```',
    '<!-- git-decide:start -->\nNever call `s()`.\n<!-- git-decide:end -->',
  ];
  assert.equal(rulesOf(await foundIn({ 'CLAUDE.md': sections.join('\n\n') })), []);
});

test('the proposal keeps what the bullet says to use, and names its heading as a caveat', async () => {
  const text = '# Shop\n## Dates/times\n- Use `clock.now()`. Do NOT call `Date.now()`.';
  const [{ title, chosen, confidence, caveats }] = await foundIn({ 'AGENTS.md': text });
  assert.equal(
    [title, chosen, confidence, /“(.*)”/.exec(caveats[0])?.[1]],
    ['Do not call Date.now()', 'Use clock.now(). Do NOT call Date.now().', 'high', 'Dates/times'],
  );
});

test('it reads what a host always loads, and no rule file that is applied on request', async () => {
  const ban = (name, frontMatter = '') =>
    `${frontMatter && `---\n${frontMatter}\n---\n`}Never call \`${name}()\`.\n`;
  const found = await foundIn({
    'CLAUDE.md': '@docs/house.md\n\nSee [the old rules](docs/old.md).\n',
    'docs/house.md': ban('imported'),
    'docs/old.md': ban('linked'),
    '.claude/AGENTS.md': ban('hosted'),
    '.claude/rules/all.md': ban('claude'),
    'pay/AGENTS.override.md': ban('override'),
    '.cursor/rules/always.mdc': ban('always', 'alwaysApply: true'),
    '.cursor/rules/task.mdc': ban('task', 'description: Migrations\nglobs:\nalwaysApply: false'),
    '.cursor/rules/bare.mdc': ban('bare'),
    '.windsurf/rules/on.md': ban('windsurf', 'trigger: always_on'),
    '.windsurf/rules/model.md': ban('model', 'trigger: model_decision\nglobs: src/**'),
    '.github/instructions/all.instructions.md': ban('copilot', 'applyTo: "**"'),
    '.github/instructions/ask.instructions.md': ban('asked', 'description: Releases'),
    '.clinerules/workflows/ship.md': ban('workflow'),
  });
  assert.equal(
    found
      .map(({ rules, paths, evidence }) => `${rules[0].value}${paths} ${evidence[0].line}`)
      .sort(),
    [
      'always( 4',
      'claude( 1',
      'copilot( 4',
      'hosted( 1',
      'imported( 1',
      'override(pay/** 1',
      'windsurf( 4',
    ],
  );
});

test('each file speaks for its folder or its globs, and a nested one can reverse it', async () => {
  const found = await foundIn({
    'AGENTS.md': 'Never use the `moment` package.\n',
    'legacy/AGENTS.md': 'Dates here use moment.\n',
    'web/AGENTS.md': 'Never use the `jquery` package.\n',
    '.cursor/rules/api.mdc': '---\nglobs: api/**\n---\nNever use the `axios` package.\n',
  });
  const scopes = found.map(({ rules: [rule], paths }) => [rule.value, paths, rule.exclude_paths]);
  assert.equal(JSON.parse(JSON.stringify(scopes.sort())), [
    ['axios', ['api/**'], null],
    ['jquery', ['web/**'], null],
    ['moment', [], ['legacy/**']],
  ]);
});

test('the package manager in use forbids its rivals, but where they have a folder', async () => {
  const [{ chosen, rules }] = await foundIn({ 'pnpm-lock.yaml': 'a', 'site/yarn.lock': 'b' });
  const rule = (value) => rules.find((one) => one.value === value);
  assert.equal([chosen, rule('yarn add').exclude_paths], ['pnpm', ['site/**']]);
  assert.ok(rule('npm install') && !rule('pnpm add'));
  assert.equal(await foundIn({ 'pnpm-lock.yaml': 'a', 'yarn.lock': 'b' }), []);
});

test.run();
