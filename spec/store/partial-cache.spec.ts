import { once } from 'node:events';
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { openProject } from '../../lib/app/open/project.js';
import { findInText } from '../../lib/app/questions/find.js';
import { amend } from '../../lib/app/record/amend.js';
import { propose } from '../../lib/app/record/propose.js';
import { accept, deprecate } from '../../lib/app/record/rulings.js';
import { waive } from '../../lib/app/record/waive.js';
import { purge } from '../../lib/app/share/purge.js';
import { isUserError } from '../../lib/domain/errors.js';
import { canonicalJson } from '../../lib/domain/json.js';
import { guardChangesWithCatalog } from '../../lib/enforce/subject.js';
import { chooseCacheKeys } from '../../lib/project/cache-keys.js';
import { Catalog } from '../../lib/project/catalog.js';
import { withSearchIndex } from '../../lib/project/indexing.js';
import type { Project } from '../../lib/project/project.js';
import { refresh } from '../../lib/store/cache/refresh.js';
import { loadSnapshot, type Snapshot } from '../../lib/store/cache/snapshot.js';
import { write } from '../support/agent.js';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { plantEvent } from '../support/team.js';

const RULES = [
  'FORBID_LITERAL: legacyCall',
  'FORBID_DEPENDENCY: moment',
  'FORBID_PATH: old/**',
  { kind: 'FORBID_LITERAL', value: 'déjà “vu”', include_paths: ['src/**'] },
];
const CHANGES = [
  { path: 'src/a.txt', before: null, after: 'legacyCall déjà “vu”\n' },
  { path: 'old/b.js', before: null, after: 'legacyCall();\n' },
  { path: 'package.json', before: '{}', after: '{"dependencies":{"moment":"1","dayjs":"1"}}' },
];

const fieldsOf = (title: string, rule: number) => ({
  title,
  chosen: 'Queues',
  rejected: [{ option: 'dayjs', why: 'no zones' }],
  rules: [RULES[rule]],
});

const DEEDS: Record<string, (repo: Folder, id: string, rule: number) => unknown> = {
  accept: (repo, id) => accept(repo.workspace(), { ids: [id] }),
  deprecate: (repo, id) => deprecate(repo.workspace(), { ids: [id] }),
  amend: (repo, id, rule) =>
    amend(repo.workspace(), { id, fields: { rules: [RULES[rule]] }, accept: rule % 2 === 0 }),
  waive: (repo, id) => waive(repo.workspace(), { id, paths: ['src/**'], reason: 'For now' }),
  purge: (repo, id) => purge(repo.workspace(), id, 'A secret'),
  garble: (repo, id) => plantEvent(repo, `{"decision":"${id}"`),
  outgrow: (repo, decision) => plantEvent(repo, { v: 99, type: 'later', decision, after: [] }),
};

const rules = fc.nat(RULES.length - 1);
const histories = fc.record({
  made: fc.array(fc.tuple(rules, fc.boolean()), { minLength: 4, maxLength: 7 }),
  deeds: fc.array(fc.tuple(fc.constantFrom(...Object.keys(DEEDS)), fc.nat(), rules), {
    minLength: 5,
    maxLength: 8,
  }),
});

const WHOLE = { mergedTip: null };
const IN_PARTS = { mergedTip: null, partWeight: 1 };

const sorted = (items: unknown[]): string[] => items.map(canonicalJson).sort();

function catalogOf(snapshot: Snapshot): Catalog {
  const gaps = Object.values(snapshot.manifest.gaps);
  return Catalog.of(snapshot, gaps);
}

async function verdictOf(project: Project, catalog: Catalog) {
  const report = await guardChangesWithCatalog(project, catalog, CHANGES);
  return {
    ...report,
    violations: sorted(report.violations),
    waived: sorted(report.waived),
    incomplete: sorted(report.incomplete),
    decisions: sorted(catalog.ids().flatMap((id) => catalog.get(id) ?? [])),
  };
}

const foundIn = (catalog: Catalog): string[] =>
  findInText(catalog, 'queues', 20)
    .map(({ decision }) => decision.id)
    .sort();

test('a verdict is the same from a cache that is whole, has no search index, or was built in parts', async () => {
  const seen = { violations: 0, waived: 0, incomplete: 0, purged: 0, segments: 0 };
  const holds = fc.asyncProperty(histories, async ({ made, deeds }) => {
    using box = new Sandbox();
    const repo = box.repo();
    const drafts = made.map(([rule], at) => ({ fields: fieldsOf(`Topic${at}`, rule) }));
    const ids = (await propose(repo.workspace(), drafts, {})).map(({ decision }) => decision.id);
    await accept(repo.workspace(), { ids: ids.filter((_, at) => at < 2 || made[at][1]) });
    const project = await openProject(repo.workspace('hook'));
    const early = loadSnapshot(project.log);
    for (const [name, at, rule] of deeds) {
      try {
        await DEEDS[name](repo, ids[at % ids.length], rule);
      } catch (error) {
        if (!isUserError(error)) throw error;
      }
    }
    const [expected, found] = await (await openProject(repo.workspace())).read(
      async (catalog) => [await verdictOf(project, catalog), foundIn(catalog)] as const,
    );
    for (const [from, partWeight] of [[null], [null, 1], [null, 3000], [early, 1]] as const) {
      const partial = await refresh(project.log, chooseCacheKeys, from, {
        mergedTip: null,
        partWeight,
      });
      assert.equal(await verdictOf(project, catalogOf(partial)), expected);
      const whole = withSearchIndex(project.log, partial);
      assert.equal(await verdictOf(project, catalogOf(whole)), expected);
      assert.equal(foundIn(catalogOf(whole)), found);
      seen.purged += whole.manifest.purged.length;
      seen.segments += whole.segments.length - 1;
      whole.close();
    }
    for (const kind of ['violations', 'waived', 'incomplete']) seen[kind] += expected[kind].length;
  });
  await fc.assert(holds, { seed: 19, numRuns: 6, endOnFailure: true });
  assert.ok(Object.values(seen).every(Boolean), JSON.stringify(seen));
});

