import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';

test('every field has a flag, and text stays as it was typed', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const base = repo.accepted('Base');
  const record = repo.proposed(
    ...[
      '007',
      '--frozen-lockfile',
      '--rationale',
      '1.10',
      '--kind',
      'constraint',
      '--date',
      '5 Jan 2026',
    ],
    ...['--reject', 'node:fs: too low', '--defer', 'Bun', '--rule', 'FORBID_DEPENDENCY: moment'],
    ...[
      '--path',
      './src/**',
      '--scope',
      'api',
      '--constraint',
      'c',
      '--consequence',
      'q',
      '--ref',
      'r',
    ],
    ...['--depends-on', '1', '--body', 'Long\r\ntext'],
  );
  const { id, proposal, ruling, amendment, raced, uncounted, links, imports, local, ...rest } =
    record;
  assert.match(id, /^d-[0-9a-f]{12}$/);
  assert.equal(rest, {
    ...{
      number: null,
      prefix: null,
      status: 'proposed',
      kind: 'constraint',
      title: '007',
      date: '2026-01-05',
    },
    ...{
      chosen: '--frozen-lockfile',
      rationale: '1.10',
      body: 'Long\ntext',
      waivers: [],
      source: null,
    },
    ...{ constraints: ['c'], consequences: ['q'], refs: ['r'], scope: ['api'], paths: ['src/**'] },
    rejected: [
      { option: 'node:fs', why: 'too low' },
      { option: 'Bun', why: '', deferred: true },
    ],
    rules: [{ kind: 'FORBID_DEPENDENCY', value: 'moment' }],
    edges: [{ type: 'depends_on', to: base.id }],
  });
});

test('the same content is one record, from flags or from a file however it is saved', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const { id } = repo.proposed('Café', 'date-fns', '--reject', 'moment: mutable');
  const tip = repo.tip();
  const yaml = 'Title: Café\r\nchosen: date-fns\r\nrejected:\r\n  - moment: mutable\r\n';
  const saved = [
    `\ufeff${yaml}`,
    yaml.replace(': ', ':\u00a0'),
    Buffer.from(`\ufeff${yaml}`, 'utf16le'),
    Buffer.from(yaml, 'latin1'),
    JSON.stringify(repo.json('show', id)),
  ];
  for (const bytes of saved)
    assert.is(repo.write({ p: bytes }).json('propose', '--file', 'p').id, id);
  assert.is(
    JSON.parse(repo.attempt(['propose', '--file', '-', '--json'], { input: yaml }).stdout).id,
    id,
  );
  assert.is(repo.tip(), tip);
});

test('an amendment waits, and the accepted revision stays in force', () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.accepted('Queue', 'Postgres', '--path', 'jobs/**');
  const waiting = repo.json('amend', '1', '--chosen', 'SQLite', '--path', '');
  assert.equal([waiting.chosen, waiting.amendment.content.chosen], ['Postgres', 'SQLite']);
  assert.match(
    repo.decide('show', '1'),
    /waiting for a ruling\nChosen {2}SQLite\nPaths {3}\(none\)/,
  );
  const { chosen, paths, number, amendment } = repo.json('accept', 'ADR-001');
  assert.equal([chosen, paths, number, amendment], ['SQLite', [], 1, null]);
  assert.equal(
    repo.json('log', '1').map(({ type }) => type),
    ['accepted', 'amended', 'accepted', 'proposed'],
  );
});

test('supersedes takes effect on acceptance, for both records in one commit', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const old = repo.accepted('Poll for jobs');
  const { id } = repo.proposed('Push jobs', 'Yes', '--supersedes', '1');
  assert.is(repo.json('show', '1').status, 'accepted');
  const tip = repo.tip();
  assert.equal(repo.json('accept', id.slice(0, 8)).edges, [{ type: 'supersedes', to: old.id }]);
  assert.equal(repo.json('show', '1').edges, [{ type: 'superseded_by', to: id }]);
  assert.is(repo.git('rev-parse', 'refs/decisions/log^'), tip);
});

test('supersede changes both records, and refuses a cycle', () => {
  using box = new Sandbox();
  const repo = box.repo();
  for (const title of ['One', 'Two "2"']) repo.accepted(title);
  repo.decide('supersede', '1', '--by', '2');
  repo.decide('supersede', '2', '--by', repo.proposed('Three').id);
  const drawing =
    'ADR-003 Three (accepted)\n└─ supersedes ADR-002 Two "2" (superseded)\n   └─ supersedes ADR-001 One (superseded)';
  assert.is(repo.decide('graph'), drawing);
  assert.match(repo.decide('graph', '--format', 'mermaid'), /Two #34;2#34;/);
  assert.match(repo.decide('graph', '--format', 'dot'), /Two \\"2\\"/);
  assert.is(repo.json('graph', '1', '--depth', '1').nodes.length, 2);
  const tip = repo.tip();
  for (const args of [
    ['supersede', '3', '--by', '1'],
    ['supersede', '3', '--by', '3'],
    ['amend', '1', '--supersedes', '3'],
  ]) {
    assert.is(JSON.parse(repo.attempt([...args, '--json']).stdout).error.code, 'cycle');
  }
  assert.is(repo.tip(), tip);
});

test('a ruling on several is all or nothing, and repeating one writes nothing', () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.accepted('Standing');
  const [a, b] = [repo.proposed('A').id, repo.proposed('B').id];
  assert.match(
    repo.attempt(['reject', a, '1', '--reason', 'No']).stderr,
    /ADR-001 is accepted.*\nhint: .*deprecate/,
  );
  assert.is(repo.json('show', a).status, 'proposed');
  assert.equal(
    repo.json('accept', a, b).map(({ number }) => number),
    [2, 3],
  );
  const tip = repo.tip();
  assert.is(repo.decide('accept', a), 'Already accepted: ADR-002 A');
  assert.is(repo.tip(), tip);
  assert.is(repo.json('deprecate', '2').status, 'deprecated');
  assert.is(repo.json('accept', '2').status, 'accepted');
});

test('with --edit on a terminal it opens the editor, again with the error, and keeps the text', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const editor = `if grep -q '^# error: .*FORBID_PTH' "$1"; then sed -i s/FORBID_PTH/FORBID_PATH/ "$1"
else sed -i 's/^title:/title: Frozen/; s/^chosen:/chosen: No edits/; s/^rules:/rules: ["FORBID_PTH: old"]/' "$1"; fi`;
  box.home.script('bin/edit', editor);
  repo.must('script', ['-qec', 'git decide propose --edit', '/dev/null'], {
    env: { GIT_EDITOR: 'edit' },
  });
  assert.equal(repo.json('list')[0].rules, [{ kind: 'FORBID_PATH', value: 'old' }]);
  const untouched = repo.run('script', ['-qec', 'git decide propose --edit', '/dev/null'], {
    env: { GIT_EDITOR: 'true' },
  });
  assert.match(untouched.stdout, /Cancelled/);
});

test('log names a successor by its id to programs, and by its label to people', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const old = repo.accepted('Mail', 'Postfix');
  const { id } = repo.accepted('Mail', 'SES', '--supersedes', old.id);
  assert.is(repo.json('log').find(({ type }) => type === 'superseded').detail, `by ${id}`);
  assert.match(repo.decide('log'), 'by ADR-002');
});

test.run();
