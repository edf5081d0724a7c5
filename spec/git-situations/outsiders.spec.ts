import fs from 'node:fs';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { guard } from '../../lib/app/guard/guard.js';
import { importRecords } from '../../lib/app/import/import.js';
import { openProject } from '../../lib/app/open/project.js';
import { propose } from '../../lib/app/record/propose.js';
import { accept, deprecate, supersede } from '../../lib/app/record/rulings.js';
import { revoke, waive } from '../../lib/app/record/waive.js';
import { appendEvents } from '../../lib/store/append.js';
import { eventPath } from '../../lib/store/codec.js';
import { readTips } from '../../lib/store/log.js';
import { sha256 } from '../../lib/system/hash.js';
import { intrusion, intrusions, RESPELLINGS } from '../support/outsider.js';
import { Sandbox } from '../support/sandbox.js';
import {
  commitToLog,
  eventFiles,
  giveKey,
  plantEvent,
  readEvents,
  startTeam,
} from '../support/team.js';

const adr = (number, word, status = 'Accepted') =>
  `# ${number}. No ${word}\n\n## Status\n\n${status}\n\n## Decision\n\nAvoid it.\n\n## Constraints\n\n- FORBID_LITERAL: ${word}\n`;
const forbidding = (word) => ['--rule', `FORBID_LITERAL: ${word}`];
const text = (repo, id) => repo.run('git', ['show', `refs/decisions/log:${eventPath(id)}`]).stdout;
const ofType = (repo, wanted) => readEvents(repo).find(({ type }) => type === wanted);
const plant = (repo, decision, body) => plantEvent(repo, { v: 1, decision, after: [], ...body });
const guarded = (repo) => repo.write({ 'bad.js': 'BANNED\n' }).attempt(['guard']);

function reviewed(box, ...keyType: string[]) {
  const repo = box.repo();
  giveKey(repo, 'lead', ...keyType);
  repo.decide('reviewers', 'add');
  repo.commit('Start');
  return { repo, id: repo.accepted('House rule', 'Yes', ...forbidding('BANNED')).id };
}

function removeEvent(repo, id) {
  const env = { GIT_INDEX_FILE: `${repo.box.root}/remove-index` };
  repo.must('git', ['read-tree', 'refs/decisions/log'], { env });
  repo.must('git', ['update-index', '--force-remove', eventPath(id)], { env });
  commitToLog(repo, repo.must('git', ['write-tree'], { env }));
}

const WORDS = ['ONE', 'TWO', 'EDITED', 'THREE', 'FOUR', 'FIVE', 'SIX', 'harmless'];
const LATER = {
  'docs/adr/0002-two.md': adr(2, 'EDITED'),
  'docs/adr/0009-six.md': adr(9, 'SIX', 'Accepted\n\nSupersedes [ADR-1](0001-one.md)'),
};

/** A reviewer's day. It gives what the guard finds after each step, and `intrude` comes before each. */
async function day(repo, intrude: () => Promise<void>) {
  const workspace = repo.workspace();
  const fields = (word) => ({
    title: `No ${word}`,
    chosen: 'x',
    rules: [`FORBID_LITERAL: ${word}`],
  });
  const made = async (word, options = { accept: true }) =>
    (await propose(workspace, [{ fields: fields(word) }], options))[0]?.decision.id ?? '';
  const kept: any = {};
  const steps = [
    async () => (kept.three = await made('THREE')),
    async () =>
      (kept.waiver = (
        await waive(workspace, { id: '2', paths: ['**'], reason: 'Once' })
      ).waiver?.id),
    () => revoke(workspace, { id: '2', waiver: kept.waiver }),
    () => importRecords(workspace, { paths: ['docs/adr'], accept: true }),
    () => importRecords(repo.write(LATER).workspace(), { paths: ['docs/adr'], accept: true }),
    async () => (kept.four = await made('FOUR', { accept: false })),
    () => made('FOUR'),
    () => supersede(workspace, { ids: [kept.three], by: kept.four }),
    async () => accept(workspace, { ids: [await made('FIVE')] }),
    () => deprecate(workspace, { ids: [kept.four] }),
  ];
  const found: unknown[] = [];
  const look = async () => {
    const { violations, waived, incomplete } = await guard(workspace);
    const named = (all) => all.map(({ path, rule }) => `${path} ${rule}`).sort();
    found.push({ violations: named(violations), waived: named(waived), incomplete });
  };
  for (const step of steps) {
    await intrude();
    await step();
    await look();
  }
  await intrude();
  await look();
  return found;
}

