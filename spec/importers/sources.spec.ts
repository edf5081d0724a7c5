import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { isUserError } from '../../lib/domain/errors.js';
import { LIMITS } from '../../lib/domain/limits.js';
import { findEntries } from '../../lib/importers/entries.js';

function found(files: Record<string, string | Uint8Array>) {
  const documents = Object.entries(files).map(([path, content]) => ({
    path,
    bytes: Buffer.from(content),
  }));
  const { entries, problems } = findEntries(documents, () => false);
  const records = entries.flatMap((entry) => {
    const record = entry.read();
    return record ? { id: entry.id, hash: entry.hash, ...record, ...record.content } : [];
  });
  return { records, problems: problems.map(({ message }) => message) };
}

test('a file gives the same record however it was saved', () => {
  const text = '---\nstatus: accepted\n---\n# Use cents – café\n';
  const windows = text.replaceAll('\n', '\r\n');
  const saved = [
    `\ufeff${windows}`,
    Buffer.from(`\ufeff${windows}`, 'utf16le'),
    Buffer.from(text.replace('–', '\x96'), 'latin1'),
  ];
  const plain = found({ '1-a.md': text });
  assert.is(plain.records[0]?.title, 'Use cents – café');
  for (const bytes of saved) assert.equal(found({ '1-a.md': bytes }), plain);
});

test('a file that cannot be read costs only itself', () => {
  const { records, problems } = found({
    '1-a.md': '# A',
    '2-b.md': Buffer.from([0x89, 0x50, 0, 0, 1, 2]),
    '3-c.md': '# C\n<<<<<<< ours\nx\n=======\ny\n>>>>>>> theirs\n',
    'project_memory.json': '{"decisions": [',
  });
  assert.equal(
    records.map(({ title }) => title),
    ['A'],
  );
  assert.match(problems.join('\n'), /not a text file.*\n.*merge conflict.*\n.*not valid JSON/);
});

test('a document may have 5 MB, and JSON or front matter 100 levels', () => {
  const sized = (bytes: number) => found({ '1-a.md': '# A\n\n```\n'.padEnd(bytes, 'x') });
  assert.is(sized(LIMITS.documentBytes).records.length, 1);
  assert.match(sized(LIMITS.documentBytes + 1).problems[0], '5 MB');
  const nested = (levels: number) => `{"a": ${'['.repeat(levels - 1)}${']'.repeat(levels - 1)}}`;
  assert.equal(found({ 'a.json': nested(100) }).problems, []);
  assert.match(found({ 'a.json': nested(101) }).problems[0], '100 levels');
  assert.is(found({ '1-a.md': `---\n${nested(100)}\n---\n# A` }).records.length, 1);
  for (const levels of [101, 20_000])
    assert.throws(() => found({ '1-a.md': `---\n${nested(levels)}\n---\n# A` }), /100 levels/);
});

test("lema's last line for an id wins, and a corrupt line is named", () => {
  const lines = [
    { id: 'd_1', title: 'Queue', chosen: 'Cron', status: 'proposed' },
    { id: 'd_1', ts: '2026-06-04T10:30Z', title: 'Queue', chosen: 'Cron', status: 'accepted' },
    {
      id: 'd_2',
      title: 'Queue',
      chosen: 'NATS',
      rejected: [{ option: 'Kafka' }],
      constraint: 'One node',
      supersedes: ['d_1'],
    },
  ].map((line) => JSON.stringify(line));
  const {
    records: [old, next, ...rest],
    problems,
  } = found({ '.lema/decisions.jsonl': `${lines.join('\n')}\n\n{"id":` });
  assert.equal([old?.status, old?.date, rest], ['accepted', '2026-06-04', []]);
  assert.equal([next?.rejected, next?.constraints], [[{ option: 'Kafka', why: '' }], ['One node']]);
  assert.equal(
    next?.references.map(({ type, id }) => [type, id]),
    [['supersedes', old?.id]],
  );
  assert.match(problems[0], /: 5\./);
});

