import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';
import { decided, FETCHING, HANDLERS, sessionIn } from './clients.js';

const provenance = { producer_name: 'ci', producer_type: 'agent', source_reference: 'run-1' };
const candidate = {
  title: 'Retries',
  statement: 'Retry twice',
  scope_hints: ['billing'],
  provenance,
};

test('a Mneme proposal keeps its provenance, and is traced to its decision', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const { id: handlers } = await decided(repo, HANDLERS);
  const { call } = sessionIn(repo);
  const given = {
    ...candidate,
    architecture_context: { tier: 'web' },
    related_decision_ids: ['ADR-001', 'X-9'],
  };

  const { created, proposal } = await call('decision.propose', { candidate: given });
  const record_id = proposal.proposal_id;

  assert.equal(
    [created, (await call('decision.propose', { candidate: given })).reused],
    [true, true],
  );
  assert.is(proposal.provenance.origin_classification, 'imported_unknown');
  assert.equal(
    [proposal.architecture_context, proposal.related_decision_ids],
    [{ tier: 'web' }, [handlers, 'X-9']],
  );
  assert.is((await call('decision.trace', { record_id })).canonical_record, null);
  repo.decide('accept', record_id);
  assert.is((await call('decision.get', { record_id })).proposal.accepted_decision_id, 'ADR-002');
  assert.is(
    (await call('decision.get', { record_id: 'ADR-002' })).canonical_decision.statement,
    'Retry twice',
  );
  assert.is(
    (await call('decision.trace', { record_id: 'ADR-001' })).derived_rules[0].rule_type,
    'FORBID_LITERAL',
  );
  assert.is((await call('decision.get', { record_id: 'nope' })).record_type, 'not_found');
  assert.is((await call('decision.trace', { record_id: 'nope' })).result_type, 'trace_not_found');
});

test('a batch shares provenance, is all or none, and holds up to 1,000', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const { call, refusal } = sessionIn(repo);
  const many = (length: number) =>
    Array.from({ length }, (_, n) => ({ title: `T${n}`, statement: 'Yes' }));
  const shared = (candidates: object[]) => ({ candidates, shared_provenance: provenance });

  assert.match(
    (await refusal('decision.propose_batch', { candidates: [candidate, ...many(1)] })).message,
    /lacks producer_name/,
  );
  assert.is((await refusal('decision.propose_batch', shared(many(1001)))).code, 'limit');
  assert.is(repo.tip(), '');
  const [own] = (
    await call(
      'decision.propose_batch',
      shared([{ ...candidate, provenance: { producer_name: 'me' } }]),
    )
  ).results;
  assert.equal(
    [own.proposal.provenance.producer_name, own.proposal.provenance.producer_type],
    ['me', 'agent'],
  );
  assert.is((await call('decision.propose_batch', shared(many(1000)))).results.length, 1000);
});

test("Mneme's search filters, and applicable_to matches whole and dotted scopes", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  await decided(repo, { title: 'Versioned routes', chosen: 'Prefix', scope: ['api'] });
  await decided(repo, {
    title: 'Invoice numbers',
    chosen: 'Sequential',
    scope: ['handlers.invoices'],
  });
  const { call } = sessionIn(repo);
  await call('decision.propose', { candidate });
  const counts = async (args: object) => {
    const { proposals, canonical_decisions } = await call('decision.search', args);
    return [proposals.length, canonical_decisions.length];
  };
  const matches = async (args: object) =>
    (await call('decision.applicable_to', args)).canonical_scope_matches.map(
      (one: { decision_id: string }) => one.decision_id,
    );

  assert.equal(await counts({ query: 'etry twi' }), [1, 0]);
  assert.equal(await counts({ query: 'route', producer_name: 'ci' }), [0, 1]);
  assert.equal(
    await counts({ proposal_status: 'proposed', canonical_lifecycle_status: 'superseded' }),
    [1, 0],
  );
  assert.equal(await matches({ paths: ['app/api/a.py'] }), ['ADR-001']);
  assert.equal(await matches({ paths: ['rapid_import/a.py'] }), []);
  assert.equal(await matches({ paths: ['app/handlers/invoices.py'] }), ['ADR-002']);
  assert.equal(await matches({ context: ['handlers.invoices'] }), ['ADR-002']);
  const { proposal_hint_matches } = await call('decision.applicable_to', {
    paths: ['billing/a.py'],
  });
  assert.equal(proposal_hint_matches[0].matched_hints, ['billing']);
});

test("Lerim's reads give accepted records unless asked, and failures as data", async () => {
  using box = new Sandbox();
  const repo = box.repo('shop');
  await decided(repo, FETCHING);
  await decided(repo, { ...HANDLERS, kind: 'constraint' });
  const { call } = sessionIn(box.folder('empty'));
  const project = repo.dir;
  await call('propose', { title: 'Fetching images', chosen: 'Lazily', root: project });
  const titles = async (name: string, args: object) =>
    (await call(name, { project, ...args })).rows.map((row: { title: string }) => row.title);

  assert.equal(await titles('lerim_context_search', { query: 'fetching' }), ['Data fetching']);
  assert.equal(await titles('lerim_context_search', { query: 'fetching', status: 'proposed' }), [
    'Fetching images',
  ]);
  assert.equal(await titles('lerim_records_list', { kind: 'constraint' }), [HANDLERS.title]);
  assert.equal(await titles('lerim_records_list', { status: 'all', offset: 2 }), ['Data fetching']);
  assert.match(
    (await call('lerim_context_answer', { project, question: 'data fetching' })).answer,
    /\[1\]/,
  );
  assert.match(
    (await call('lerim_context_brief', { project })).content,
    /^# State Brief for shop.*SWR/s,
  );
  assert.is((await call('lerim_context_brief')).error, true);
  assert.match(
    (await call('lerim_records_list', { root: project, project: 'other' })).message,
    /no project "other"/,
  );
});

test("Lerim's submit goes to the scope's repository, and its records can be listed by session", async () => {
  using box = new Sandbox();
  const { dir: project } = box.repo();
  const { call } = sessionIn(box.folder('empty'));
  const trace_text = JSON.stringify([
    { role: 'user', content: "Let's use Postgres instead of MySQL." },
  ]);
  const args = { trace_text, source_name: 'bot', session_id: 's1', scope: project };
  const listed = async (source_session_id: string) =>
    (await call('lerim_records_list', { project, status: 'proposed', source_session_id })).total;

  const reply = await call('lerim_trace_submit', args);

  assert.equal([reply.error, reply.records_created, reply.session_id], [false, 1, 's1']);
  assert.is((await call('lerim_trace_submit', args)).status, 'duplicate_skipped');
  assert.equal([await listed('s1'), await listed('s2')], [1, 0]);
  assert.is((await call('lerim_ingest_status', { project })).queue.done, 1);
});

test.run();
