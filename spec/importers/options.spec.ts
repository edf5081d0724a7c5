import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { read, rejectedNames } from './read.js';

const LIST = '## Considered Options\n\n* Kafka\n* RabbitMQ\n* Amazon SQS\n\n';
const decided = (text: string) => `## Decision\n\n${text}\n\n`;

const LAYOUTS = {
  'a quoted choice': `${LIST}## Decision Outcome\n\nChosen option: "RabbitMQ", because Kafka is heavy.`,
  'a choice in bold': `${LIST}${decided('**Chosen option:** **RabbitMQ**')}`,
  'a choice by number': `## Options\n\n1. Kafka\n2. RabbitMQ\n3. Amazon SQS\n\n${decided('Option 2 was chosen, as option 1 is heavy.')}`,
  'a choice by place': `${LIST}${decided('We go with the second option.')}`,
  'a choice in prose': `${LIST}${decided('We will use RabbitMQ rather than Kafka.')}`,
  'losers named first': `${LIST}${decided('Kafka is too heavy for us. Amazon SQS ties us to one vendor. We chose RabbitMQ.')}`,
  'a choice after a survey': `${LIST}${decided('After comparing Kafka, RabbitMQ and Amazon SQS, we decided on RabbitMQ.')}`,
  'lettered headings': `## Options\n\n### Option A: Kafka\n\n### Option B - RabbitMQ\n\n### Option C. Amazon SQS\n\n${decided('We choose option B because it is small.')}`,
  'headings with no list': `## Context\n\nQueues.\n\n## Option 1: Kafka\n\n## Option 2: RabbitMQ\n\n## Option 3: Amazon SQS\n\n${decided('Option 2.')}`,
  'slots filled in': `## Considered Options\n\n* [Kafka]\n* [RabbitMQ]\n* [Amazon SQS]\n\n${decided('Chosen option: "[RabbitMQ]", because it is small.')}`,
  'options under the decision': `## Decision & Rationale\n\n### Option 1: Kafka\n\nKafka is a log.\n\n### Option 2: RabbitMQ\n\nA broker.\n\n### Option 3: Amazon SQS\n\nHosted.\n\n### Outcome\n\nRabbitMQ fits best.`,
  'a mark on the winner': '## Options\n\n- Kafka\n- RabbitMQ (chosen)\n- Amazon SQS\n',
  'a tick on the winner':
    '## Options considered\n\n### ❌ Kafka\n\n### ✅ RabbitMQ\n\n### Amazon SQS\n',
  'bold paragraphs': `${decided('Use RabbitMQ.')}## Alternatives\n\n**Kafka.** Heavy.\n\n- Needs a quorum\n\n**Amazon SQS**: one vendor.`,
  'explained bullets': `${decided('Use RabbitMQ.')}## Rejected alternatives\n\n- [Kafka](https://k.example) – heavy\n- Amazon SQS, because of the vendor`,
  'alternatives with the winner': `## Alternatives considered\n\n- Kafka\n- RabbitMQ\n- Amazon SQS\n\n${decided('We will run RabbitMQ.')}`,
  'rows of a table': `${decided('Use RabbitMQ.')}## Alternatives\n\n| Option | Why not |\n|-|-|\n| Kafka | Heavy |\n| Amazon SQS | Vendor |`,
  'columns of a table': `## Options\n\n| | Kafka | RabbitMQ | Amazon SQS |\n|-|-|-|-|\n| Size | big | small | none |\n\n${decided('Use RabbitMQ.')}`,
  'only pros and cons': `## Decision Outcome\n\nChosen option: RabbitMQ\n\n## Pros and Cons of the Options\n\n### Kafka\n\n### RabbitMQ\n\n### Amazon SQS`,
  'a list in the context': `## Context\n\nWe considered three approaches:\n\n- Kafka\n- RabbitMQ\n- Amazon SQS\n\n${decided('RabbitMQ it is.')}`,
  'labels for headings':
    '**Decision:** Use RabbitMQ.\n\n**Alternatives considered:**\n\n- Kafka\n- Amazon SQS',
  'a Y-statement':
    'In the context of jobs, facing load, we decided for RabbitMQ and neglected Kafka and Amazon SQS, to achieve simplicity, accepting less throughput.',
  'a Y-statement in lines':
    '## Decision\n\n- In the context of jobs,\n- we decided for RabbitMQ\n- and against Kafka or Amazon SQS,\n- to achieve simplicity.',
  'alternatives in prose': `${decided('Use RabbitMQ.')}## Alternatives\n\nWe could use Kafka, but it is heavy. Another option is Amazon SQS.`,
  German:
    '## Betrachtete Optionen\n\n* Kafka\n* RabbitMQ\n* Amazon SQS\n\n## Entscheidung\n\nGewählte Option: „RabbitMQ“, weil es klein ist.',
  French:
    '## Options envisagées\n\n* Kafka\n* RabbitMQ\n* Amazon SQS\n\n## Décision\n\nNous avons choisi RabbitMQ plutôt que Kafka.',
  Spanish:
    '## Opciones consideradas\n\n* Kafka\n* RabbitMQ\n* Amazon SQS\n\n## Decisión\n\nOpción elegida: "RabbitMQ", porque es pequeño.',
};

