import MarkdownIt from 'markdown-it';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { decideAt, forbiddingTeam, MOMENT } from '../support/pull-requests.js';
import { type Folder, Sandbox } from '../support/sandbox.js';

const pick = (list, ...fields) => list.map((one) => fields.map((field) => one[field]));
const push = (repo: Folder) => repo.run('git', ['push', '-f', 'origin', 'HEAD']).text;

test("a branch's proposals and waivers are found again after it is rewritten", () => {
  using box = new Sandbox();
  const { lead, id, branch, job } = forbiddingTeam(box);
  const dev = branch('topic');
  dev.git('switch', '-q', 'main');
  dev.proposed('Made before the branch');
  dev.git('switch', '-q', 'topic');
  dev.decide('waive', id, '--path', 'src/**', '--reason', 'A vendor', '--until', '2999-01-01');
  dev.write({ 'src/a.js': MOMENT }).commit('Use it');
  dev.proposed('Made after the last commit');
  const titles = (report) => pick(report.proposals, 'title').flat().sort();
  const expected = ['Dates', 'Made after the last commit', 'Made before the branch'];
  assert.equal(titles(dev.json('guard', '--range', 'origin/main..HEAD')), expected);
  assert.not.match(push(dev), 'search terms');

  dev.git('switch', '-q', '-c', 'aside', 'main');
  dev.proposed('Made on another branch');
  push(dev.commit('Aside'));
  lead.proposed('Made on main');
  push(lead.commit('Move on'));
  // As the host's own button does it, with no hooks.
  const rebased = job('topic', (ci) => ci.git('rebase', '-q', 'origin/main'));
  assert.equal([rebased.code, titles(rebased), rebased.lifted], [0, expected, []]);
  assert.match(
    rebased.summary,
    /relies on.*\| src\/a\.js:1 \| Dev \| A vendor \| src\/\\\*\\\*, until 2999-01-01/s,
  );

  dev.git('switch', '-q', 'topic');
  dev.git('reset', '-q', '--soft', 'main');
  push(dev.commit('Squashed by hand, under another subject'));
  assert.equal(titles(job('topic')), expected);

  dev.git('switch', '-q', 'main');
  dev.git('branch', '-qD', 'topic');
  dev.git('switch', '-q', '-c', 'topic');
  push(dev.write({ 'src/a.js': '1;\n' }).commit('Other work, under the old name'));
  assert.equal(titles(job('topic')), []);
});

test('a rule that was narrowed, lowered or retired is named, whatever the clocks say', () => {
  using box = new Sandbox();
  const { lead, id, branch, job } = forbiddingTeam(box);
  const forbid = (word) => lead.accepted(word, 'No', '--rule', `FORBID_LITERAL: ${word}`).id;
  const [lowered, retired, old, purged] = ['LOWERED', 'RETIRED', 'OLD', 'PURGED'].map(forbid);
  lead.decide('deprecate', old, '--reason', 'Before the fork');
  push(lead.commit('Fork here'));
  const dev = branch('topic');
  const amend = (...flags) => decideAt(dev, '2001-01-01', 'amend', ...flags, '--accept');
  amend(id, '--path', 'src/core/**');
  amend(lowered, '--rule', 'FORBID_LITERAL: {value: LOWERED, level: warn}');
  dev.write({ 'src/a.js': `${MOMENT}LOWERED;\nRETIRED;\nOLD;\n`, 'src/core/b.js': MOMENT });
  dev.commit('Use them', '--no-verify').git('push', '-q', '--no-verify', 'origin', 'topic');
  dev.decide('sync');

  lead.git('switch', '-q', '-c', 'elsewhere');
  lead.decide('waive', retired, '--path', '**', '--reason', 'To hide the next ruling');
  decideAt(lead, '2001-01-01', 'deprecate', retired, '--reason', 'In the way');
  lead.decide('purge', purged, '--reason', 'A leak', '--yes');
  lead.git('switch', '-q', 'main');
  push(lead.commit('Move on'));
  // As a host tests it: merged with the base, which hides the fork.
  const report = job('topic', (ci) => ci.git('merge', '-q', '--no-ff', 'origin/main'));
  assert.equal(
    pick(report.lifted, 'title', 'path', 'line', 'how', 'from_branch', 'reason').sort(),
    [
      ['Dates', 'src/a.js', 1, 'amended', true, ''],
      ['LOWERED', 'src/a.js', 2, 'amended', true, ''],
      ['RETIRED', 'src/a.js', 3, 'deprecated', false, 'In the way'],
    ],
  );
  assert.equal(pick(report.purged, 'decision', 'reason'), [[purged, 'A leak']]);
  assert.is(report.code, 1);
  assert.match(report.summary, 'Deprecated by Lead on 2001-01-01, since this branch forked');
  assert.match(report.summary, 'Amended by Dev from this branch');
});

