import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fates, read } from './read.js';

const LIST = '## Considered Options\n\n* Kafka\n* RabbitMQ\n* Amazon SQS\n\n';
const decided = (text: string) => `## Decision\n\n${text}\n\n`;

const LAYOUTS = {
  'a quoted choice': `${LIST}## Decision Outcome\n\nChosen option: "RabbitMQ", because Kafka is heavy.`,
  'a choice in bold': `${LIST}${decided('**Chosen option:** **RabbitMQ**')}`,
  'a choice by number': `## Options\n\n1. Kafka\n2. RabbitMQ\n3. Amazon SQS\n\n${decided('Option 2 was chosen, as option 1 is heavy.')}`,
  'a choice after a state': `${LIST}${decided('**Proposed:** RabbitMQ.')}`,
  'a choice by place': `${LIST}${decided('We go with the second option.')}`,
  'a choice in prose': `${LIST}${decided('We will use RabbitMQ rather than Kafka.')}`,
  'losers named first': `${LIST}${decided('Kafka is too heavy for us. Amazon SQS ties us to one vendor. We chose RabbitMQ.')}`,
  'a choice after a survey': `${LIST}${decided('After comparing Kafka, RabbitMQ and Amazon SQS, we decided on RabbitMQ.')}`,
  'lettered headings': `## Options\n\n### Option A: Kafka\n\n### Option B - RabbitMQ\n\n### Option C. Amazon SQS\n\n${decided('We choose option B because it is small.')}`,
  'headings with no list': `## Context\n\nQueues.\n\n## Option 1: Kafka\n\n## Option 2: RabbitMQ\n\n## Option 3: Amazon SQS\n\n${decided('Option 2.')}`,
  'slots filled in': `## Considered Options\n\n* [Kafka]\n* [RabbitMQ]\n* [Amazon SQS]\n\n${decided('Chosen option: "[RabbitMQ]", because it is small.')}`,
  'a mark on the winner': '## Options\n\n- Kafka\n- RabbitMQ (chosen)\n- Amazon SQS\n',
  'a tick on the winner':
    '## Options considered\n\n### ❌ Kafka\n\n### ✅ RabbitMQ\n\n### Amazon SQS\n',
  'explained bullets': `${decided('Use RabbitMQ.')}## Rejected alternatives\n\n- [Kafka](https://k.example) – heavy\n- Amazon SQS, because of the vendor`,
  'columns of a table': `## Options\n\n| | Kafka | RabbitMQ | Amazon SQS |\n|-|-|-|-|\n| Size | big | small | none |\n\n${decided('Use RabbitMQ.')}`,
  'only pros and cons': `## Decision Outcome\n\nChosen option: RabbitMQ\n\n## Pros and Cons of the Options\n\n### Kafka\n\n### RabbitMQ\n\n### Amazon SQS`,
  'a Y-statement':
    'In the context of jobs, facing load, we decided for RabbitMQ and neglected Kafka and Amazon SQS, to achieve simplicity, accepting less throughput.',
  'a Y-statement in lines':
    '## Decision\n\n- In the context of jobs,\n- we decided for RabbitMQ\n- and against Kafka or Amazon SQS,\n- to achieve simplicity.',
  German:
    '## Betrachtete Optionen\n\n* Kafka\n* RabbitMQ\n* Amazon SQS\n\n## Entscheidung\n\nGewählte Option: „RabbitMQ“, weil es klein ist.',
  French:
    '## Options envisagées\n\n* Kafka\n* RabbitMQ\n* Amazon SQS\n\n## Décision\n\nNous avons choisi RabbitMQ plutôt que Kafka.',
  Spanish:
    '## Opciones consideradas\n\n* Kafka\n* RabbitMQ\n* Amazon SQS\n\n## Decisión\n\nOpción elegida: "RabbitMQ", porque es pequeño.',
};

for (const [layout, text] of Object.entries(LAYOUTS)) {
  test(`the winner and the losers are read from ${layout}`, () => {
    assert.equal(fates(`# Job queue\n\n${text}`), ['Kafka', 'Amazon SQS']);
    assert.match(read(`# Job queue\n\n${text}`).chosen, 'RabbitMQ');
  });
}

