import fs from 'node:fs';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { openProject } from '../../lib/app/open/project.js';
import { show } from '../../lib/app/read/show.js';
import { amend } from '../../lib/app/record/amend.js';
import { propose } from '../../lib/app/record/propose.js';
import {
  type ReviewAnswer,
  type ReviewChoice,
  stampDecisions,
} from '../../lib/app/record/review/answers.js';
import { readNewerBoard, readReviewBoard } from '../../lib/app/record/review/board.js';
import { editDecision } from '../../lib/app/record/review/edit.js';
import { tryRules } from '../../lib/app/record/review/inspect.js';
import { saveAnswers, validateStep } from '../../lib/app/record/review/save.js';
import { openSavedDraft } from '../../lib/app/record/review/saved-draft.js';
import type { Decision } from '../../lib/domain/decision.js';
import { planProposal } from '../../lib/project/revise.js';
import { Sandbox } from '../support/sandbox.js';
import { giveKey } from '../support/team.js';

const RULES = { rules: ['FORBID_DEPENDENCY: moment'] };

function setUp(box: Sandbox) {
  const repo = box.repo();
  const workspace = repo.workspace('review');
  const add = async (title: string, fields = {}, accept = false) =>
    (await propose(workspace, [{ fields: { title, chosen: 'Yes', ...fields } }], { accept }))[0]
      .decision;
  const now = async ({ id }: Decision) => (await show(workspace, id)).decision;
  return { repo, workspace, add, now };
}

const answer = (decision: Decision, reply: ReviewChoice): ReviewAnswer => ({
  ...reply,
  id: decision.id,
  seen: stampDecisions(decision),
});
const failure = (work: Promise<unknown>) =>
  work.then(
    () => 'none',
    (error) => error.code,
  );

test('answers of every kind become one commit', async () => {
  using box = new Sandbox();
  const { repo, workspace, add, now } = setUp(box);
  const [a, b, old, stale] = [
    await add('A', RULES),
    await add('B'),
    await add('Old', {}, true),
    await add('Stale', {}, true),
  ];
  const before = repo.tip();
  await saveAnswers(workspace, [
    answer(a, { type: 'waive', terms: { paths: ['old/**'], reason: 'legacy' } }),
    answer(a, { type: 'accept' }),
    answer(a, { type: 'edit', fields: { chosen: 'Edited' }, content: a }),
    answer(old, { type: 'supersede', by: a.id }),
    answer(b, { type: 'reject', reason: 'vague' }),
    answer(stale, { type: 'deprecate', reason: '' }),
  ]);
  assert.is(repo.git('rev-parse', 'refs/decisions/log^'), before);
  const after = await Promise.all([a, b, old, stale].map(now));
  assert.equal(
    after.map(({ status }) => status),
    ['accepted', 'rejected', 'superseded', 'deprecated'],
  );
  assert.equal(
    [after[0].chosen, after[0].amendment, after[0].ruling?.by?.via],
    ['Edited', null, 'review'],
  );
  await saveAnswers(workspace, [
    answer(after[0], { type: 'revoke', waiver: after[0].waivers[0].id, reason: '' }),
  ]);
  assert.ok((await now(a)).waivers[0].revoked);
});

test('a proposal that changed is not accepted, the rest are, and its edit is kept in a file', async () => {
  using box = new Sandbox();
  const { workspace, add, now } = setUp(box);
  const [a, b] = [await add('A'), await add('B')];
  await amend(workspace, { id: a.id, fields: { chosen: 'Something else' } });
  const edit = answer(a, {
    type: 'edit',
    fields: { title: 'Mine' },
    content: { ...a, title: 'Mine' },
  });
  await saveAnswers(workspace, [
    edit,
    answer(a, { type: 'accept' }),
    answer(b, { type: 'accept' }),
  ]);
  assert.equal([(await now(a)).status, (await now(b)).status], ['proposed', 'accepted']);
  assert.match(workspace.notices[1].message, 'changed after it was shown');
  assert.match(
    fs.readFileSync(workspace.notices[0].hint?.split(' ').at(-1) ?? '', 'utf8'),
    'title: Mine',
  );
});

test('vetting refuses what saving would, and neither writes anything', async () => {
  using box = new Sandbox();
  const { repo, workspace, add } = setUp(box);
  const [a, b] = [await add('A', RULES, true), await add('B', {}, true)];
  const before = repo.tip();
  const [first, cycle] = [
    answer(a, { type: 'supersede', by: b.id }),
    answer(b, { type: 'supersede', by: a.id }),
  ];
  const vet = (reply: ReviewChoice) => failure(validateStep(workspace, [], [answer(a, reply)]));
  assert.is(await failure(validateStep(workspace, [first], [cycle])), 'cycle');
  assert.is(await failure(saveAnswers(workspace, [first, cycle])), 'cycle');
  assert.is(
    await vet({ type: 'waive', terms: { paths: ['x'], reason: 'r', until: 'soon' } }),
    'bad-input',
  );
  assert.is(await vet({ type: 'deprecate', reason: 'x'.repeat(256 * 1024 + 1) }), 'limit');
  assert.is(await vet({ type: 'deprecate', reason: 'x'.repeat(256 * 1024) }), 'none');
  assert.is(repo.tip(), before);
});

