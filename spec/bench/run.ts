// npm run bench [-- [git] [tracker] SIZE…] prints the tables of docs/internals/performance.md.
// npm run bench -- engine CHECKOUT AST_GREP prints the rule engine's table.
import assert from 'node:assert/strict';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { adrFiles, PLAIN_CODE, patternFiles } from './corpus.js';
import { measureEngine } from './engine.js';
import { measureEverydayGit } from './everyday-git.js';
import { connect, type Figure, type Job, measure } from './measure.js';
import { measurePrecedents } from './precedents.js';
import { measureTrackerFetch } from './tracker-fetch.js';

const ASKED =
  process.argv.length > 2 ? process.argv.slice(2) : ['git', 'tracker', 100, 1000, 10_000, 100_000];
const SIZES = ASKED.map(Number).filter(Number.isInteger);
const QUERY = 'add a request handler that reads the database';
const BAD_LINE = 'from app.db.client import db\n';

function* jobsFor(repo: Folder, size: number): Generator<[string, Job]> {
  const expect = (args: string[], pattern: RegExp, options = {}): void =>
    assert.match(repo.attempt(args, options).text, pattern);
  const edit =
    (file: string, content: string): Job['work'] =>
    (run, env) => {
      const call = {
        tool_name: 'Write',
        tool_use_id: `${file}${run}${Math.random()}`,
        tool_input: { file_path: repo.path(file), content },
      };
      const input = JSON.stringify({
        hook_event_name: 'PreToolUse',
        session_id: 'bench',
        cwd: repo.dir,
        ...call,
      });
      expect(['hook', 'guard', '--host', 'claude'], /"deny"/, { input, env });
    };
  const guard = edit('app/handlers/invoices.py', BAD_LINE);
  const accept = (run: number): unknown => repo.accepted(`Note ${run} ${Math.random()}`);

  yield [
    'Import',
    {
      runs: 1,
      work: (_, env) => expect(['import', 'docs/adr'], new RegExp(String(size)), { env }),
    },
  ];
  yield ['Agent guard hook', { runs: 22, work: guard }];
  yield [
    '… when it has to parse imports',
    { runs: 12, work: edit('app/main.py', 'import retired5\n') },
  ];
  yield ['… first after a write', { runs: 8, before: accept, work: guard }];
  // As a pull leaves it where no git hook ran: the log has moved on, and the cache has not.
  const pull = (run: number): void => {
    const manifests = '.git/decide/cache/index-*/manifest';
    repo.must('sh', ['-c', `cp ${manifests} ../manifest`]);
    const old = repo.tip();
    accept(run);
    repo.git('update-ref', 'refs/decisions-remotes/origin/log', repo.tip());
    repo.git('update-ref', 'refs/decisions/log', old);
    repo.must('sh', ['-c', `cp ../manifest ${manifests}`]);
  };
  yield ['… first after a fetch that no hook saw', { runs: 8, before: pull, work: guard }];
  yield [
    '… with no cache',
    {
      runs: size > 10_000 ? 1 : 4,
      before: () => repo.write({ '.git/decide/cache': null }),
      work: guard,
    },
  ];

  const files = Array.from({ length: 20 }, (_, n) => [
    `app/area${n + 2}/a.py`,
    'import os\nvalue = os.sep\n'.repeat(100),
  ]);
  repo
    .write({ ...Object.fromEntries(files.slice(1)), 'app/handlers/a.py': BAD_LINE })
    .git('add', 'app');
  yield [
    'Pre-commit, 20 files',
    { runs: 12, work: (_, env) => expect(['hook', 'pre-commit'], /a\.py:1/, { env }) },
  ];
  yield [
    '`search`',
    { runs: 12, work: (_, env) => expect(['search', QUERY], /Request handlers/, { env }) },
  ];
  yield [
    '`propose`',
    {
      runs: 12,
      work: (run, env) =>
        expect(['propose', '--title', `Speed ${run}`, '--chosen', 'x'], /Proposed/, { env }),
    },
  ];

  repo.write(patternFiles()).commit('Add patterns').decide('import', 'docs/patterns');
  yield [
    'Agent guard hook, with 100 code patterns more',
    { runs: 22, work: edit('app/handlers/a.ts', `${PLAIN_CODE}// ${BAD_LINE}`) },
  ];
  const logging = 'console.log(JSON.stringify(Date.parse(text) as number));\n';
  yield [
    '… when it has to parse the code',
    { runs: 22, work: edit('app/a.ts', PLAIN_CODE + logging) },
  ];
}