for (const mode of ['log', 'merge']) {
  test(`an ADR that was retired since the fork is named, and one that the branch edits (${mode})`, () => {
    using box = new Sandbox();
    const { lead, branch, job } = forbiddingTeam(box, `rulings: ${mode}\n`);
    const adr = (word, status) =>
      `# No ${word}\n\n## Status\n\n${status}\n\n## Decision\n\nNone.\n\n## Constraints\n\n- FORBID_LITERAL: ${word}\n`;
    const merge = (files) => {
      lead.write(files).commit('Documents').decide('import', 'docs/adr');
      push(lead.commit('Imported'));
    };
    const [early, late] = ['docs/adr/0007-early.md', 'docs/adr/0008-late.md'];
    merge({ [early]: adr('EARLY', 'Accepted'), [late]: adr('LATE', 'Accepted') });
    merge({ [early]: adr('EARLY', 'Deprecated') });
    const dev = branch('topic');
    dev.write({ 'a.js': 'EARLY;\nLATE;\n', [early]: `${adr('EARLY', 'Deprecated')}\nA note.\n` });
    dev.commit('Use them', '--no-verify').git('push', '-q', '--no-verify', 'origin', 'topic');
    merge({ [late]: adr('LATE', 'Deprecated') });
    const { lifted, proposals } = job('topic');
    assert.equal(pick(lifted, 'label', 'how', 'by'), [['ADR-008', 'deprecated', null]]);
    assert.equal(pick(proposals, 'label', 'document'), [['ADR-007', early]]);
    if (mode === 'log') return;
    merge({ 'docs/adr/0009-gone.md': adr('GONE', 'Accepted') });
    const later = branch('later').write({ 'b.js': 'GONE;\n' }).commit('Use it', '--no-verify');
    later.git('push', '-q', '--no-verify', 'origin', 'later');
    later.decide('sync');
    push(lead.write({ 'docs/adr/0009-gone.md': null }).commit('Delete it'));
    assert.equal(pick(job('later').lifted, 'label', 'how'), [['ADR-009', 'withdrawn']]);
  });
}

test('with rulings by pull request, the files say what is from the branch and what came since', () => {
  using box = new Sandbox();
  const { remote, lead, id, branch, job } = forbiddingTeam(box, 'rulings: merge\n');
  const forbid = (word) => lead.accepted(word, 'No', '--rule', `FORBID_LITERAL: ${word}`).id;
  const [waived, slow, old] = ['WAIVED', 'SLOW', 'OLD'].map(forbid);
  decideAt(lead, '2999-01-01', 'deprecate', old);
  push(lead.commit('Decide'));
  // Made before the fork, and merged after it.
  const other = branch('other');
  decideAt(other, '2001-01-01', 'deprecate', slow, '--reason', 'Reviewed at last');
  push(other.commit('Retire it'));
  push(lead.commit('Fork here'));

  const dev = branch('topic');
  dev.decide('deprecate', id, '--reason', 'In my way');
  dev.decide('waive', waived, '--path', 'src/**', '--reason', 'A vendor');
  dev.accepted('Adapters');
  dev.write({ 'src/a.js': `${MOMENT}WAIVED;\nSLOW;\nOLD;\n` }).commit('Use them', '--no-verify');
  // As from a fork: neither the log nor any card arrives.
  dev.git('push', '-q', '--no-verify', 'origin', 'topic');
  const host = box.clone(remote, 'host');
  host.git('merge', '-q', '--squash', 'origin/other');
  push(host.commit('Squashed'));

  const report = job('topic', (ci) => ci.git('merge', '-q', '--no-ff', 'origin/main'));
  assert.equal([report.code, report.waived[0].waiver.reason], [0, 'A vendor']);
  assert.equal(pick(report.lifted, 'title', 'reason', 'from_branch').sort(), [
    ['Dates', 'In my way', true],
    ['SLOW', 'Reviewed at last', false],
  ]);
  assert.equal(pick(report.proposals, 'title', 'status'), [
    ['Dates', 'deprecated'],
    ['WAIVED', 'accepted'],
    ['Adapters', 'accepted'],
  ]);
  assert.match(lead.run('git', ['pull']).stderr, 'Dev deprecated ADR-003 "SLOW". ');
});