for (const [layout, text] of Object.entries(LAYOUTS)) {
  test(`the winner and the losers are read from ${layout}`, () => {
    assert.equal(rejectedNames(`# Job queue\n\n${text}`), ['Kafka', 'Amazon SQS']);
    assert.match(read(`# Job queue\n\n${text}`).chosen, 'RabbitMQ');
  });
}

const SENTENCES: [string, string[]][] = [
  ['We will use Vite instead of webpack because it is faster.', ['webpack']],
  ['Rather than writing our own parser, we adopt tree-sitter.', ['writing our own parser']],
  ['We use Luxon. We will not use Moment.js or date-fns.', ['Moment.js', 'date-fns']],
  ['We keep REST, and decided against GraphQL due to caching.', ['GraphQL']],
  ['We will replace Jenkins with Buildkite.', ['Jenkins']],
  ['We will migrate from MySQL to PostgreSQL.', ['MySQL']],
  ['We chose pnpm over Yarn.', ['Yarn']],
  ['Use native fetch. The node-fetch package should no longer be used.', ['node-fetch package']],
  ['We use Nomad. Kubernetes was considered but is too large.', ['Kubernetes']],
  ['Use tabs, not spaces.', ['spaces']],
  ['We will stop using default exports.', ['default exports']],
  ["Nous utilisons Vite au lieu d'Angular CLI.", ['Angular CLI']],
  ['Wir verwenden Vite statt Webpack.', ['Webpack']],
  ['Usaremos Vite en lugar de Webpack.', ['Webpack']],
  ['We use Redis. Later we might replace Redis with Valkey.', []],
  ['We use Redis. If it fails, read the disk instead of the cache.', []],
  ['We use Redis. We will not use it for sessions.', []],
  ['We use Redis. We will not use Redis for sessions.', ['Redis for sessions']],
  ['We serve the API over HTTPS.', []],
  ['We validate input. Invalid requests are rejected.', []],
];

for (const [sentence, names] of SENTENCES) {
  test(`"${sentence}" turns down ${names.join(' and ') || 'nothing'}`, () => {
    assert.equal(rejectedNames(`# Tools\n\n${decided(sentence)}`), names);
  });
}

test('a title may turn something down', () => {
  assert.equal(rejectedNames(`# Avoid default exports\n\n${decided('Name each export.')}`), [
    'default exports',
  ]);
  assert.equal(rejectedNames(`# Use Go over Rust\n\n${decided('Write it in Go.')}`), ['Rust']);
  assert.equal(rejectedNames(`# Use TLS over the VPN link\n\n${decided('Encrypt it.')}`), []);
});

test('reasons come from the arguments against an option, and none is invented', () => {
  const { rejected, rationale } =
    read(`# Q\n\n${LIST}## Decision Outcome\n\nChosen option: "RabbitMQ", because it is small.\n
## Pros and Cons of the Options\n\n### Kafka\n\n* Good, because it is fast\n* Bad, because it is heavy\n* Cons:\n  * needs a quorum\n
### RabbitMQ\n\n* Bad, because it is slower`);
  assert.equal(rejected, [
    { option: 'Kafka', why: 'it is heavy; needs a quorum' },
    { option: 'Amazon SQS', why: '' },
  ]);
  assert.is(rationale, 'it is small.');
});

test('where nothing is decided, nothing is rejected', () => {
  for (const outcome of [
    '',
    decided('TBD'),
    decided('Chosen option: "{title of option 1}", because {reason}'),
  ]) {
    assert.equal(rejectedNames(`# Q\n\n${LIST}${outcome}`), []);
  }
  const unclear = read(`# Q\n\n${LIST}${decided('We take the small one.')}`);
  assert.equal(unclear.rejected, []);
  assert.match(unclear.warnings[0], 'not clear');
});

test('options that differ by a word, a symbol or a negation are told apart', () => {
  const losers = (options: string[], choice: string) =>
    rejectedNames(`# Q\n\n## Options\n\n- ${options.join('\n- ')}\n\n${decided(choice)}`);
  assert.equal(losers(['C', 'C++', 'C#'], 'Chosen option: "C++"'), ['C', 'C#']);
  assert.equal(losers(['Retry', 'Retry with backoff'], 'We retry with backoff.'), ['Retry']);
  assert.equal(losers(['Add a cache', 'Do not add a cache'], 'We will not add a cache.'), [
    'Add a cache',
  ]);
  assert.equal(losers(['Redis', 'Memcached', 'Varnish'], 'Chosen options: "Redis" and "Varnish"'), [
    'Memcached',
  ]);
});

test('each question of a long record has its own answer', () => {
  const question = (a: string, b: string, n: number) =>
    `## Topic\n\n### Considered Options\n\n1. ${a}\n2. ${b}\n\n### Decision Outcome\n\nChosen option: ${n}\n\n`;
  const { chosen, rejected } = read(
    `# Q\n\n${question('JSON', 'XML', 1)}${question('Polling', 'Push', 2)}`,
  );
  assert.equal([chosen, rejected.map(({ option }) => option)], ['JSON; Push', ['XML', 'Polling']]);
});

test('an option that is only put off is marked as deferred', () => {
  const { rejected } = read(
    `# Q\n\n${decided('Use one region.')}## Alternatives\n\n- **Sharding.** Deferred until we grow.\n- **Two regions.** Too dear.`,
  );
  assert.equal(
    rejected.map(({ deferred }) => deferred),
    [true, undefined],
  );
});

test.run();
