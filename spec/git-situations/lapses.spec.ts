import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { giveKey } from '../support/team.js';
import { adr, LOGGING, lapsingTeam, replaceIn } from './lapsing-team.js';

const MODES = ['log', 'merge'] as const;
const WORDS = ['PRINTOUT', 'SHOUT', 'LEGACY_DATE'];

const edit = (old: string | RegExp, text: string) => (repo: Folder) =>
  repo.has(LOGGING) && replaceIn(repo, LOGGING, old, text);
const moveFolder = (repo: Folder) =>
  repo.has('docs/adr') && repo.git('mv', 'docs/adr', 'docs/decisions');

const HARMLESS = {
  reword: edit('hard to search', 'slow to search'),
  'CRLF and a BOM': (repo) =>
    repo.has(LOGGING) &&
    repo.write({ [LOGGING]: `\ufeff${repo.read(LOGGING).replace(/\r?\n/g, '\r\n')}` }),
  'a closed fence': edit('We use one way.', 'We use one way.\n\n```js\nlog();\n```'),
  'an open comment': edit('We use one way.', 'We use one way.\n\n<!-- To do'),
  'one more rule': edit('## Constraints\n\n', '## Constraints\n\n- FORBID_LITERAL: MUMBLE\n'),
  'a new file name': (repo) =>
    repo.has(LOGGING) && repo.git('mv', LOGGING, 'docs/adr/0001-logs.md'),
  'a move with its setting': (repo) => {
    moveFolder(repo);
    replaceIn(repo, '.decide.yml', 'docs/adr', 'docs/decisions');
  },
};

const MEANT = {
  'SHOUT edited': edit(/- FORBID_LITERAL: SHOUT\r?\n/, ''),
  'PRINTOUT edited': edit(
    '- FORBID_LITERAL: PRINTOUT',
    '- FORBID_LITERAL:\n    value: PRINTOUT\n    include_paths: [lib/**]',
  ),
  'PRINTOUT deprecated,SHOUT deprecated': edit('Accepted', 'Deprecated'),
  'LEGACY_DATE superseded': (repo) =>
    repo.write({ 'docs/adr/0003-time.md': adr('3. Time', [], 'Accepted\n\nSupersedes ADR-2') }),
};

