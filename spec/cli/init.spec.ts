import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesOf } from '../support/guarded.js';
import { Sandbox } from '../support/sandbox.js';

const adr = (title, more = '') =>
  `# ${title}\n\n## Status\n\nAccepted\n\n## Decision\n\n${title}.\n${more}`;

test('a dry run writes nothing, and lists what the real run then changes', () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'docs/adr/0001-tabs.md': adr('Use tabs') });
  const before = filesOf(repo);
  const planned = repo.json('init', '--dry-run');
  assert.equal(filesOf(repo), before);
  assert.not(repo.has('.decide.yml') || repo.tip());
  assert.is(planned.imported.records.length, 1);
  assert.equal(repo.json('init').changes, planned.changes);
  assert.equal(repo.json('init').changes, []);
  assert.match(repo.read('.decide.yml'), 'docs/adr');
});

test('only the first init takes an uncommitted status as it stands', () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'docs/adr/0001-tabs.md': adr('Use tabs') });
  repo.decide('init');
  repo.write({ 'docs/adr/0002-cents.md': adr('Use cents') }).decide('init');
  assert.equal(
    repo.json('list').map(({ status }) => status),
    ['accepted', 'proposed'],
  );
});

test("a new clone gets the log, and its owner's agents add no files", () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.decide('init');
  repo.commit('Set up').accepted('Money');
  box.home.at('.cursor');
  const clone = box.clone(repo, 'clone');
  assert.match(clone.decide('init'), 'git decide connect cursor');
  assert.equal(clone.titles(), ['Money']);
  assert.is(clone.git('status', '--porcelain'), '');
});

test('files are written for the hosts that the repository uses, or else for those of its owner', () => {
  using box = new Sandbox();
  const noSigns = [
    '.vscode/settings.json',
    '.github/copilot-instructions.md',
    '.gemini/config.yaml',
  ];
  const plain = box.repo('plain').write(Object.fromEntries(noSigns.map((name) => [name, ''])));
  const home = filesOf(box.home.write({ '.vscode/argv.json': '' }));
  assert.match(plain.decide('init'), /No coding agent was found.*git decide connect HOST/);
  assert.not(plain.has('.github/hooks') || plain.has('.gemini/settings.json'));
  assert.equal(filesOf(box.home), home);

  box.home.write({ '.codex/config.toml': '' });
  const { hosts, next } = box.repo().write({ 'CLAUDE.md': '' }).json('init');
  assert.equal([hosts, next.at(-1).command], [['claude'], 'git decide connect codex']);
  const unmarked = box.repo('unmarked');
  assert.equal([unmarked.json('init').hosts, unmarked.has('.mcp.json')], [['codex'], false]);
  assert.equal(box.repo('other').json('init', '--hosts', 'none').hosts, []);
});

test('init prints under 15 lines, and saves the details', () => {
  using box = new Sandbox();
  const repo = box.repo().write({ '.husky/pre-commit': '', 'CLAUDE.md': '', '.cursorrules': '' });
  for (let number = 1; number <= 9; number++)
    repo.write({ [`docs/adr/000${number}-a.md`]: adr(`Use tool ${number}\n\nDate: 03/04/2020`) });
  const { text } = repo.attempt(['init']);
  assert.ok(text.trim().split('\n').length < 15, text);
  assert.match(text, '.git/decide/init.txt lists every change, and 9 warnings');
  repo.decide('init');
  assert.match(repo.read('.git/decide/init.txt'), /\.husky\/pre-push.*0009-a\.md.*ambiguous/s);
  repo.must('sh', ['-c', /git add .*/.exec(text)[0]]);
  assert.is(repo.git('ls-files', '--others', '--directory'), '.cursorrules\ndocs/');
});

test('with no ADRs, the first suggested command really guards', () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.must('sh', ['-c', repo.json('init').next[0].command]);
  repo.write({ '.env': 'A=1\n' }).git('add', '.env');
  assert.match(repo.run('git', ['commit', '-m', 'Oops']).text, 'Keep secrets out of git');
  assert.is(repo.tip('refs/heads/main'), '');
});