test("for any unsigned events, a reviewer's day leaves the same rules, waivers and exemptions", async () => {
  using box = new Sandbox();
  const start = box.repo();
  giveKey(start, 'lead', 'ecdsa');
  start.decide('reviewers', 'add');
  start.write({ 'docs/adr/0001-one.md': adr(1, 'ONE'), 'docs/adr/0002-two.md': adr(2, 'TWO') });
  start.decide('import', 'docs/adr', '--accept');
  start
    .commit('Start')
    .write({ 'a.js': `${WORDS.join('\n')}\n`, 'README.md': `${WORDS.join('\n')}\n` });
  const copy = () => {
    const folder = box.folder(fs.mkdtempSync(`${box.root}/copy-`).slice(box.root.length));
    fs.cpSync(start.dir, folder.dir, { recursive: true });
    return folder;
  };
  const control = copy();
  const expected: any = await day(control, async () => {});
  assert.equal(
    expected.at(-1).violations.filter((one) => one.startsWith('a.js')),
    ['EDITED', 'FIVE', 'SIX'].map((word) => `a.js FORBID_LITERAL: ${word}`),
  );
  const hints = {
    path: Object.keys(LATER),
    hash: readEvents(control).flatMap(({ hash }) => hash ?? []),
  };
  const property = fc.asyncProperty(intrusions(88, 88), async (steps) => {
    const repo = copy();
    const { log } = await openProject(repo.workspace());
    const [rest, texts] = [[...steps], new Map<string, string>()];
    const intrude = async () => {
      for (const id of eventFiles(repo).map((file) => file.slice(3, -5)))
        if (!texts.has(id)) texts.set(id, text(repo, id));
      const shared: any = rest.splice(0, 8).map((step) => {
        const written = intrusion(step, [...texts.values()], hints);
        const id = sha256(written);
        texts.set(id, written);
        return { id, path: eventPath(id), bytes: Buffer.from(written), event: {} };
      });
      await appendEvents(log, readTips(log), { shared, local: [] });
    };
    assert.equal(await day(repo, intrude), expected);
  });
  await fc.assert(property, {
    seed: Number(process.env.S ?? 14),
    numRuns: Number(process.env.N ?? 4),
    endOnFailure: true,
  });
});

for (const type of [['ed25519'], ['ecdsa'], ['rsa', '-b', '2048']]) {
  test(`no copy of a waiver signed with ${type[0]} outlives its revocation, or its purge`, () => {
    using box = new Sandbox();
    const { repo, id } = reviewed(box, ...type);
    const { waiver } = repo.json('waive', '1', '--path', '**', '--reason', 'Once');
    const original = ofType(repo, 'waived').id;
    const copies = Object.values(RESPELLINGS).map((respell) => respell(text(repo, original)));
    repo.decide('waive', '1', '--revoke', waiver.id);
    for (const one of copies.slice(0, -1)) plantEvent(repo, one);
    removeEvent(repo, original);
    assert.is(guarded(repo).code, 1);
    repo.decide('purge', id, '--reason', 'Secret', '--yes');
    repo.accepted('House rule', 'Yes', ...forbidding('BANNED'));
    plantEvent(repo, text(repo, ofType(repo, 'accepted').id).replace('{', '{ '));
    for (const one of copies) plantEvent(repo, one);
    assert.equal([guarded(repo).code, repo.json('show', id).waivers], [1, []]);
  });
}

test('a ruling whose revision is gone is incomplete, until it is back or given up', () => {
  using box = new Sandbox();
  const { repo } = reviewed(box);
  const revision = ofType(repo, 'proposed').id;
  const bytes = text(repo, revision);
  removeEvent(repo, revision);
  assert.match(repo.attempt(['guard']).text, /A signed ruling on d-\w+ depends on event/);
  assert.is(JSON.parse(repo.attempt(['check', 'anything', '--json']).stdout).verdict, 'incomplete');
  repo.accepted('Another');
  plantEvent(repo, bytes);
  assert.equal([guarded(repo).code, repo.json('guard').incomplete], [1, []]);
  removeEvent(repo, revision);
  repo.decide('purge', revision.slice(0, 12), '--reason', 'Lost', '--yes');
  assert.equal(repo.json('guard').incomplete, []);
});

test("purging an outsider's malformed event leaves the rulings around it in order", () => {
  using box = new Sandbox();
  const { repo, id } = reviewed(box);
  repo.decide('deprecate', '1');
  const junk = plant(repo, id, { type: 'accepted', after: [ofType(repo, 'deprecated').id] });
  repo.decide('accept', '1');
  repo.decide('purge', junk.slice(0, 12), '--reason', 'Junk', '--yes');
  assert.equal([guarded(repo).code, repo.json('guard').incomplete], [1, []]);
});