const UNSURE = {
  'bold paragraphs': `${decided('Use RabbitMQ.')}## Alternatives\n\n**Kafka.** Heavy.\n\n- Needs a quorum\n\n**Amazon SQS**: one vendor.`,
  'rows of a table': `${decided('Use RabbitMQ.')}## Alternatives\n\n| Option | Cost |\n|-|-|\n| Kafka | Heavy |\n| Amazon SQS | Vendor |`,
  'labels for headings':
    '**Decision:** Use RabbitMQ.\n\n**Alternatives considered:**\n\n- Kafka\n- Amazon SQS',
  'a list in the context': `## Context\n\nWe considered two approaches:\n\n- Kafka\n- Amazon SQS\n\n${decided('Use RabbitMQ.')}`,
  'one line': decided('Use RabbitMQ.\n\n- Alternatives considered: Kafka, Amazon SQS'),
};

for (const [layout, text] of Object.entries(UNSURE)) {
  test(`options that are only listed, in ${layout}, are unsure and the decision is quoted`, () => {
    assert.equal(fates(`# Job queue\n\n${text}`), ['?Kafka', '?Amazon SQS']);
    assert.is(read(`# Job queue\n\n${text}`).chosen, 'Use RabbitMQ.');
  });
}

test('an unsure option is stored as deferred too, so that no release takes it as binding', () => {
  const { rejected } = read(
    `# Q\n\n${decided('Use one region.')}## Alternatives\n\n- Sharding: dear`,
  );
  assert.equal(rejected, [{ option: 'Sharding', why: 'dear', deferred: true, unsure: true }]);
});

test('an alternative that is like the decision is not taken for it, nor the winner for a loser', () => {
  const text = `# Q\n\n## Alternatives\n\n- Keep calling log.print\n- Look it up in the registry\n\n${decided('Every caller must call find(), and none may call log.print.')}`;
  assert.is(read(text).chosen, 'Every caller must call find(), and none may call log.print.');
  assert.equal(fates(text), ['?Keep calling log.print', '?Look it up in the registry']);
});

test('options under the decision are no part of the quote', () => {
  const text =
    '# Q\n\n## Decision\n\n### Option 1: Kafka\n\nA log.\n\n### Option 2: RabbitMQ\n\nA broker.\n\n### Outcome\n\nThe broker fits best.';
  assert.equal(
    [read(text).chosen, fates(text)],
    ['The broker fits best.', ['?Kafka', '?RabbitMQ']],
  );
});

test('a reworded "Chosen option" rules out only what it shares no word with', () => {
  const options =
    '- Poll the jobs table\n- Push over a socket\n- Poll a cache by cron job every night';
  const text = `# Q\n\n## Options\n\n${options}\n\n${decided('Chosen option: "table polling"')}`;
  assert.equal(
    [read(text).chosen, fates(text)],
    ['table polling', ['Push over a socket', '?Poll a cache by cron job every night']],
  );
});

test('a decision that goes through the listed topics picks none of them', () => {
  const topics = '### How jobs are kept\n\nIn a table.\n\n### How jobs are retried\n\nTwice.\n\n';
  const text = `# Q\n\n## Options\n\n${topics}## Decision\n\n${topics}`;
  assert.equal(fates(text), ['?How jobs are kept', '?How jobs are retried']);
  assert.is(read(text).chosen, '');
});

test('a lead-in is quoted with its list, and not with what follows a block of code', () => {
  assert.is(
    read(`# Q\n\n${decided('We will:\n\n- poll\n- retry')}`).chosen,
    'We will: poll; retry',
  );
  assert.is(
    read(`# Q\n\n${decided('We will call:\n\n```\nrun()\n```\n\nIt is slow.')}`).chosen,
    'We will call …',
  );
});

const SENTENCES: [string, string[]][] = [
  ['We will use Vite instead of webpack because it is faster.', ['webpack']],
  ['Rather than writing our own parser, we adopt tree-sitter.', ['writing our own parser']],
  ['We use Luxon. We will not use Moment.js or date-fns.', ['Moment.js', 'date-fns']],
  ['We keep REST, and decided against GraphQL due to caching.', ['GraphQL']],
  ['We will replace Jenkins with Buildkite.', ['Jenkins']],
  ['We chose pnpm over Yarn.', ['Yarn']],
  ['Use native fetch. The node-fetch package should no longer be used.', ['node-fetch package']],
  ['We will stop using default exports.', ['default exports']],
  ['We use Redis. Later we might replace Redis with Valkey.', []],
  ['We use Redis. If it fails, read the disk instead of the cache.', []],
  ['We use Redis. We will not use it for sessions.', []],
  ['We use Redis. We will not use Redis for sessions.', []],
  ['We will not use Kafka for now.', ['~Kafka']],
  ['The client reads the body instead of parsing it twice.', []],
  ['We take Option 2 and reject Option 1.', []],
  ['We serve the API over HTTPS.', []],
  ['We validate input. Invalid requests are rejected.', []],
];

