// Small trees, each with one linter's config and code on both sides of its bans.

export interface Trial {
  name: string;
  linter: string;
  files: Record<string, string>;
  /**
   * The differences that are accepted. Each pattern matches `path: code`, and its words must be in
   * a caveat, or in a note of what was left out.
   */
  said?: [place: RegExp, words: string][];
}

const SPECIFIERS =
  `kit kit/a kit/a/b kit/a/b/c kit/b kit/b/c kit-ui kit-ui/a KIT Kit/a ./kit ../kit/a other/kit
  @kit/a @kit/a/b @kit/a/b/c @kit/b @kit/b/c @kit/b/c/d #kit/a fs node:fs fs/promises`.split(/\s+/);
const IMPORTS = SPECIFIERS.map((name) => `import a from '${name}';`);
const FORMS = [
  "import 'kit';",
  "import a from 'kit';",
  "import { get } from 'kit';",
  "import { set } from 'kit';",
  "import * as all from 'kit';",
  "import type { get } from 'kit';",
  "import { type get } from 'kit';",
  "export { get } from 'kit';",
  "export { default } from 'kit';",
  "export * from 'kit';",
  "const a = require('kit');",
  "const a = await import('kit');",
  "import a = require('kit');",
  "import get from 'kit/get';",
  "import get from 'kit.get';",
  "import { get } from 'kit/a';",
  "import { get } from 'fs';",
  "import { get } from 'node:fs';",
  "export { get } from 'fs';",
];
const GROUPS =
  `kit; kit/*; kit/**; kit kit/*; kit kit/**; kit*; kit-*; kit/a; kit/*/*; /kit; kit/; **/kit/**; ../*; fs; #kit/*;
  @kit; @kit/*; @kit/**; @kit/*/*; @kit/*/*/*; @kit/*/**; @kit/{a,b}; @kit/* !@kit/a; @kit/** !@kit/a; !@kit/a @kit/*;
  kit/* !kit/a; kit !kit/a; @kit/*/*/* !@kit/a/b/*`.split(/;\s+/);

