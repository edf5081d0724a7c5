import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LIMITS } from '../../lib/domain/limits.js';
import { judgeTopic, rulesOut } from '../../lib/verdict/judge.js';
import { type Fields, logOf, rejecting } from '../search/records.js';

const BUILD = {
  title: 'Use Gradle as build tool',
  chosen: 'Gradle',
  rejected: rejecting('Maven', 'Ant'),
};
const FETCHING = { title: 'Data fetching', chosen: 'TanStack Query', rejected: rejecting('SWR') };
const DATES: Fields = {
  title: 'Dates',
  chosen: 'date-fns',
  rules: [{ kind: 'FORBID_DEPENDENCY', value: 'moment' }],
};

function findings(topic: string, records: Fields[]) {
  const { find, index } = logOf(...records);
  return judgeTopic(topic, find(topic), index).clashes;
}

/** A case for each topic: those that the records rule out, and those that they do not. */
function verdicts(name: string, records: Fields[], out: string[], open: string[]) {
  for (const topic of [...out, ...open]) {
    const expected = out.includes(topic);
    test(`${name}: "${topic}" is ${expected ? '' : 'not '}ruled out`, () => {
      assert.is(findings(topic, records).some(rulesOut), expected);
    });
  }
}

verdicts(
  'one decision',
  [FETCHING],
  ['SWR', 'swr', 'use SWR', 'should we use SWR?', 'is SWR allowed?', 'fetch data with SWR'],
  ['TanStack Query', 'fetch data', 'measure the SWR of the antenna', ''],
);

verdicts(
  'stance',
  [BUILD],
  [
    'switch the build to Maven',
    'use Maven instead of Gradle',
    'instead of Gradle, build with Maven',
    'replace Gradle with Maven',
    'migrate from Gradle to Maven',
    'move to Maven from Gradle',
    'drop Gradle for Maven',
    'remove Gradle and use Maven',
    'prefer Maven over Gradle',
    'why not Maven?',
  ],
  [
    'use Gradle instead of Maven',
    'replace Maven with Gradle',
    'migrate the build from Maven to Gradle',
    'convert the Maven build to Gradle',
    'move the build off Maven',
    'remove Make, Ant and Maven from the build',
    'stop building with Maven',
    'discontinue using Maven for the build',
    "don't use Maven for the build",
    'we won’t build with Maven',
    'never switch the build to Maven',
    'build without Maven',
    'the Maven build should be removed',
    'explain why the build does not use Maven',
    'compare Maven and Ant as build tools',
  ],
);

verdicts(
  'another context',
  [BUILD],
  [],
  [
    'publish the build to Maven Central',
    'simulate an ant colony',
    'use Gradle to build Maven packages',
  ],
);

verdicts(
  'spellings',
  [
    {
      title: 'Storage for orders',
      chosen: 'SQLite',
      rejected: rejecting(
        'Option 2: PostgreSQL',
        'MongoDB or CouchDB',
        'A key-value store (Redis)',
      ),
    },
  ],
  [
    'store orders in Postgres',
    'keep orders in mongo',
    'use CouchDB for orders',
    'put orders in Redis',
  ],
  ['store orders in MySQL', 'cache thumbnails in Redis'],
);

verdicts(
  'an option made of the words of the choice',
  [
    {
      title: 'Review mechanism',
      chosen: 'Review then commit',
      rejected: rejecting('Commit then review'),
    },
    { title: 'Logging', chosen: 'SLF4J with Log4j', rejected: rejecting('Log4j') },
  ],
  ['commit then review', 'log with Log4j directly'],
  ['review then commit', 'log with Log4j'],
);

verdicts(
  'an option that is part of the choice, alone',
  [{ title: 'Finding settings', chosen: 'A hybrid', rejected: rejecting('Registration only') }],
  ['find settings by registration only'],
  ['find settings by registration and a scan'],
);

verdicts(
  'an option that the title holds',
  [
    {
      title: 'Fold the search Redis into the main one',
      chosen: 'One server',
      rejected: rejecting('Search Redis'),
    },
  ],
  [],
  ['fold the search Redis into the main one'],
);

verdicts(
  'a name inside a longer option',
  [{ title: 'Search', chosen: 'OpenSearch', rejected: rejecting('An index in PostgreSQL') }],
  ['search with a Postgres index'],
  ['use Postgres'],
);

verdicts(
  'an option that is itself a denial',
  [
    {
      title: 'External links',
      chosen: 'A monthly job',
      rejected: rejecting('Do not check external links'),
    },
  ],
  ['stop checking external links'],
  ['check external links'],
);

verdicts(
  'chosen by another decision',
  [
    { title: 'Store chats in SQLite', chosen: 'SQLite', rejected: rejecting('JSON') },
    { title: 'Export chats as JSON', chosen: 'JSON', rejected: rejecting('XML') },
  ],
  ['store chats as JSON', 'export chats as XML'],
  ['export chats as JSON', 'JSON'],
);

verdicts(
  'a vendor',
  [{ title: 'Message API', chosen: 'RabbitMQ', rejected: rejecting('Apache Kafka', 'GraphQL') }],
  ['Kafka', 'install kafka', 'send messages through Kafka', 'expose a GraphQL API'],
  ['use Apache', 'call the GitHub GraphQL API'],
);

verdicts(
  'another language',
  [BUILD],
  ['remplacer Gradle par Maven pour le build'],
  ['supprimer Maven du build', 'Maven aus dem Build entfernen', 'Gradle en lugar de Maven'],
);

verdicts(
  'a proposal for it',
  [BUILD, { title: 'Switch the build to Maven', chosen: 'Maven', status: 'proposed' }],
  ['switch the build to Maven'],
  [],
);