async function measureSize(size: number): Promise<Map<string, Figure>> {
  using box = new Sandbox();
  const repo = box.repo().write(adrFiles(size));
  repo.git('config', 'gc.auto', '0');
  repo.commit('Add ADRs').git('remote', 'add', 'origin', `${box.root}/unused`);
  const figures = new Map<string, Figure>();
  for (const [name, job] of jobsFor(repo, size)) figures.set(name, await measure(repo, job));
  const closing: Promise<unknown>[] = [];
  const firstAnswer: Job['work'] = async (_, env) => {
    const client = await connect(repo, env);
    assert.match(await client.search(QUERY), /database client/);
    closing.push(client.close());
  };
  figures.set(
    'MCP start to first answer',
    await measure(repo, { runs: 8, before: () => Promise.all(closing), work: firstAnswer }),
  );
  const client = await connect(repo);
  const warm = async (run: number): Promise<void> =>
    assert.match(await client.search(`${QUERY} z${'bcdfgklmnp'[run % 10]}`), /database client/);
  figures.set('MCP search, warm', await measure(repo, { runs: 22, work: warm }));
  await Promise.all([...closing, client.close()]);
  return figures;
}

const cell = ({ ratio, peakMb }: Figure): string =>
  `${ratio.toFixed(ratio < 1 ? 2 : ratio < 10 ? 1 : 0)}×${peakMb === null ? '' : `, ${peakMb.toFixed(0)} MB`}`;

/** One column for each size, and one row for each job that `measureAt` times. */
async function printTable(
  unit: string,
  sizes: number[],
  measureAt: (size: number) => Promise<Map<string, Figure>>,
): Promise<void> {
  const columns: Map<string, Figure>[] = [];
  for (const size of sizes) {
    console.error(`Measuring ${size} ${unit.toLowerCase()}`);
    columns.push(await measureAt(size));
  }
  const headings = sizes.map((size) => size.toLocaleString('en')).join(' | ');
  console.log(`| ${unit} | ${headings} |\n|---|${'--:|'.repeat(sizes.length)}`);
  for (const job of columns[0].keys())
    console.log(
      `| ${job} | ${columns.map((figures) => cell(figures.get(job) as Figure)).join(' | ')} |`,
    );
  const baselines = columns.flatMap((figures) =>
    [...figures.values()].map(({ baselineMs }) => Math.round(baselineMs)),
  );
  console.log(
    `\n\`node -e 0\` took ${Math.min(...baselines)} to ${Math.max(...baselines)} ms, on Node ${process.version}.\n`,
  );
}

if (ASKED.includes('git')) {
  console.error('Measuring everyday git');
  const rows = [...(await measureEverydayGit())].map(
    ([name, added]) => `| ${name} | ${added.toFixed(1)} |`,
  );
  console.log(
    `| What the hooks add to | Starts of \`node -e 0\` |\n|---|--:|\n${rows.join('\n')}\n`,
  );
}

if (ASKED.includes('engine')) {
  const [checkout, peer = 'ast-grep'] = ASKED.slice(ASKED.indexOf('engine') + 1).map(String);
  assert.ok(checkout, 'Give the path of a checkout of a Go project, such as Prometheus.');
  const rows = await measureEngine(checkout, peer);
  console.log(`| Five rules | Beside ast-grep | Memory |\n|---|--:|--:|\n${rows.join('\n')}\n`);
}

if (ASKED.includes('tracker')) {
  await printTable('Threads', [2000, 50_000], async (threads) => {
    return new Map([
      ...(await measureTrackerFetch(threads)),
      ...(await measurePrecedents(threads)),
    ]);
  });
}

if (SIZES.length > 0) await printTable('Decisions', SIZES, measureSize);