const SCRIPT_GAPS: Trial['said'] = [
  [/theirs.*'(?:KIT|Kit\/a|\.\/kit|\.\.\/kit\/a|other\/kit)'/, 'in another case'],
  [/theirs.*\* (?:as all )?from/, 'import *'],
  [/require\(/, 'require()'],
  [/'kit[./]get'/, 'a module of that name'],
  [/theirs.*await import/, 'also stops an import()'],
  [/\{ type get/, 'import { type A }'],
  [/import 'kit'/, 'takes no names'],
  [/theirs.*\{ get \} from 'kit\/a'/, 'within a longer'],
  [/theirs.*'@kit\/a\//, 'submodules of an exception'],
  [/theirs/, 'a rule cannot express'],
  [/theirs/, 'cannot be a rule'],
];

function buildScriptTrials(name: string, options: object, lines: string[]): Trial[] {
  const rules = { 'no-restricted-imports': ['error', options] };
  const { paths = [], patterns } = options as { paths?: { name: string }[]; patterns?: object[] };
  const table = Object.fromEntries(
    paths.map(({ name, ...rest }) => [name, { message: 'No.', ...rest }]),
  );
  const noRestrictedImports = { level: 'error', options: { paths: table, patterns } };
  const configs = {
    eslint: { '.eslintrc.json': JSON.stringify({ root: true, rules }) },
    oxlint: { '.oxlintrc.json': JSON.stringify({ rules }) },
    biome: {
      'biome.json': JSON.stringify({ linter: { rules: { style: { noRestrictedImports } } } }),
    },
  };
  const code = Object.fromEntries(lines.map((line, at) => [`src/app/f${at}.ts`, `${line}\n`]));
  const isInBiome = !/regex|allowTypeImports|group.*importNames/.test(JSON.stringify(options));
  return Object.entries(configs)
    .filter(([linter]) => linter !== 'biome' || isInBiome)
    .filter(([linter]) => linter === 'eslint' || !name.includes('(?!'))
    .map(([linter, config]) => ({
      name,
      linter,
      files: { ...config, ...code },
      said: SCRIPT_GAPS,
    }));
}

const SCRIPT_TRIALS = [
  ...GROUPS.flatMap((group) =>
    buildScriptTrials(group, { patterns: [{ group: group.split(' ') }] }, IMPORTS),
  ),
  ...[
    { paths: [{ name: 'kit/*' }, { name: 'fs' }] },
    { patterns: [{ regex: '^kit/[^/]+$' }] },
    { patterns: [{ regex: '^kit$|/c$' }] },
    { patterns: [{ regex: '^@kit/(?!a)' }] },
  ].flatMap((options) => buildScriptTrials(JSON.stringify(options), options, IMPORTS)),
  ...[
    { paths: [{ name: 'kit' }] },
    { paths: [{ name: 'kit', allowTypeImports: true }] },
    { paths: [{ name: 'kit', importNames: ['get'] }] },
    { paths: [{ name: 'kit', importNames: ['default'] }] },
    { paths: [{ name: 'kit', allowImportNames: ['get'] }] },
    { paths: [{ name: 'fs', importNames: ['get'] }] },
    { patterns: [{ group: ['k*t'] }] },
    { patterns: [{ group: ['k*t'], allowTypeImports: true }] },
    { patterns: [{ group: ['kit'], importNames: ['get'] }] },
  ].flatMap((options) => buildScriptTrials(JSON.stringify(options), options, FORMS)),
  {
    name: 'eslint-plugin-n',
    linter: 'eslint',
    files: {
      'eslint.config.mjs': `import n from 'eslint-plugin-n';
export default [{ plugins: { n }, rules: { 'n/no-restricted-import': ['error', ['kit/*', '@kit/**']] } }];`,
      ...Object.fromEntries(IMPORTS.map((line, at) => [`src/f${at}.js`, line])),
    },
  },
];

const PYTHON_FILES =
  `a.py test_a.py test_data/a.py tests/a.py tests/unit/a.py tests/unit/test_b.py pkg/a.py pkg/gen.py pkg/tests/a.py
  pkg/x/gen.py pkg/x/y/gen.py pkg/x/tests/a.py dist/a.py pkg/_build/a.py venv/a.py .tox/a.py build/a.py`.split(
    /\s+/,
  );
const RUFF_BAN =
  '[lint.flake8-tidy-imports.banned-api]\n"old".msg = "No."\n"os.system".msg = "No."';

function buildRuffTrial(setting: string, more = {}): Trial {
  const code = Object.fromEntries(PYTHON_FILES.map((path) => [path, 'import old\n']));
  const files = { 'ruff.toml': `${setting}\n[lint]\nselect = ["TID"]\n${RUFF_BAN}`, ...code };
  const name = [setting, ...Object.keys(more)].join(' ').replaceAll('\n', ' ');
  return { name, linter: 'ruff', files: { ...files, ...more } };
}

const ignoring = (glob: string): string => `[lint.per-file-ignores]\n"${glob}" = ["TID251"]`;
const RUFF_TRIALS = [
  ...`tests tests/ tests/* tests/** tests/*.py tests/**.py tests/**/*.py */tests/* **/tests/** pkg/*/gen.py test_*.py
    tests/*/test_*.py *test* gen.py ./a.py {tests,pkg}/* !pkg/**.py !gen.py`
    .split(/\s+/)
    .map((glob) => buildRuffTrial(ignoring(glob))),
  ...[
    'exclude = ["tests"]',
    'extend-exclude = ["pkg/*/y", "tests/"]',
    'include = ["pkg/*.py"]',
  ].map((setting) => buildRuffTrial(setting)),
  ...['pkg/tests/**', 'tests/**', 'gen.py'].map((glob) =>
    buildRuffTrial(ignoring(glob), { 'pkg/ruff.toml': 'extend = "../ruff.toml"' }),
  ),
  buildRuffTrial('extend-exclude = ["pkg/x"]', { 'pkg/ruff.toml': 'extend = "../ruff.toml"' }),
  buildRuffTrial('', {
    'forms.py':
      'import os as o\no.system("a")\nfrom os import system\nimport old.a\nimport older\n',
  }),
];

const GO_IMPORTS = ['log', 'log/slog', 'math/rand', 'math/rand/v2', 'hash/crc32', 'io/ioutil'];
const GO_FILES = 'a/a.go a/a_test.go a/testdata/a.go a/_old/a.go examples/a.go cmd/x/a.go'.split(
  ' ',
);

function buildGoTrial(settings: object, exclusions = {}): Trial {
  const source = [
    'package a',
    'import "fmt"',
    ...GO_IMPORTS.map((name) => `import _ "${name}"`),
    'var _ = func() {\nfmt.Println(1)\nfmt.Printf("")\npanic(1)\n}\n',
  ].join('\n');
  const linters = { enable: Object.keys(settings), settings, exclusions };
  return {
    name: JSON.stringify({ ...settings, ...exclusions }),
    linter: 'golangci',
    files: {
      'go.mod': 'module example.com/app\ngo 1.22\n',
      '.golangci.yml': JSON.stringify({ version: '2', linters }),
      'a/made.go': `// Code generated by a tool. DO NOT EDIT.\n\n${source}`,
      'a/vendor/example.org/b/a.go': source,
      ...Object.fromEntries(GO_FILES.map((path) => [path, source])),
    },
    said: [
      [/made\.go/, 'generated'],
      [/_old/, 'start with _'],
      [/crc32/, 'as a prefix'],
      [/"log"/, 'log itself'],
    ],
  };
}

const denying = (names: string[], more = {}) => ({
  depguard: { rules: { main: { deny: names.map((pkg) => ({ pkg })), ...more } } },
});
const GO_TRIALS = [
  buildGoTrial(denying(['log', 'math/rand$', 'hash/crc'])),
  buildGoTrial(denying(['log/', 'io/*'], { files: ['!$test'] })),
  buildGoTrial(denying(['log'], { allow: ['log/slog'], 'list-mode': 'lax' })),
  buildGoTrial(denying(['log'], { allow: ['$gostd', 'log/slog'] })),
  buildGoTrial(denying(['log'], { files: ['**/cmd/**'] }), { generated: 'disable' }),
  buildGoTrial({ forbidigo: {} }, { paths: ['examples$', '^cmd/'] }),
  buildGoTrial(
    { forbidigo: { forbid: [{ pattern: '^panic$' }, { pattern: '^fmt\\.Print.*$' }] } },
    { rules: [{ path: '_test\\.go', linters: ['forbidigo'] }] },
  ),
];

export const TREES: Trial[] = [...SCRIPT_TRIALS, ...RUFF_TRIALS, ...GO_TRIALS];