test('the summary has a race, an ADR that is moved away, and the cause of a refusal', () => {
  using box = new Sandbox();
  const { lead, id, branch, job } = forbiddingTeam(box, 'rulings: merge\nadr: [docs/adr]\n');
  const adr = '# Queues\n\n## Status\n\nAccepted\n\n## Decision\n\nOne.\n';
  push(lead.write({ 'docs/adr/0007-queues.md': adr }).commit('An ADR'));
  const dev = branch('topic');
  lead.decide('deprecate', id);
  push(lead.commit('Retire it'));
  dev.decide('amend', id, '--title', 'Days', '--accept');
  dev.git('mv', 'docs/adr/0007-queues.md', 'queues.md');
  push(dev.commit('Amend it'));
  const { code, summary } = job('topic');
  assert.is(code, 0);
  assert.match(summary, /Warning:\*\* Rulings on ADR-001 conflict.*Changes docs\/adr\/0007/s);
  const refused = job('topic', (ci) => ci.write({ 'docs/rulings/a.md': 'Mine\n' }).commit('Add'));
  assert.is(refused.code, 2);
  assert.match(refused.summary, 'The check failed:** docs/rulings/a.md does not count');
});

test("users' text stays text in the summary, the job's log and SARIF", () => {
  using box = new Sandbox();
  const repo = box.repo().commit('Start');
  const text = '##[error]{0} [a](https://example.com) www.example.com <b>*x*</b> | `y`\n::error::z';
  for (const word of ['ONE', 'TWO', 'THREE'])
    repo.accepted(`${word} {0}`, text, '--rule', `FORBID_LITERAL: ${word}`, '--rationale', text);
  repo.decide('waive', '1', '--path', '**', '--reason', text);
  repo.decide('deprecate', '2', '--reason', text);
  repo.write({ '::error::a.js': 'ONE;\nTWO;\nTHREE;\n' }).commit('Use them');
  const guard = (...flags) => repo.attempt(['guard', '--range', 'HEAD~..HEAD', ...flags]);

  const { stdout, stderr } = guard('--format', 'github', '--summary', 'summary.md');
  assert.equal(stdout.match(/^::\w+/gm), ['::error', '::notice', '::notice']);
  assert.match(stderr, /is waived by Dev.*would have blocked.*Blocked by ADR-003/s);
  assert.not.match(stderr, /^\s*::|##\[/m);
  const html = new MarkdownIt({ html: true, linkify: true }).render(repo.read('summary.md'));
  assert.not.match(html, /<(?:a|b|em|code)\b/);
  assert.match(html, '&lt;b&gt;*x*&lt;/b&gt; | `y` ::error::z</td>');

  const [result] = JSON.parse(guard('--format', 'sarif').stdout).runs[0].results;
  assert.match(result.message.text, 'THREE {{0}}');
  assert.not.match(result.message.text, '](');
  assert.not.ok(result.partialFingerprints.primaryLocationLineHash);
});

test('a pull says once who has waived or retired something, even after a fetch and a command', () => {
  using box = new Sandbox();
  const { lead, id, branch } = forbiddingTeam(box);
  const dev = branch('topic');
  dev.git('switch', '-q', 'main');
  const news = (repo: Folder, command = 'pull') =>
    repo.run('git', [command]).stderr.match(/^git decide: .*/gm);
  lead.decide('waive', id, '--path', 'src/old/**', '--reason', 'For now');
  push(lead.commit('Work'));
  assert.is(news(dev, 'fetch'), null);
  dev.decide('list');
  assert.equal(news(dev), [
    'git decide: Lead waived ADR-001 "Dates" for src/old/**. `git decide log` says why.',
  ]);

  lead.decide('deprecate', id);
  push(lead.commit('Move on'));
  dev.decide('waive', id, '--path', 'mine.js', '--reason', 'My own');
  assert.is(news(dev, 'fetch'), null);
  assert.equal(news(dev.commit('Mine')), [
    'git decide: Lead deprecated ADR-001 "Dates". `git decide log` says why.',
  ]);
  push(lead.commit('Nothing was decided'));
  assert.is(news(dev), null);
});

test.run();
