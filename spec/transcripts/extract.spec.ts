import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { completeContent } from '../../lib/domain/decision.js';
import { LIMITS } from '../../lib/domain/limits.js';
import { Extractor } from '../../lib/transcripts/extract/extractor.js';
import { readTranscript } from '../../lib/transcripts/read/transcript.js';
import { findRepeat } from '../../lib/verdict/repeats.js';

async function extraction(text: string) {
  const extractor = new Extractor();
  await readTranscript([Buffer.from(text)], (batch) => {
    for (const message of batch) extractor.read(message);
  });
  return extractor.result();
}

const extract = async (text: string) => (await extraction(text)).findings;
const statements = (findings) => findings.map(({ statement }) => statement);

test('a finding has the choice, the rejected option, the reason and where it was said', async () => {
  const quote = 'We will use Postgres for the queue instead of Redis, because Redis loses jobs.';
  const why = 'Redis loses jobs';
  assert.equal(await extract(`user: Which queue?\nassistant: Hmm. ${quote}\nuser: Agreed.`), [
    {
      kind: 'decision',
      statement: 'Use Postgres for the queue',
      choice: 'Postgres',
      topic: 'the queue',
      rationale: why,
      rejected: [{ option: 'Redis', why }],
      quote,
      line: 2,
    },
  ]);
});

test('each plain form gives its kind, its statement and what it turns down', async () => {
  const forms = {
    "We're going with pnpm rather than yarn, since it saves space.": 'decision|Use pnpm|yarn',
    "OK, let's use Postgres for the queue, not Redis.": 'decision|Use Postgres for the queue|Redis',
    'that worked. use `zod` instead of joi or yup': 'decision|Use zod|joi,yup',
    'We chose Bazel over Make for builds.': 'decision|Use Bazel for builds|Make',
    'We’ve decided to use Vite.': 'decision|Use Vite|',
    'Decision: use SQS': 'decision|Use SQS|',
    "We'll use MinIO for uploads.": 'decision|Use MinIO for uploads|',
    'We decided against Kafka because nobody runs it.': 'decision|Do not use Kafka|Kafka',
    'we dont use lodash': 'decision|Do not use lodash|lodash',
    'I prefer named exports over default exports.':
      'preference|Prefer named exports|default exports',
    '- **Never** log card numbers.': 'constraint|Never log card numbers|',
    'From now on, every migration needs a test.': 'constraint|Every migration needs a test|',
    'It printed:\n```\nboom\n```\nNever use eval.': 'constraint|Never use eval|',
    'Always validate the body of every request to a handler against\nits schema.':
      'constraint|Always validate the body of every request to a handler against its schema|',
  };
  for (const [text, expected] of Object.entries(forms)) {
    const found = (await extract(text)).map(({ kind, statement, rejected }) =>
      [kind, statement, rejected.map(({ option }) => option)].join('|'),
    );
    assert.equal(found, [expected], text);
  }
});

const RULING = 'We decided to use Grunt. Never edit the lockfile.';
const OFFER = 'assistant: I recommend Vite over webpack.';
const NOTHING = {
  'an order for one task': [
    'Use a set instead of a list.',
    'Use 12 columns instead of 10.',
    'Use parseDate instead of toDate.',
    'Use Bun instead of Node here.',
    "Let's use the staging database for the demo.",
    "Let's use grep for searching.",
    "Let's go with option B.",
    'Always show the total.',
    'Never run it twice.',
    'The dialog must close on save.',
  ],
  'a question, a hedge or a report': [
    'Should we use Kafka instead of SQS?',
    "We'll use Kafka for events?",
    'Maybe we will use Rust for parsing.',
    "We'll use Bun instead of Node for now.",
    "We'll use Fastly for caching if traffic grows.",
    'Dave says we chose Svelte.',
    'Never mind the flaky test.',
    'We decided to meet on Monday.',
  ],
  'code, a quotation or a paste': [
    `Look\n\`\`\`\n${RULING}\n\`\`\``,
    `Look at \`\`\`\n${RULING}\n\`\`\``,
    `Look\n~~~\n${RULING}`,
    `Hm\n> ${RULING}`,
    `Hm\n\n    ${RULING}`,
    `The wiki has "Old notes. ${RULING} More." on top.`,
    `The ticket says:\n\n${RULING}`,
    `The ticket says: it is late. ${RULING}`,
    `What do you make of this?\n\n${RULING}`,
    `Build it\n\n# Plan\n\n${RULING}`,
    ...[200, 6000].map((count) => `Build it\n${'Some step.\n'.repeat(count)}${RULING}`),
  ],
  'words that no person typed': [
    `user: Go on\nassistant: ${RULING}`,
    `user: Go on\ntool: ${RULING}`,
    `user: Go on <system-reminder>\n${RULING}</system-reminder>`,
    `user: Go on\nuser: git decide: a change breaks a rule.\n${RULING}`,
  ],
  'an offer that was not plainly taken': [
    `${OFFER}\nuser: Thanks!`,
    `${OFFER}\nuser: Sounds good, but not now.`,
    `${OFFER}\nuser: Go ahead and fix the test.`,
    `${OFFER} Shall I run the tests?\nuser: Yes, go ahead.`,
    `${OFFER} I suggest Bun instead of Node.\nuser: Agreed.`,
    `${OFFER} ${'I changed a file. '.repeat(100)}\nuser: Sounds good.`,
    `${OFFER}\nuser: Later.\nuser: Agreed.`,
  ],
};

