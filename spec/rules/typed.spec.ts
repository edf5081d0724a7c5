import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toFailure } from '../../lib/domain/errors.js';
import { readAdr } from '../../lib/importers/adr.js';
import { findMatchingGlob } from '../../lib/rules/glob.js';
import { parseConstraints, parseTypedRule } from '../../lib/rules/grammar.js';

async function read(text: string) {
  const doubts: string[] = [];
  const { value } = await parseTypedRule(text, { doubt: (one) => doubts.push(one) });
  return { value, doubts };
}

const UNDERSTOOD: Record<string, Record<string, string[]>> = {
  FORBID_DEPENDENCY: {
    moment: [
      '“moment”',
      '‘moment’.',
      '« moment »',
      '**moment**',
      'moment.',
      'moment!',
      'moment\u200b;',
      '`moment` (use `date-fns`)',
      'moment — too big',
      'moment # old',
      'moment <!-- old -->',
      '"moment" because it is big',
    ],
    typing_extensions: ['typing\\_extensions'],
    'org.slf4j:slf4j-api': [],
    '@aws-sdk/*': ['@aws-sdk/\\*'],
    'gopkg.in/yaml.v2': [],
  },
  FORBID_IMPORT: {
    'example.com/shop/internal': ['example.com/shop/internal/...'],
    'com.acme.db': ['com.acme.db..'],
    'src/db': ['src/db (use the service layer)', 'src/db (old)'],
    'std::env::var': ['std::env::var()'],
    'App\\Legacy': [],
    'app/@modal/[id]': [],
    'https://deno.land/x/oak': [],
  },
  FORBID_PATH: {
    'src/old/**': [
      'src/old/** (frozen)',
      'src/old/**  # frozen',
      'src/old/\\*\\*',
      '“src/old/**”',
      'src/old/**.',
      './src/old/...',
      'src//old/./**',
      '/src/old/**',
    ],
    '**/__tests__/*.{js,ts}': ['**/\\_\\_tests\\_\\_/\\*.{js, ts}'],
    'docs/Notes (do not edit)/**': [],
    'app/(admin)/a, b.txt': [],
    'home/index/a.ts': [],
    'My Documents': [],
    'gen/**/*.ts': ['gen/**.ts'],
    'art/Icon - Dark.png': [],
  },
  FORBID_COMMAND: {
    'npm install': [
      'npm install.',
      'npm install ...',
      'npm install …',
      '“npm install”',
      'npm install (use pnpm)',
      '`npm install` — use pnpm',
    ],
    'git add .': [],
    'go test ./...': [],
  },
  FORBID_LITERAL: {
    'console.log': [
      'console.log <!-- use the logger -->',
      '`console.log`.',
      '“console.log”',
      '`console.log` (use `log`)',
    ],
    'if (a)': [],
    'Do not edit.': [],
  },
};
for (const [kind, values] of Object.entries(UNDERSTOOD)) {
  test(`${kind} is understood as people type it`, async () => {
    for (const [value, spellings] of Object.entries(values)) {
      for (const typed of [value, ...spellings])
        assert.equal(await read(`${kind}: ${typed}`), { value, doubts: [] }, typed);
    }
  });
}

test('what would match nothing is refused, with the spelling that works', async () => {
  for (const [typed, advice] of Object.entries({
    'FORBID_DEPENDENCY: lodash@4.17': 'Write lodash.',
    'FORBID_DEPENDENCY: @types/node@20': 'Write @types/node.',
    'FORBID_DEPENDENCY: react@>=20': '{value: "react", versions: ">=20"}',
    'FORBID_PATH: src/a.js,src/b.js': 'one rule for each',
    'FORBID_IMPORT moment': 'Write FORBID_IMPORT: moment',
    'FORBID_LITERAL: {value: a, level: warn': 'help rules',
    'FORBID_IMPORT: {value: a, exclude: [b]}': 'Did you mean exclude_paths?',
    'REQUIRE_NAME: PascalCase (as React has it)': 'Write PascalCase,',
    'LAYERS: a > b': 'Did you mean REQUIRE_LAYERS?',
    'COMMIT_MESSAGE: ^feat': 'Did you mean REQUIRE_MESSAGE?',
    'BAN_IMPORT: a': 'Did you mean FORBID_IMPORT?',
    'no-packages: a': 'Did you mean FORBID_DEPENDENCY?',
    'FORBID_FILE: a': 'Did you mean FORBID_PATH?',
    'REQUIRE_HEADER: a': 'Did you mean REQUIRE_PATTERN?',
    'FORBID_DEPENDENCY: django >= 4': 'Write django.',
    'FORBID_DEPENDENCY: rails (~> 6.1)': 'Write rails.',
    'FORBID_DEPENDENCY: log4j:log4j:1.2.17': 'Write log4j:log4j.',
    'FORBID_DEPENDENCY: guzzlehttp/guzzle:^7': 'Write guzzlehttp/guzzle.',
    'FORBID_DEPENDENCY: fmt/10.1.0': 'Write fmt.',
    'FORBID_DEPENDENCY: requests[socks]': 'Write requests.',
    'FORBID_DEPENDENCY: https://github.com/pkg/errors': 'name alone',
    'FORBID_DEPENDENCY: `moment`, `dayjs`': 'one rule for each',
    'FORBID_DEPENDENCY: moment and dayjs': 'one rule for each',
    'FORBID_IMPORT: from app import db': 'Write app.db.',
    'FORBID_IMPORT: import static org.junit.Assert;': 'Write org.junit.Assert.',
    'FORBID_IMPORT: import x from "lodash"': 'Write lodash.',
    'FORBID_IMPORT: src\\db\\client.ts': 'Write src/db/client.ts.',
    'FORBID_IMPORT: src/db because it is slow': 'Write src/db,',
    'FORBID_PATH: src\\old\\**': 'Write src/old/**.',
    'FORBID_PATH: src/old/** frozen': 'Write src/old/**.',
    'FORBID_PATH: src/**, lib/**': 'one rule for each',
    'FORBID_PATH: src/*.@(js|ts)': '{a,b}',
    'FORBID_PATH: ^src/.*\\.js$': 'Write a glob',
    'FORBID_PATH: src/\\*_/_.ts': 'backticks',
    'FORBID_PATH: /Users/ann/shop/src/**': 'from the repository root',
    'FORBID_PATH: C:\\shop\\src': 'from the repository root',
    'FORBID_COMMAND: git push —force': 'Write git push --force.',
    'FORBID_PATTERN: {value: "\\bvar\\b"}': 'single quotes',
  })) {
    assert.match(
      await read(typed).then(JSON.stringify, (error) => toFailure(error).hint),
      advice,
      typed,
    );
  }
});

