import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findHookHost } from '../../lib/agents/hosts.js';
import { readLoadedInstructions } from '../../lib/app/agent/loaded.js';
import { openProject } from '../../lib/app/open/project.js';
import { Agent, shop, workspaceIn } from '../support/agent.js';
import { type Folder, Sandbox } from '../support/sandbox.js';

const box = new Sandbox();
test.after(() => box[Symbol.dispose]());

const listLines = (text: string) => text.match(/(?<=^- ).*/gm) ?? [];
const adr = (number: number, title: string, status = 'Accepted') => [
  `adr/${String(number).padStart(4, '0')}-note.md`,
  `# ${number}. ${title}\n\n## Status\n\n${status}\n\n## Decision\n\n${title}.\n`,
];

/** Each file of these specs holds a word in «» that names it. */
async function listLoaded(folder: Folder, host: string): Promise<string> {
  const text = await readLoadedInstructions(
    await openProject(workspaceIn(folder)),
    findHookHost(host),
  );
  return (text.match(/(?<=«).*?(?=»)/g) ?? []).sort().join(' ');
}

test('the start names what no rule will bring up, the most general first', async () => {
  const repo = shop(box).write(Object.fromEntries([adr(9, 'Shard by region', 'Rejected')]));
  repo.accepted('Tax is rounded per line', 'Half up', '--path', 'src/billing/tax/**');
  repo.accepted('Errors are always typed', 'One class', '--path', 'src/**');
  repo.accepted('How are refunds made, and by whom?', 'By support');
  const ban = ['--rule', 'FORBID_DEPENDENCY: lodash'];
  repo.accepted('Helpers', 'Our own', '--reject', 'Lodash: too big', ...ban);
  repo.proposed('Cache everything');
  repo.commit('Add an ADR').decide('import', 'adr');

  const text = await new Agent(repo).told('start');
  assert.equal(listLines(text), [
    'One data store: Postgres [ADR-001]',
    'How are refunds made, and by whom? By support [ADR-005]',
    'Errors are always typed [ADR-004]',
    'Tax is rounded per line [ADR-003]',
    'Shard by region [ADR-009]',
  ]);
  assert.match(text, /## Binding rejected approaches\n- Shard by region/);
  assert.match(text, /name it as a maintainer would[^\n]*$/);

  repo.git('config', 'decide.guard', 'off');
  assert.match(await new Agent(repo).told('start'), /Helpers: Our own.*Thin handlers/s);
});

test('past the budget it counts the rest, and `brief` starts with the work at hand', async () => {
  const notes = Array.from({ length: 150 }, (_, n) =>
    adr(n + 1, `Queue ${n} drains before a deploy`),
  );
  const repo = box.repo('many').write(Object.fromEntries(notes)).commit('Start');
  repo.decide('import', 'adr');
  repo.accepted('Prices are whole cents', 'Integers', '--path', 'billing/**');

  const text = await new Agent(repo).told('start');
  const shown = listLines(text);
  assert.ok(shown.length > 80 && Buffer.byteLength(text) < 4500, text);
  assert.match(shown[0], 'Queue 0 ');
  assert.match(text, `${151 - shown.length} more did not fit`);
  assert.not.match(text, 'Prices');

  const { sections } = repo.write({ 'billing/a.js': '' }).json('brief');
  const { lines } = sections.find(({ name }) => name === 'decisions in scope');
  assert.equal([lines[0].cite, lines[1].cite], ['ADR-151', 'ADR-001']);
});

test('a decision is left out only while the host loads the words that it quotes', async () => {
  const repo = box
    .repo('quoted')
    .write({ 'AGENTS.md': 'Reports are built\novernight, in a job.\n' });
  repo.commit('Start').accepted('Refunds go through support', 'A ticket');
  const { task } = repo.json('study').tasks.find(({ source }) => source === 'AGENTS.md');
  const finding = {
    quote: 'Reports are built overnight',
    title: 'Nightly reports',
    chosen: 'A job',
  };
  repo.write({ '../found.json': JSON.stringify({ task, findings: [finding] }) });
  repo.decide('accept', repo.json('study', '--submit', '../found.json').recorded[0]);
  const isNamed = async (host: string, step: 'start' | 'subagent' = 'start', fields = {}) =>
    (await new Agent(repo, host).told(step, fields)).includes('Nightly reports');

  assert.equal(
    [await isNamed('claude'), await isNamed('codex'), await isNamed('gemini')],
    [false, false, true],
  );
  assert.not(await isNamed('claude', 'subagent', { agent_type: 'general-purpose' }));
  assert.ok(await isNamed('claude', 'subagent', { agent_type: 'Plan' }));
  repo.write({ 'AGENTS.md': '\ufeffReports are\r\nbuilt overnight.\r\n' });
  assert.not(await isNamed('codex'));
  repo.write({ 'AGENTS.md': 'Reports are built hourly. <!-- Reports are built overnight -->\n' });
  assert.ok(await isNamed('codex'));
});

test('each host loads its own files', async () => {
  const repo = box.repo('hosts').write({
    'AGENTS.md': '«agents»',
    'src/AGENTS.md': '«nested»',
    '.claude/rules/a.md': '«rule»',
    '.claude/rules/b.md': '---\npaths: [src/**]\n---\n«scoped»',
    '.cursor/rules/a.mdc': '---\nglobs: *.ts\nalwaysApply: true\n---\n«always»',
    '.cursor/rules/b.mdc': '---\nalwaysApply: false\n---\n«asked»',
    '.github/copilot-instructions.md': '«github»',
    '.github/instructions/a.instructions.md': '---\napplyTo: "**"\n---\n«all»',
    '.github/instructions/b.instructions.md': '---\napplyTo: "**/*.sql"\n---\n«sql»',
  });
  const expect = async (loaded: Record<string, string>, folder = repo) => {
    for (const host in loaded) assert.is(await listLoaded(folder, host), loaded[host], host);
  };
  await expect({
    claude: 'agents rule',
    codex: 'agents',
    cursor: 'agents always',
    gemini: '',
    opencode: 'agents',
    vscode: 'agents all github rule',
  });

  repo.write({
    'CLAUDE.md': '«claude» @docs/a.md, and not `@docs/c.md` or [this](docs/c.md)',
    'docs/a.md': '«first» @b.md',
    'docs/b.md': '«second» @a.md',
    'docs/c.md': '«linked»',
    'src/AGENTS.override.md': '«override»',
    '.gemini/settings.json': '{ // ours\n"context": {"fileName": ["AGENTS.md"]}}',
  });
  await expect({ claude: 'claude first rule second', gemini: 'agents', opencode: 'agents' });
  await expect({ claude: 'claude first rule second', codex: 'agents override' }, repo.at('src'));

  repo.write({
    'CLAUDE.md': null,
    'AGENTS.override.md': '',
    'AGENTS.md': `«early»${'é'.repeat(17_000)}«late»`,
  });
  fs.symlinkSync('AGENTS.md', repo.path('CLAUDE.md'));
  await expect({ claude: 'early late rule', codex: 'early' });
});

test('the brief tells a rule that warns from one that blocks', () => {
  const repo = box.repo('levels');
  const rules = ['FORBID_COMMAND: {value: make check, level: warn}', 'FORBID_COMMAND: make all'];
  repo.accepted(
    'Short checks come first',
    'One file',
    ...rules.flatMap((rule) => ['--rule', rule]),
  );
  assert.match(repo.decide('brief'), /Warns: [^\n]*make check.*Blocks: [^\n]*make all/s);
});

test.run();