for (const [name, texts] of Object.entries(NOTHING)) {
  test(`${name} gives nothing`, async () => {
    for (const text of texts) assert.equal(await extract(text), [], text);
  });
}

test('a later word takes a choice back, and one on another matter does not', async () => {
  const first = 'Use Redis for sessions';
  const sequels = {
    'Scratch that.': [[], [first]],
    'Use Valkey instead.': [[], [first]],
    'Fix the test.\nuser: Please stop using Redis.': [[], [first]],
    'Use Valkey instead of Redis.': [['Use Valkey'], [first]],
    "We'll use Postgres for sessions.": [['Use Postgres for sessions'], [first]],
    'Use SQS instead of Redis for jobs.': [[first, 'Use SQS for jobs'], []],
    'We chose Redis for sessions.': [[first], []],
    'Rename the file.\nuser: Undo that.': [[first], []],
  };
  for (const [sequel, expected] of Object.entries(sequels)) {
    const { findings, takenBack } = await extraction(
      `user: We'll use Redis for sessions.\nuser: ${sequel}`,
    );
    assert.equal([statements(findings), statements(takenBack)], expected, sequel);
  }
});

test('what a record holds in other words is not new, but a change of mind is', async () => {
  const records = [
    completeContent({
      title: 'Job queue',
      chosen: 'PostgreSQL, not Redis',
      rejected: [{ option: 'Redis', why: '' }],
    }),
    completeContent({
      title: 'Logs',
      constraints: ['Card numbers must never be logged', 'Always keep logs 30 days'],
    }),
  ].map((content) => ({ decision: { ...content, status: 'accepted' as const }, evidence: [] }));
  const isNew = async (text) =>
    findRepeat({ form: 'sentence', ...(await extract(text))[0] }, records).answer === 'new';
  for (const text of [
    "We'll use Postgres for job queues.",
    'We decided against Redis.',
    'Never log card numbers.',
  ]) {
    assert.is((await extract(text)).length, 1);
    assert.not(await isNew(text), text);
  }
  const news = [
    "We'll use Redis for the job queue.",
    "We'll use Postgres for search.",
    'Always log card numbers.',
    'Always keep logs 90 days.',
  ];
  for (const text of news) assert.ok(await isNew(text), text);
});

test('more findings than a batch holds are refused', async () => {
  const many = (count) =>
    Array.from({ length: count }, (_, n) => `user: We chose Tool${n} for job${n}.`).join('\n');
  assert.is((await extract(many(LIMITS.batch))).length, LIMITS.batch);
  assert.match(await extract(many(LIMITS.batch + 1)).catch(String), /1000 proposals/);
});

test('any mix of phrases gives findings that are short and not empty', async () => {
  const phrases =
    'user:|assistant:|\n|we\'ll use|Redis|instead of|because|,|.|?|yes|never|or|for|"|```|I prefer|1.|actually|Decision:|(|log'.split(
      '|',
    );
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...phrases), { maxLength: 60, size: 'max' }),
    async (words) => {
      const findings = await extract(`user: Hello\n${words.join(' ').replaceAll('\n ', '\n')}`);
      return findings.every(
        ({ statement, quote }) => statement.trim() !== '' && quote.length <= 1200,
      );
    },
  );
  await fc.assert(property, { seed: 9, numRuns: 500 });
});

test.run();