const SLIPS = {
  'an open fence': edit('We use one way.', 'We use one way.\n\n```js\nlog();'),
  'a comment around it': edit(/## Constraints[\s\S]*/, '<!--\n$&-->\n'),
  'a misspelt status': edit('Accepted', 'Acepted'),
  'a misspelt heading': edit('## Constraints', '## Constriants'),
  'a merge conflict': edit('We use one way.', '<<<<<<< ours\nOne\n=======\nTwo\n>>>>>>> theirs'),
  'a moved folder': moveFolder,
  'another extension': (repo) =>
    repo.has(LOGGING) && repo.git('mv', LOGGING, 'docs/adr/0001-logging.txt'),
};

const UNLIST = (repo: Folder) => replaceIn(repo, '.decide.yml', 'docs/adr', 'docs/other');

for (const mode of MODES) {
  test(`rulings: ${mode}: a meant edit is named, a slip exits 2, and any other is passed over`, async () => {
    using box = new Sandbox();
    const { author, check, reset } = lapsingTeam(box, mode);
    const tried = async (apply) => {
      reset();
      apply(author);
      author.commit('Edit');
      return check();
    };
    for (const [name, apply] of Object.entries(HARMLESS))
      assert.equal(await tried(apply), { exit: 0, removed: [], blocked: [], text: '' }, name);
    for (const [removed, apply] of Object.entries(MEANT)) {
      const outcome = await tried(apply);
      assert.equal([outcome.exit, outcome.removed.join()], [0, removed], outcome.text);
    }
    for (const [name, apply] of Object.entries(SLIPS)) {
      const { exit, text } = await tried(apply);
      // A file that is no longer an ADR is no longer exempt, and so breaks its own rules too.
      assert.is(exit, name === 'another extension' ? 1 : 2, name);
      assert.match(text, /PRINTOUT/, name);
    }
    // The log keeps a record whose ADR is gone or unlisted. Ruling files do not.
    const deleted = await tried((repo) => repo.write({ [LOGGING]: null }));
    assert.equal(deleted.removed, mode === 'log' ? [] : ['PRINTOUT deleted', 'SHOUT deleted']);
    assert.is((await tried(UNLIST)).exit, mode === 'log' ? 0 : 2);
  });

  test(`rulings: ${mode}: after any edits, each rule still blocks, or the check had said so`, async () => {
    using box = new Sandbox();
    const { author, check, merge, probe, reset } = lapsingTeam(box, mode);
    const edits = { ...HARMLESS, ...MEANT, ...SLIPS, UNLIST };
    const lists = fc.uniqueArray(fc.constantFrom(...Object.keys(edits)), {
      minLength: 2,
      maxLength: 3,
    });
    const seed = Number(process.env.SEED ?? (mode === 'log' ? 24 : 25));
    for (const names of fc.sample(lists, { seed, numRuns: 12, unbiased: true })) {
      reset();
      for (const name of names) edits[name](author);
      author.commit('Edit');
      const { exit, removed, text } = await check();
      if (exit !== 0) {
        assert.ok(
          names.some((name) => !(name in HARMLESS)),
          `${names}: ${text}`,
        );
        continue;
      }
      merge();
      const { blocked } = await probe();
      const named = removed.map((entry) => entry.split(' ')[0]);
      assert.equal(
        named.sort(),
        WORDS.filter((word) => !blocked.includes(word)).sort(),
        `${names}`,
      );
    }
  });

  test(`rulings: ${mode}: a slip that was pushed straight to main fails every check until it is mended`, async () => {
    using box = new Sandbox();
    const { author, check, merge } = lapsingTeam(box, mode);
    SLIPS['an open fence'](author);
    author.commit('Edit');
    merge();

    author.write({ 'app.js': 'PRINTOUT;\n' }).commit('Later');
    const later = await check();
    replaceIn(author, LOGGING, 'log();', 'log();\n```').write({ 'app.js': null }).commit('Mend');

    assert.equal([later.exit, (await check()).exit], [2, 0], later.text);
    assert.match(later.text, /PRINTOUT.*still written/);
  });

  test(`rulings: ${mode}: a ruling from the branch names the rules that it ends`, async () => {
    using box = new Sandbox();
    const { lead, check } = lapsingTeam(box, mode);
    lead.git('switch', '-q', '-c', 'work');
    lead.decide('deprecate', '2');
    lead.commit('Retire');

    assert.equal((await check(lead)).removed, ['LEGACY_DATE deprecated']);
    const summary = lead.path('../summary.md');
    assert.match(
      lead.decide('guard', '--range', 'main..HEAD', '--summary', summary),
      /out of force.*LEGACY_DATE/,
    );
    assert.match(lead.read('../summary.md'), /takes out of force[^#]*LEGACY\\_DATE/);
  });

  test(`rulings: ${mode}: a rule that is merged into an amended ADR says what it waits for`, async () => {
    using box = new Sandbox();
    const { lead, author, probe } = lapsingTeam(box, mode);
    lead.decide('amend', '1', '--rationale', 'One format', '--accept');
    replaceIn(lead, LOGGING, /$/, '- FORBID_LITERAL: WHISPER\n').commit('Amend').git('push', '-q');
    author.git('pull', '-q');

    const { blocked, text } = await probe();

    assert.equal(blocked.sort(), WORDS.toSorted());
    assert.match(text, /WHISPER is not enforced.*amended/);
  });
}

test("neither another branch's import nor a forced push hides a rule that main states", async () => {
  using box = new Sandbox();
  const { lead, author, check, probe } = lapsingTeam(box, 'log');
  lead.git('switch', '-q', '-c', 'work');
  MEANT['SHOUT edited'](lead);
  lead.decide('import', '--accept');
  lead.write({ 'own.js': 'SHOUT;\n' }).commit('Allow it').git('push', '-q', 'origin', 'work');

  const own = await check(lead);
  assert.equal([own.exit, own.removed], [0, ['SHOUT edited']]);
  assert.ok((await probe()).blocked.includes('SHOUT'));

  lead.git('push', '-q', 'origin', 'work:main');
  author.git('push', '-q', '--force', 'origin', 'HEAD:main');
  assert.ok((await probe()).blocked.includes('SHOUT'));
});

test("a branch's own import does not hide a rule that the base has added to that ADR since", async () => {
  using box = new Sandbox();
  const { lead, author, check } = lapsingTeam(box, 'merge');
  author.decide('init', '--hosts', 'none');
  author.git('switch', '-q', '-c', 'work');
  HARMLESS.reword(author);
  author.decide('import', '--accept');
  author.write({ 'app.js': 'WHISPER;\n' }).commit('Work');
  replaceIn(lead, LOGGING, /$/, '- FORBID_LITERAL: WHISPER\n').commit('More').git('push', '-q');
  author.git('fetch', '-q');

  assert.equal((await check()).blocked, ['WHISPER']);
});

test('listing a reviewer who has signed nothing exits 2, until they sign', async () => {
  using box = new Sandbox();
  const { lead, check } = lapsingTeam(box, 'log');
  lead.git('switch', '-q', '-c', 'work');
  giveKey(lead, 'lead');
  lead.decide('reviewers', 'add');
  lead.commit('Reviewers');

  const unsigned = await check(lead);
  lead.decide('reviewers', 'sign', '--yes');

  assert.equal([unsigned.exit, (await check(lead)).exit], [2, 0]);
  assert.match(unsigned.text, /LEGACY_DATE.*reviewers sign/);
});

test('a rule in an ADR folder that is not listed is named, until the folder is', async () => {
  using box = new Sandbox();
  const { lead, check } = lapsingTeam(box, 'merge');
  lead.git('switch', '-q', '-c', 'work');
  lead.write({ 'api/decisions/0007-quiet.md': adr('7. Quiet', ['WHISPER']) }).commit('Add an ADR');
  const isNamed = async () =>
    [(await check(lead)).text, lead.attempt(['doctor']).text].map((text) =>
      text.includes('git decide import api/decisions'),
    );
  assert.equal(await isNamed(), [true, true]);
  lead.decide('import', 'api/decisions');
  lead.commit('List the folder');
  assert.equal(await isNamed(), [false, false]);
  const layers = `${adr('8. Layers', [])}- REQUIRE_LAYERS: api/web > api/core\n`;
  lead.write({ 'api/decisions/0008-layers.md': layers }).commit('Add layers');
  assert.match((await check(lead)).text, 'format 3');
});

test('an unfollow names the rules of the other repository', async () => {
  using box = new Sandbox();
  const { lead, check } = lapsingTeam(box, 'log');
  const other = box.repo('other').commit('Start');
  other.accepted('Quiet', 'Be quiet', '--rule', 'FORBID_LITERAL: WHISPER');
  lead.decide('follow', 'other', other.dir, '--binding');
  lead.commit('Follow').git('push', '-q');
  lead.git('switch', '-q', '-c', 'work');
  lead.decide('unfollow', 'other');
  lead.commit('Unfollow');

  const { exit, removed } = await check(lead);

  assert.equal([exit, removed], [0, ['WHISPER unfollowed']]);
});

test.run();