verdicts(
  'prose',
  [
    { title: 'Avoid default exports', chosen: 'Named exports' },
    { title: 'Request handlers do not import the database client' },
    {
      title: 'Job queue',
      body: '## Context\n\nWe will not use cron.\n\n## Decision\n\nJobs go through SQS rather than\nRabbitMQ. We will not use Kafka for now.',
    },
  ],
  ['use default exports', 'import the db client in a handler', 'use RabbitMQ for the job queue'],
  [
    'use named exports',
    'import the database client in a repository',
    'use SQS for jobs',
    'use Kafka for jobs',
    'run jobs with cron',
  ],
);

for (const words of ['decided against', 'ruled out', 'will discontinue using']) {
  const record = { title: 'Job queue', chosen: `We ${words} Redis for the job queue.` };
  verdicts(`"we ${words}"`, [record], ['use Redis for the job queue'], ['use a job queue']);
}

for (const fence of ['```', '~~~']) {
  const body = `## Decision\n\nImport each module directly.\n\n${fence}js\nrun();\n${fence}\n\nAvoid barrel files.`;
  verdicts(`after a ${fence} block`, [{ title: 'Modules', body }], ['add barrel files'], []);
}

verdicts(
  'a forbidden package',
  [DATES],
  ['moment', 'add moment', 'format dates with moment', 'show the invoice using Moment.js'],
  ['remove moment', 'the dates are wrong at the moment', 'use date-fns'],
);

const banning = (value: string, title: string): Fields => ({
  title,
  chosen: 'Our own code',
  rejected: rejecting(value),
  rules: [{ kind: 'FORBID_DEPENDENCY', value }],
});

verdicts(
  'a package that is named by a plain word',
  [
    banning('debug', 'Logging'),
    banning('color', 'Terminal output'),
    banning('axios', 'HTTP calls'),
    banning('lantern', 'Lighting'),
    { title: 'Web server', chosen: 'Fastify', rejected: rejecting('Express') },
  ],
  [
    'use debug',
    'switch to debug',
    'use debug for logging',
    'install the debug package',
    'import debug in the loader',
    'add `debug` to the loader',
    'upload the avatar with axios',
    'use express for the web server',
  ],
  [
    'add debug logging to the loader',
    'set the logging level to debug',
    'debug the logging',
    'debug this',
    'add color to the terminal output',
    'use color to mark failures',
    'import color profiles',
    'add lantern icons to the lighting page',
    'add express shipping to the web server',
  ],
);

verdicts(
  'a rule with paths',
  [
    {
      title: 'Layers',
      rules: [
        {
          kind: 'FORBID_IMPORT',
          value: 'app.db',
          include_paths: ['app/handlers/**'],
          exclude_paths: ['app/handlers/admin/**'],
        },
      ],
    },
  ],
  ['import app.db.client in a handler'],
  ['import app.db.client in a migration', 'import app.db in the admin handler'],
);

verdicts(
  'a rejected document',
  [
    {
      title: 'Expose a GraphQL gateway',
      status: 'rejected',
      ruling: { type: 'imported' } as any,
      rejected: rejecting('REST'),
    },
  ],
  ['add a GraphQL gateway'],
  ['expose a REST gateway', 'remove the GraphQL gateway'],
);

for (const [name, fields, topic, force] of [
  ['a proposal', { ...BUILD, status: 'proposed' }, 'build with Maven', 'advisory'],
  [
    'a deferred option',
    { ...BUILD, rejected: [{ option: 'Maven', why: '', deferred: true }] },
    'build with Maven',
    'advisory',
  ],
  ['a superseded decision', { ...BUILD, status: 'superseded' }, 'build with Maven', 'historical'],
  ['a superseded choice', { ...BUILD, status: 'superseded' }, 'build with Gradle', 'historical'],
  ['a deprecated rule', { ...DATES, status: 'deprecated' }, 'add moment', 'historical'],
  [
    'a declined proposal',
    { ...BUILD, status: 'rejected', ruling: { type: 'rejected' } },
    'build with Gradle',
    'historical',
  ],
] as [string, Fields, string, string][]) {
  test(`${name} is reported as ${force}`, () => {
    assert.equal(
      findings(topic, [fields]).map((one) => [one.force, one.doubt]),
      [[force, null]],
    );
  });
}

test('a name in another context is reported with its doubt', () => {
  const [{ option, doubt }] = findings('publish to Maven Central', [BUILD]);
  assert.equal([option, doubt], ['Maven', 'context']);
});

test('fields and topics of the largest size are judged', () => {
  for (const unit of ['a', '(', '[', ' ', 'not x, ', 'A (B', '-', '\n#', 'move x from ', '金']) {
    const long = unit.repeat(LIMITS.fieldBytes / unit.length);
    const record = {
      ...BUILD,
      body: `## Decision\n${long}`,
      rejected: [...BUILD.rejected, ...rejecting(long)],
    };
    assert.is(findings('build with Maven', [record]).some(rulesOut), true);
    assert.is(
      findings(`build ${long}`, [record]).some(({ option }) => option === 'Maven'),
      false,
    );
  }
});

test('no record rules out its own choice, whatever it says', () => {
  const word = fc.constantFrom(
    ...'use not no drop from to with instead of Kafka queue Redis ( ) , : own'.split(' '),
  );
  const phrase = fc.oneof(
    fc.array(word, { maxLength: 6 }).map((words) => words.join(' ')),
    fc.string({ unit: 'binary' }),
  );
  const property = fc.property(phrase, phrase, (chosen, option) => {
    assert.not.ok(
      findings(chosen, [{ title: 'Messaging', chosen, rejected: rejecting(option) }]).some(
        rulesOut,
      ),
    );
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});

test.run();
