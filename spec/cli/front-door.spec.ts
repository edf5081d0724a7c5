import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { COMMANDS } from '../../lib/cli/commands.js';
import { unknownCommandError } from '../../lib/cli/guesses.js';
import { parseArguments } from '../../lib/cli/parse.js';
import { toFailure } from '../../lib/domain/errors.js';
import { mergingTeam } from '../support/merging.js';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { startTeam } from '../support/team.js';
import { Tmux } from '../support/tmux.js';

/** Runs a command line at a terminal, on which `input` is typed. */
const atTerminal = (folder: Folder, line: string, input = '') =>
  folder.run('script', ['-qec', line, '/dev/null'], {
    input,
    env: { NO_COLOR: '1', GIT_PAGER: 'cat' },
  });

test('help fits a screen, and --all and --json have every command', () => {
  using box = new Sandbox();
  const short = box.home.decide('help');
  assert.ok(short.split('\n').length <= 32, short);
  assert.not.match(short, 'trace submit');
  const names = COMMANDS.map(({ name }) => name);
  const listed = box.home.decide('help', '--all').match(/(?<=^ {2})\S+(?: \S+)?(?= {2})/gm);
  assert.equal(listed?.toSorted(), names.toSorted());
  assert.equal(
    box.home.json('help').map(({ name }) => name),
    names,
  );
  assert.match(box.home.decide('propose', 'help'), 'Usage: git decide propose [TITLE]');
});

test('a wrong guess at a command or a flag is pointed to the right one', () => {
  const guesses = {
    add: 'propose',
    New: 'propose',
    edit: 'amend',
    rm: 'deprecate',
    approve: 'accept',
    revert: 'undo',
    rules: 'help rules',
    stauts: 'status',
  };
  for (const [typed, meant] of Object.entries(guesses))
    assert.match(unknownCommandError([typed], COMMANDS).hint, `git decide ${meant}`, typed);
  const hintFor = ([name, ...args]: string[]): string => {
    try {
      return JSON.stringify(
        parseArguments(
          COMMANDS.find((one) => one.name === name),
          args,
        ),
      );
    } catch (error) {
      return toFailure(error).hint;
    }
  };
  for (const [line, hint] of Object.entries({
    'propose Dates --why small': '--rationale?',
    'accept 1 -m agreed': '--reason?',
    'propose –accept': '--accept?',
    'list -status accepted': '--status?',
    'list Accepted': '--status Accepted?',
    'propose Use date-fns': 'quotes',
  }))
    assert.match(hintFor(line.split(' ')), hint, line);
});

test('status counts what stands, and names the command for what needs doing', () => {
  using box = new Sandbox();
  const { a, remote } = startTeam(box);
  const readStatus = (repo: Folder) => {
    const { next, problems, ...counts } = repo.json('status');
    return {
      ...counts,
      fixes: problems.map(({ fix }) => fix),
      next: next.map(({ command }) => command),
    };
  };
  const none = { in_force: 0, waiting: 0, unshared: 0, waivers: 0, fixes: [] };
  assert.equal(readStatus(a), { ...none, next: ['git decide propose'] });

  a.accepted('Dates', 'date-fns', '--rule', 'FORBID_IMPORT: moment');
  a.proposed('Queues');
  const inTwoDays = new Date(Date.now() + 2 * 86_400_000).toISOString().slice(0, 10);
  for (const until of ['2001-01-01', inTwoDays, '2099-01-01'])
    a.decide('waive', '1', '--path', `src/${until}.js`, '--reason', 'For now', '--until', until);
  assert.equal(readStatus(a), {
    ...{ in_force: 1, waiting: 1, unshared: 6, waivers: 2 },
    fixes: ['`git decide show ADR-001` lists it.'],
    next: ['git decide review', 'git decide sync'],
  });
  a.decide('sync');
  assert.is(readStatus(a).unshared, 0);

  const hookless = box.clone(remote, 'new');
  assert.match(hookless.decide('status'), /Needs attention[\s\S]*pre-commit[\s\S]*git decide init/);
});

test('status counts a ruling as not shared until its file is merged', () => {
  using box = new Sandbox();
  const { lead } = mergingTeam(box);
  lead.decide('sync');
  assert.is(lead.json('status').unshared, 0);
  lead.accepted('Queues');
  lead.decide('sync');
  const { in_force, unshared, next } = lead.json('status');
  assert.equal([in_force, unshared], [2, 1]);
  assert.match(next[0].text, /merge/);
});

test('`git decide` alone shows the status at a terminal once set up, and help otherwise', () => {
  using box = new Sandbox();
  const repo = box.repo().commit('Start');
  for (const folder of [box.home, repo])
    assert.match(atTerminal(folder, 'git decide').stdout, 'Usage:');
  repo.decide('init', '--hosts', 'none');
  assert.match(atTerminal(repo, 'git decide').stdout, /In force +0 decisions/);
  assert.match(atTerminal(box.home, `git decide -C ${repo.dir}`).stdout, 'In force');
  assert.match(atTerminal(repo, 'git decide -h').stdout, 'Usage:');
  assert.match(repo.decide(), 'Usage:');
});

test('propose takes its title with no flag, and at a terminal asks for what is missing', () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'src/a.js': '1;\n' });
  assert.is(repo.json('propose', 'Queues', '--chosen', 'A table').title, 'Queues');
  assert.is(repo.attempt(['propose', '--file', 'a.yml', 'b.yml']).code, 2);
  assert.match(
    repo.attempt(['propose', 'Logs', '--chosen', 'pino', '--reason', 'Fast']).stderr,
    '--rationale',
  );

  const answers = 'Dates\ndate-fns\n\nmoment: it is mutable\nFORBID_DEPENDENCY: moment\nsrc/**\n';
  assert.is(atTerminal(repo, 'git decide propose', answers).code, 0);
  const { chosen, status, rejected, rules, paths } = repo
    .json('list')
    .find(({ title }) => title === 'Dates');
  assert.equal(
    [chosen, status, rejected[0].option, rules[0].value, paths],
    ['date-fns', 'proposed', 'moment', 'moment', ['src/**']],
  );
});

test('propose keeps the answers after a refusal, and Ctrl-C writes nothing', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  using tmux = new Tmux(repo, 200, 50);
  await tmux.type('git decide propose Money');
  await tmux.until(/What was chosen/);
  tmux.press('Cents', 'Enter', 'Enter', 'Enter', 'BAN_IMPORT: big.js', 'Enter', 'Enter');
  await tmux.until(/Did you mean FORBID_IMPORT[\s\S]*What was chosen\? Cents/);
  tmux.press('Enter', 'Enter', 'Enter', 'C-u', 'FORBID_IMPORT: big.js', 'Enter', 'Enter');
  await tmux.type('git decide propose');
  await tmux.until(/What is the decision about/);
  tmux.press('Logs', 'Enter', 'C-c');
  await tmux.until(/Cancelled/);
  const recorded = repo.json('list').map(({ chosen, rules }) => [chosen, rules[0].value]);
  assert.equal(recorded, [['Cents', 'big.js']]);
});

test.run();