test('a rule is read inside the quotes that a shell left around it', async () => {
  for (const typed of ['“FORBID_IMPORT: moment”', "'FORBID_IMPORT: moment'"])
    assert.is((await read(typed)).value, 'moment', typed);
});

test('a range of versions needs no quotes, and may have curly ones', async () => {
  for (const range of ['>=20', '“>=20”', '">=20"']) {
    const rule = await parseTypedRule(`FORBID_DEPENDENCY: {value: react, versions: ${range}}`, {});
    assert.is(rule.versions, '>=20', range);
  }
});

test('a reading that is in doubt is said aloud', async () => {
  for (const [typed, value] of Object.entries({
    'FORBID_PATH: src/old (frozen)': 'src/old',
    'FORBID_PATH: src/** (except the tests)': 'src/**',
    'FORBID_LITERAL: console.log (use the logger)': 'console.log (use the logger)',
    'FORBID_LITERAL: console.log.': 'console.log.',
    'FORBID_LITERAL: var\\_dump': 'var\\_dump',
    'FORBID_PATTERN: /console\\.log/': '/console\\.log/',
  })) {
    const found = await read(typed);
    assert.equal([found.value, found.doubts.length], [value, 1], typed);
  }
  assert.equal(await read('FORBID_PATH: "src/Copy (old)"'), {
    value: 'src/Copy (old)',
    doubts: [],
  });
});

test('brackets name a folder, and are still a set of characters', async () => {
  for (const [glob = '', path = ''] of [
    ['app/[locale]/(admin)', 'app/[locale]/(admin)/page.tsx'],
    ['app/[[...slug]]/**', 'app/[[...slug]]/page.tsx'],
    ['**/[user-id]', 'app/[user-id]/page.tsx'],
    ['app/\\[id\\]', 'app/[id]/page.tsx'],
    ['src/[ab].js', 'src/a.js'],
  ])
    assert.is(await findMatchingGlob([glob], path), glob);
});

test('a line of an ADR that spells a directive is a rule or a warning', async () => {
  const outcome = async (text: string) => {
    const record = readAdr('0001-a.md', `# A\n\n## Decision\n\nYes.\n\n${text}\n`);
    const { rules, warnings } = await parseConstraints(record?.constraintsSection ?? '');
    return [rules.length, warnings.length + (record?.warnings.length ?? 0)];
  };
  for (const [text, expected] of Object.entries({
    '## Constraints\n\n• FORBID_PATH: a': [1, 0],
    '## Constraints\n\n- FORBID\\_PATH：a': [1, 0],
    '## Constraints\n\n- FORBID_PATH: a\n  - FORBID_PATH: b': [2, 0],
    '## Constraints\n\n| FORBID_PATH | a |': [0, 1],
    '## Constraints\n\n> - FORBID_PATH: a': [0, 1],
    '## Constraints\n\n- No legacy (FORBID_PATH: a)': [0, 1],
    '## Constraints\n\n```yaml\n- kind: FORBID_PATH\n```': [0, 1],
    '## Constraints\n\n- BAN_IMPORT: a\n- NO_COLOR: is respected': [0, 1],
    '## Rules\n\n- FORBID_PATH: a': [0, 1],
    '**Constraints**\n\n- FORBID_PATH: a': [0, 1],
    '<!-- - FORBID_PATH: a -->\n\nA FORBID_PATH rule may follow. REQUIRE_AUTH: true': [0, 0],
  }))
    assert.equal(await outcome(text), expected, text);
});

test('fields count under a remark, and as bullets', async () => {
  const { rules } = await parseConstraints('- FORBID_IMPORT: a\n  It is slow.\n  - level: warn');
  assert.equal(rules, [{ kind: 'FORBID_IMPORT', value: 'a', level: 'warn' }]);
});

test.run();