test('amend --accept signs on top of an amendment made here, and never one that arrived', () => {
  using box = new Sandbox();
  const { a, join } = startTeam(box);
  giveKey(a, 'lead');
  a.decide('reviewers', 'add');
  a.accepted('House rule', 'Yes', ...forbidding('BANNED'));
  a.commit('Reviewers').git('push', '-q');
  const b = join('b');
  b.git('config', 'user.name', 'lead');
  b.decide('amend', '1', ...forbidding('harmless'));
  b.decide('sync');
  a.decide('sync');
  const { stderr } = a.attempt(['amend', '1', '--title', 'Better', '--accept']);
  assert.match(stderr, /The amendment to ADR-001 by lead was set aside/);
  assert.is(guarded(a).code, 1);
  a.decide('amend', '1', ...forbidding('OTHER'));
  a.decide('amend', '1', '--title', 'Best', '--accept');
  assert.is(a.json('show', '1').rules[0].value, 'OTHER');
});

test('a reviewer is shown what accepting puts in force and retires, to the character', () => {
  using box = new Sandbox();
  const { repo, id } = reviewed(box);
  const other = repo.accepted('Other', 'Yes', ...forbidding('OTHER'));
  const { content } = readEvents(repo).find((one) => one.decision === id && one.content);
  const rules = [{ kind: 'FORBID_LITERAL', value: 'BAN\u200bNED' }];
  const edges = [{ type: 'supersedes', to: other.id }];
  const after = readEvents(repo).flatMap((one) => (one.decision === id ? one.id : []));
  plant(repo, id, { type: 'amended', after, content: { ...content, rules, edges } });
  const before = repo.tip();
  const declined = repo.run('script', ['-qec', 'git decide accept 1', '/dev/null'], {
    input: 'n\n',
  });
  assert.equal([declined.code, repo.tip()], [2, before]);
  assert.match(declined.text, /Sign it\?/);
  assert.is(
    repo.attempt(['accept', '1']).stderr,
    `Your signature covers:
  ADR-001 House rule (accepted)
    - Rules: FORBID_LITERAL: BANNED
    + Rules: FORBID_LITERAL: "BAN\\u{200b}NED"
    + Edges: Supersedes ADR-002
  ADR-002 Other (accepted, now superseded)
    - Chosen: Yes
    - Rules: FORBID_LITERAL: OTHER
`,
  );
});

test('reviewers sign says what a waiver grants, and whose events a purge erases', () => {
  using box = new Sandbox();
  const { repo, id } = reviewed(box);
  const events = repo.json('log', id).map((event) => event.id);
  const decoy = repo.proposed('Decoy');
  plant(repo, decoy.id, { type: 'purged', events, reason: 'Tidy' });
  plant(repo, id, { type: 'waived', paths: ['**'], reason: 'Small' });
  plant(repo, id, { type: 'accepted', revision: sha256('withheld') });
  const { code, stderr } = repo.attempt(['reviewers', 'sign']);
  assert.is(code, 2);
  assert.match(stderr, 'purged: erases 2 events from ADR-001 House rule');
  assert.match(stderr, '+ Waivers: ** (no end date; Small)');
  assert.match(stderr, /House rule +waived\n/);
});

test('a number never leads a reviewer to another decision than the one that was given it', () => {
  using box = new Sandbox();
  const { repo, id } = reviewed(box);
  const other = repo.accepted('Other');
  const renumber = (decision, number) => {
    const after = readEvents(repo).flatMap((one) => (one.decision === decision ? one.id : []));
    plant(repo, decision, { type: 'renumbered', number, after });
  };
  renumber(id, 2);
  assert.equal([repo.json('show', '1').id, repo.json('show', '2').id], [id, other.id]);
  renumber(other.id, 1);
  assert.match(repo.attempt(['deprecate', '2']).stderr, /ambiguous/);
  renumber(other.id, Number.MAX_SAFE_INTEGER);
  assert.is(repo.accepted('Third').number, 3);
});

test("a revision filed under a followed decision's id does not cancel its waiver", () => {
  using box = new Sandbox();
  const platform = box.repo('platform').commit('Start');
  const { id } = platform.accepted('Theirs', 'Yes', ...forbidding('THEIRS'));
  const { repo } = reviewed(box);
  repo.decide('follow', 'platform', platform.dir, '--binding');
  repo.decide('waive', 'platform:1', '--path', '**', '--reason', 'Ours differs');
  plant(repo, `platform:${id}`, { type: 'proposed', content: { title: 'Mine' } });
  assert.is(repo.write({ 'a.js': 'THEIRS\n' }).attempt(['guard']).code, 0);
});

test('a signing program is found under ~, and one that signs nothing is an error', () => {
  using box = new Sandbox();
  const { repo } = reviewed(box);
  box.home.script('signer', 'exec ssh-keygen "$@"').script('idle', 'true');
  repo.git('config', 'gpg.ssh.program', '~/signer');
  assert.is(repo.accepted('Second').ruling.signer, 'lead');
  repo.git('config', 'gpg.ssh.program', '~/idle');
  assert.match(repo.attempt(['deprecate', '1']).stderr, /gave no valid signature/);
});

test.run();