test("Mneme's memory gives rules and rejections, but not a second copy of an ADR", () => {
  const rules = [
    { type: 'FORBID_LITERAL', value: 'psycopg2', include_paths: ['app/**'] },
    { type: 'FORBID_NUMERIC_ABOVE' },
  ];
  const memory = {
    decisions: [
      {
        id: 'db',
        decision: 'Use SQLite',
        rationale: 'Local first',
        constraints: ['no postgres'],
        anti_patterns: ['ORM'],
        rules,
      },
      { id: 'ADR-001', decision: 'A', source: { type: 'adr', path: '../docs/ADR-001.md' } },
    ],
    items: [{ id: 'i', type: 'anti_pattern', title: 'Do not use langchain', content: 'Too heavy' }],
  };
  const {
    records: [decision, item, ...rest],
  } = found({
    '.mneme/project_memory.json': JSON.stringify(memory),
    'docs/ADR-001.md': '# From the ADR',
  });
  assert.equal(
    decision?.rejected.map(({ option }) => option),
    ['ORM', 'postgres'],
  );
  assert.is(
    decision?.constraintsSection,
    '- FORBID_LITERAL: {"value":"psycopg2","include_paths":["app/**"]}',
  );
  assert.match(decision?.warnings[0] ?? '', 'FORBID_NUMERIC_ABOVE');
  assert.equal(
    [item?.kind, item?.rejected],
    ['constraint', [{ option: 'langchain', why: 'Too heavy' }]],
  );
  assert.equal(
    rest.map(({ title }) => title),
    ['From the ADR'],
  );
});

test("Mneme's proposals keep their state", () => {
  const proposals = ['proposed', 'accepted', 'rejected'].map((status) => ({
    proposal_id: status,
    status,
    candidate: { title: 'T', statement: 'S' },
  }));
  const { records } = found({ 'decision_proposals.json': JSON.stringify({ proposals }) });
  assert.equal(
    records.map(({ status, declined }) => [status, declined]),
    [
      ['proposed', false],
      ['accepted', false],
      ['rejected', true],
    ],
  );
});

test('an OpenSpec change is one record, which archiving accepts', () => {
  const change = (folder: string) =>
    found({
      [`openspec/changes/${folder}/proposal.md`]:
        '## Why\n\nPasswords leak.\n\n## What Changes\n\n- Add a second factor',
      [`openspec/changes/${folder}/design.md`]:
        '## Decisions\n\n- Decision: Use TOTP codes\n- Alternatives considered: SMS, email links',
      [`openspec/changes/${folder}/tasks.md`]: '## 1. Build\n\nStatus: done',
    }).records;
  const [[open, ...rest], [archived]] = [
    change('add-second-factor'),
    change('archive/2026-02-03-add-second-factor'),
  ];
  assert.equal(
    [open?.title, open?.status, open?.number, rest],
    ['Add second factor', 'proposed', null, []],
  );
  assert.equal(
    [archived?.id, archived?.status, archived?.date],
    [open?.id, 'accepted', '2026-02-03'],
  );
  assert.equal(
    archived?.rejected.map(({ option }) => option),
    ['SMS', 'email links'],
  );
});

const PIECES = [
  '---\n',
  '\n',
  '\n\n',
  '# ',
  '## Options\n',
  '## Decision\n',
  '## Status\n',
  '### Option 1',
  '== ',
  '====\n',
  '|===\n',
  '- ',
  '1. ',
  '| a | b |\n|-|-|\n',
  '|',
  '**',
  '`',
  '"',
  '[a](',
  ')',
  '<<a>>',
  '<!--',
  '-->',
  ': ',
  'a: &x [*x]\n',
  'Chosen option: ',
  'instead of ',
  'superseded by ',
  '\n<!-- git-decide {"id":"d-0123456789ab"',
  '} -->',
];

test('any text gives records or a stated problem', () => {
  const text = fc.array(
    fc.oneof(
      { weight: 3, arbitrary: fc.constantFrom(...PIECES) },
      fc.string({ unit: 'binary', maxLength: 8 }),
    ),
    { maxLength: 40, size: 'max' },
  );
  const path = fc.constantFrom(
    '1-a.md',
    '1-a.rst',
    '1-a.adoc',
    'a.jsonl',
    'openspec/changes/a/proposal.md',
  );
  const property = fc.property(path, text, (name, pieces) => {
    try {
      return found({ [name]: pieces.join('') }).records.every(({ title }) => title !== '');
    } catch (error) {
      return isUserError(error);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 1000 });
});

test("any JSON in another tool's fields gives records", () => {
  const names = [
    'id',
    'title',
    'chosen',
    'decision',
    'rejected',
    'rules',
    'source',
    'status',
    'candidate',
    'type',
    'supersedes',
    'constraints',
  ];
  const record = fc.dictionary(fc.constantFrom(...names), fc.jsonValue({ maxDepth: 2 }));
  const property = fc.property(record, (one) => {
    const memory = JSON.stringify({
      decisions: [one],
      items: [one],
      examples: [one],
      proposals: [one],
    });
    const { records } = found({ 'a.json': memory, 'a.jsonl': JSON.stringify(one) });
    return records.every(({ title }) => typeof title === 'string' && title !== '');
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test.run();