test('bad input leaves nothing half set up', () => {
  const cases = [
    [{ '.mcp.json': '{"mcpServers": ' }, [], '.mcp.json'],
    [{}, ['--hosts', 'claude,emacs'], 'emacs'],
  ];
  for (const [files, flags, cause] of cases) {
    using box = new Sandbox();
    const repo = box.repo().write(files);
    const before = filesOf(repo);
    const { code, stderr } = repo.attempt(['init', ...flags]);
    assert.is(code, 2);
    assert.match(stderr, cause);
    assert.equal(filesOf(repo), before);
    assert.not(repo.has('.decide.yml') || repo.tip());
  }
});

test('a refused rule fails the first init, which sets up all the rest', () => {
  using box = new Sandbox();
  const text = adr('A', '\n## Constraints\n\n- FORBID_LITTERAL: x\n');
  const repo = box.repo().write({ 'docs/adr/0001-a.md': text });
  const { code, stderr } = repo.attempt(['init']);
  assert.equal([code, repo.titles(), repo.has('.git/hooks/pre-commit')], [2, ['A'], true]);
  assert.match(stderr, 'LITTERAL');
  assert.is(repo.attempt(['init']).code, 0);
});

test('an unreachable remote is a warning, and no identity is needed', () => {
  using box = new Sandbox();
  box.home.write({ '.gitconfig': '' });
  const repo = box.repo();
  repo.git('remote', 'add', 'origin', `${box.root}/gone.git`);
  const { code, stderr } = repo.attempt(['init']);
  assert.is(code, 0);
  assert.match(stderr, 'Could not fetch');
  assert.ok(repo.tip());
});

test('a bare clone gets the log and the hooks, and no files', () => {
  using box = new Sandbox();
  const repo = box.repo().commit('Start');
  repo.accepted('Money');
  const bare = box.clone(repo, 'bare.git', '--bare');
  bare.decide('init');
  assert.equal(bare.titles(), ['Money']);
  assert.not(bare.has('.decide.yml') || bare.has('AGENTS.md'));
  assert.is(bare.json('doctor').ok, true);
});

test('uninstall gives back every byte and keeps the data, and init works again', () => {
  using box = new Sandbox();
  const repo = box.clone(box.repo('remote.git', '--bare'), 'repo').write({
    'AGENTS.md': '# No last newline',
    '.mcp.json': '{ "mcpServers": {} }',
    '.gemini/settings.json': '{}',
    '.cursor/hooks.json': '{"version": 1, "hooks": {"stop": []}}\n',
  });
  fs.symlinkSync('AGENTS.md', repo.path('CLAUDE.md'));
  const before = filesOf(repo);
  repo.decide('init');
  repo.decide('connect', 'codex', 'copilot');
  repo.accepted('Money');
  assert.is(repo.read('AGENTS.md').split('## Decisions').length, 2);
  const planned = repo.json('uninstall', '--dry-run').changes;
  assert.equal(repo.json('uninstall').changes, planned);
  assert.equal(filesOf(repo), before);
  assert.equal(repo.json('uninstall').changes, []);
  assert.equal(repo.titles(), ['Money']);
  repo.decide('init');
  assert.match(repo.read('.mcp.json'), 'git-decide');
});

test('uninstall keeps what was added since, and passes over a file that it cannot read', () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'AGENTS.md': '# Ours' });
  repo.decide('init');
  fs.appendFileSync(repo.path('AGENTS.md'), '\nLater.\n');
  fs.appendFileSync(repo.path('.mcp.json'), 'oops');
  assert.match(repo.attempt(['uninstall']).stderr, /\.mcp\.json.*left as it is/);
  assert.is(repo.read('AGENTS.md'), '# Ours\n\nLater.\n');
  assert.not(repo.has('.git/hooks/pre-commit'));
});

test.run();