async function forbidding(box: Sandbox) {
  const repo = box.repo();
  await propose(repo.workspace(), [{ fields: fieldsOf('Billing runs on queues', 0) }], {
    accept: true,
  });
  const call = { session_id: 's', cwd: repo.dir, hook_event_name: 'PreToolUse' };
  const input = JSON.stringify({ ...call, ...write(repo.path('a.js'), 'legacyCall();\n') });
  const { log } = await openProject(repo.workspace());
  const indexed = (): boolean[] | undefined => {
    const snapshot = loadSnapshot(log);
    snapshot?.close();
    return snapshot?.segments.map(({ index }) => index !== undefined);
  };
  return { repo: repo.write({ '.git/decide/cache': null }), call, input, indexed };
}

const GUARD = ['hook', 'guard', '--host', 'claude'];

test('a cold guard hook builds no search index, and the next one needs no git', async () => {
  using box = new Sandbox();
  const { repo, call, input } = await forbidding(box);
  // The built command has a cache of its own, which the source cannot load.
  const hasIndex = () =>
    /"index"/.test(repo.must('sh', ['-c', 'cat .git/decide/cache/*/manifest']));
  const cold = repo.attempt(GUARD, { input });
  assert.match(cold.stdout, '"deny"');
  assert.not(hasIndex());
  const withoutGit = { PATH: box.home.path('bin') };
  assert.equal(repo.attempt(GUARD, { input, env: withoutGit }), cold);
  const prompt = { ...call, hook_event_name: 'UserPromptSubmit', prompt: 'Move billing queues' };
  const told = repo.attempt(['hook', 'prompt', '--host', 'claude'], {
    input: JSON.stringify(prompt),
  });
  assert.match(told.stdout, 'Billing runs on queues');
  assert.ok(hasIndex());
  assert.equal(repo.attempt(GUARD, { input, env: withoutGit }), cold);
});

test('a hook that turns out to search gets the index', async () => {
  using box = new Sandbox();
  const { repo, indexed } = await forbidding(box);
  plantEvent(repo, { v: 99, type: 'later', decision: 'd-000000000000', after: [] });
  const project = await openProject(repo.workspace('hook'));
  assert.is(await project.read((catalog) => catalog.count('rules')), 1);
  assert.equal(indexed(), [false]);
  assert.is((await project.read(foundIn)).length, 1);
  assert.equal(indexed(), [true]);
});

test('cold hooks, searches and a write at once each get their answer, and leave a sound cache', async () => {
  using box = new Sandbox();
  const { repo, input } = await forbidding(box);
  const search = ['search', 'billing'];
  const second = ['propose', '--title', 'Second', '--chosen', 'x'];
  const outputs = await Promise.all(
    [GUARD, search, second, GUARD, search].map(async (args) => {
      const child = repo.start(...args);
      child.stdin.on('error', () => {}).end(input);
      const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
      assert.is(code, 0);
      return output;
    }),
  );
  for (const at of [0, 3]) assert.match(outputs[at], '"deny"');
  for (const at of [1, 4]) assert.match(outputs[at], 'Billing runs on queues');
  assert.equal(repo.titles(), ['Billing runs on queues', 'Second']);
});

test('a fold that was ended part of the way is read by no one, and the next one goes on from there', async () => {
  using box = new Sandbox();
  const { repo } = await forbidding(box);
  const more = [1, 2, 3].map((rule) => ({ fields: fieldsOf(`Topic${rule}`, rule) }));
  await propose(repo.workspace(), more, { accept: true });
  const project = await openProject(repo.workspace());
  const expected = await project.read((catalog) => verdictOf(project, catalog));
  repo.write({ '.git/decide/cache': null });
  let filed = 0;
  const counting: typeof chooseCacheKeys = (...given) => {
    if (++filed === 2) throw new Error('Ended');
    return chooseCacheKeys(...given);
  };
  const ended = await refresh(project.log, counting, null, IN_PARTS).catch(
    ({ message }) => message,
  );
  assert.is(ended, 'Ended');
  assert.is(loadSnapshot(project.log), null);
  const foldsOfRefresh = async (): Promise<number> => {
    const before = filed;
    const snapshot = await refresh(project.log, counting, null, IN_PARTS);
    assert.equal(await verdictOf(project, catalogOf(snapshot)), expected);
    snapshot.close();
    return filed - before;
  };
  assert.is((await foldsOfRefresh()) + 1, await foldsOfRefresh());
});

test('a writer whose segment was tidied away leaves the newer manifest alone', async () => {
  using box = new Sandbox();
  const { repo, indexed } = await forbidding(box);
  const { log } = await openProject(repo.workspace());
  const slow = await refresh(log, chooseCacheKeys, null, WHOLE);
  fs.rmSync(repo.path('.git/decide/cache'), { recursive: true });
  (await refresh(log, chooseCacheKeys, null, WHOLE)).close();
  const whole = withSearchIndex(log, slow);
  assert.is(foundIn(catalogOf(whole)).length, 1);
  whole.close();
  assert.equal(indexed(), [false]);
});

test.run();