test('an edit that does not parse reopens with the error and the text; a deleted field is cleared', async () => {
  using box = new Sandbox();
  const { repo, workspace, add, now } = setUp(box);
  const a = await add('A', RULES);
  const bad = 'printf "title: Mine\\nchosen: Yes\\nbogus: 1\\n" > "$1"';
  box.home.script(
    'editor',
    `if grep -q '^# error:.*bogus' "$1"; then grep -v bogus "$1" > kept; mv kept "$1"; else ${bad}; fi`,
  );
  repo.git('config', 'core.editor', box.home.path('editor'));
  const edit = await editDecision(workspace, a.id);
  assert.equal([edit?.content.title, edit?.content.rules], ['Mine', []]);
  assert.is((await now(a)).title, 'A');
});

test('a rule is tried on the files and the history before it binds', async () => {
  using box = new Sandbox();
  const { repo, workspace, add } = setUp(box);
  repo.commit('Start').write({ 'src/a.js': '\nimport m from "moment";\n' }).commit('Add a');
  const decision = await add('A', { rules: [...RULES.rules, 'FORBID_IMPORT: luxon'] });
  const [{ places, commits, commitsChecked }, other] = await tryRules(workspace, decision);
  assert.equal([other.places.count, other.commits.count], [0, 0]);
  assert.equal(places, { first: [{ path: 'src/a.js', line: 2 }], count: 1 });
  assert.equal([commits.first.map(({ subject }) => subject), commitsChecked], [['Add a'], 2]);
});

test('an edit keeps the evidence and the origin, and stays in this clone until it is accepted', async () => {
  using box = new Sandbox();
  const { repo, workspace, now } = setUp(box);
  const evidence = [{ source: '.eslintrc', line: 3, quote: '"moment"' }];
  const origin = { source: 'lint,history' };
  const provenance = { evidence, origin: { ...origin, task: 't' }, local: true };
  const project = await openProject(workspace);
  const { id } = await project.write((draft) =>
    planProposal(draft, { title: 'A', chosen: 'Yes' }, provenance),
  );
  const stands = async () => {
    const { proposal, local, status, title } = await now({ id } as Decision);
    assert.equal([proposal.evidence, proposal.origin], [evidence, origin]);
    return [title, status, local, repo.git('for-each-ref', 'refs/decisions/log') !== ''];
  };
  const first = await now({ id } as Decision);
  await saveAnswers(workspace, [
    answer(first, { type: 'edit', fields: { title: 'B' }, content: first }),
  ]);
  assert.equal(await stands(), ['B', 'proposed', true, false]);
  await amend(workspace, { id, fields: { title: 'C' } });
  assert.equal(await stands(), ['C', 'proposed', true, false]);
  const last = await now(first);
  await saveAnswers(workspace, [
    answer(last, { type: 'edit', fields: { title: 'D' }, content: last }),
    answer(last, { type: 'accept' }),
  ]);
  assert.equal(await stands(), ['D', 'accepted', false, true]);
});

test('the board is sent again only once the log has moved', async () => {
  using box = new Sandbox();
  const { workspace, add } = setUp(box);
  const { version } = await readReviewBoard(workspace);
  assert.is(await readNewerBoard(workspace, version), null);
  await add('A');
  assert.is((await readNewerBoard(workspace, version))?.decisions.length, 1);
});

test('the draft of a review that ended is taken over, and that of a running one is not', async () => {
  using box = new Sandbox();
  const { repo, workspace, add } = setUp(box);
  const steps = [[answer(await add('A'), { type: 'accept' })]];
  const file = (pid: number) => repo.path(`.git/decide/review/draft-${pid}`);
  const ended = Number(repo.must('sh', ['-c', 'echo $$']));
  openSavedDraft(workspace).keep(steps);
  fs.renameSync(file(process.pid), file(process.ppid));
  assert.equal(openSavedDraft(workspace).steps, []);
  fs.renameSync(file(process.ppid), file(ended));
  const draft = openSavedDraft(workspace);
  assert.equal(draft.steps, steps);
  draft.keep([]);
  assert.equal(fs.readdirSync(repo.path('.git/decide/review')), []);
});

test('a damaged draft is an empty one', () => {
  using box = new Sandbox();
  const { repo, workspace } = setUp(box);
  const property = fc.property(fc.oneof(fc.uint8Array(), fc.json()), (bytes) => {
    repo.write({ [`.git/decide/review/draft-${process.pid}`]: bytes });
    assert.equal(openSavedDraft(workspace).steps, []);
  });
  fc.assert(property, { seed: 6, numRuns: 30 });
});

test("with reviewers, a reviewer's answers count and nobody else's are written", async () => {
  using box = new Sandbox();
  const { repo, workspace, add, now } = setUp(box);
  repo.commit('Start').decide('reviewers', 'add', giveKey(repo, 'Ann'), '--sign');
  repo.commit('List Ann');
  const [first, second] = [await add('First'), await add('Second')];
  await saveAnswers(workspace, [answer(first, { type: 'accept' })]);
  assert.is((await now(first)).status, 'accepted');

  giveKey(repo, 'Bob');
  const [tip, step] = [repo.tip(), [answer(second, { type: 'accept' })]];
  assert.is.not(await failure(validateStep(workspace, [], step)), 'none');
  assert.is.not(await failure(saveAnswers(workspace, step)), 'none');
  assert.is(repo.tip(), tip);
});

test.run();
