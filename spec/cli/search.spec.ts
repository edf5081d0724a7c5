import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';

function fetching(box: Sandbox) {
  const repo = box.repo();
  const { id } = repo.accepted(
    'Data fetching',
    'TanStack Query',
    '--rationale',
    'It invalidates by key',
    '--reject',
    'SWR: no cache invalidation',
  );
  return { repo, id };
}

test('search, check and ask read one decision', () => {
  using box = new Sandbox();
  const { repo, id } = fetching(box);

  assert.is(
    repo.decide('search', 'fetched', 'data'),
    'ADR-001  accepted  Data fetching (fetched, data)',
  );
  assert.is(
    repo.decide('ask', 'how do we fetch data?'),
    'ADR-001: Data fetching: TanStack Query. [1] It invalidates by key. [2] Rejected SWR: no cache invalidation. [3]\n\n[1][2][3]  ADR-001',
  );

  const { code, stdout } = repo.attempt(['check', 'fetch data with SWR']);
  assert.is(code, 1);
  assert.match(
    stdout,
    /^Ruled out\.\n\nADR-001 Data fetching \(binding\)\n {2}Against {2}SWR\n {2}Why +no cache invalidation\n/,
  );
  const [governing] = repo.json('check', 'SWR').governing_decisions;
  assert.equal([governing.id, governing.force, governing.option], [id, 'binding', 'SWR']);
  assert.match(
    repo.decide('check', 'fetch data with TanStack Query'),
    /^No ruling found\..*\n\nNearest decisions:\n.*\n +Rejected: SWR\n/,
  );
  assert.match(
    repo.decide('check', 'use SWR for the profile page'),
    /^Possibly ruled out\. ADR-001 rejected "SWR"[\s\S]*\n {2}Passage +Rejected SWR: no cache invalidation\.\n/,
  );
});

test('a log that cannot be read exits 2 with a verdict', () => {
  using box = new Sandbox();
  const { repo } = fetching(box);
  repo.write({ '.decide.yml': 'follow: [' });

  const { code, stdout, stderr } = repo.attempt(['check', 'SWR', '--json']);

  assert.equal([code, JSON.parse(stdout).verdict], [2, 'error']);
  assert.match(stderr, /\.decide\.yml[\s\S]*hint:/);
});

test("what a rejected product is also good for is not the record's subject", () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.accepted('Job queue', 'Postgres', '--reject', 'Redis: another server');
  assert.is(repo.json('check', 'use Redis for the job queue').verdict, 'ruled_out');
  assert.is(repo.json('check', 'use Redis for caching').verdict, 'not_ruled_out');
});

test.run();