for (const [sentence, names] of SENTENCES) {
  test(`"${sentence}" turns down ${names.join(' and ') || 'nothing'}`, () => {
    assert.equal(fates(`# Tools\n\n${decided(sentence)}`), names);
  });
}

test('a title may turn something down', () => {
  assert.equal(fates(`# Avoid default exports\n\n${decided('Name each export.')}`), [
    'default exports',
  ]);
  assert.equal(fates(`# Use TLS over the VPN link\n\n${decided('Encrypt it.')}`), []);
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

test('a remark after a heading does not hide what is under it', () => {
  const { rejected } = read(
    `# Q\n\n${LIST}${decided('Chosen option: "RabbitMQ"')}## Pros and Cons of the Options (measured on staging in the spring of 2024)\n\n### Kafka\n\n* Bad, because it is heavy`,
  );
  assert.is(rejected[0].why, 'it is heavy');
});

test('where nothing is decided, nothing is rejected', () => {
  for (const outcome of [
    '',
    decided('TBD'),
    decided('Chosen option: "{title of option 1}", because {reason}'),
  ]) {
    const text = `# Q\n\n${LIST}${outcome}`;
    assert.equal([read(text).chosen, fates(text)], ['', ['?Kafka', '?RabbitMQ', '?Amazon SQS']]);
  }
});

test('options that differ by a word, a symbol or a negation are told apart', () => {
  const losers = (options: string[], choice: string) =>
    fates(`# Q\n\n## Options\n\n- ${options.join('\n- ')}\n\n${decided(choice)}`);
  assert.equal(losers(['C', 'C++', 'C#'], 'Chosen option: "C++"'), ['C', 'C#']);
  assert.equal(losers(['Retry', 'Retry with backoff'], 'We chose retry with backoff.'), ['Retry']);
  assert.equal(losers(['Add a cache', 'Do not add a cache'], 'We will not add a cache.'), [
    '?Add a cache',
    '?Do not add a cache',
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
  const options =
    '- **Sharding.** Deferred until we grow.\n- **Two regions.** Rejected as too dear.';
  const text = `# Q\n\n${decided('Use one region.')}## Alternatives\n\n${options}`;
  assert.equal(fates(text), ['~Sharding', 'Two regions']);
});

test('an option that is turned down by its number lost, and one that says "Chosen." did not', () => {
  const list = '## Options\n\n1. Kafka\n2. RabbitMQ: it is small. Chosen.\n3. Amazon SQS\n\n';
  const { rejected } = read(`# Queue\n\n${list}${decided('Option 1 was dismissed as heavy.')}`);
  assert.equal(
    rejected.map(({ option, unsure }) => [option, unsure]),
    [
      ['Kafka', undefined],
      ['Amazon SQS', true],
    ],
  );
});

test('a name with a colon is kept whole where the choice quotes it, or another starts the same', () => {
  const chose = (options: string[], choice: string) => {
    const list = options.map((option) => `* ${option}\n`).join('');
    const text = `# Hosting\n\n## Considered Options\n\n${list}\n${decided(`Chosen option: ${choice}`)}`;
    return [read(text).chosen, ...fates(text)];
  };
  assert.equal(chose(['Cluster', 'Cluster: Managed'], '*Cluster: Managed*'), [
    'Cluster: Managed',
    'Cluster',
  ]);
  assert.equal(chose(['Cluster', 'Cluster: Managed'], 'Cluster'), ['Cluster', 'Cluster: Managed']);
  assert.equal(chose(['Servers: cheap', 'Cluster: Managed'], '"Cluster: Managed"'), [
    'Cluster: Managed',
    'Servers',
  ]);
  assert.equal(chose(['Servers: cheap', 'Cluster: it scales'], 'Cluster'), ['Cluster', 'Servers']);
});

test.run();
