import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findNudges } from '../../lib/app/guard/nudge/nudge.js';
import { openProject } from '../../lib/app/open/project.js';
import { Agent, bash, edit, shop, workspaceIn, write } from '../support/agent.js';
import { Sandbox } from '../support/sandbox.js';

const box = new Sandbox();
const repo = shop(box);
repo.proposed('Validate input', 'Valibot');
repo.accepted('Queue on SQS', 'Amazon SQS');
test.after(() => box[Symbol.dispose]());
test.after.each(() => void repo.git('reset', '-q', '--hard'));

const manifest = (...names: string[]) =>
  JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, '1'])) });

async function said(...files: [path: string, before: string | null, after: string | null][]) {
  const changes = files.map(([path, before, after]) => ({ path, before, after }));
  return (await findNudges(await openProject(workspaceIn(repo)), changes))
    .map(({ text }) => text)
    .join(' ');
}

test('a package that is added, removed or swapped is a choice', async () => {
  assert.is(
    await said(['package.json', manifest(), manifest('zod', '@types/zod')]),
    'package.json adds zod.',
  );
  assert.is(await said(['requirements.txt', 'flask==1\n', '']), 'requirements.txt removes flask.');
  assert.is(
    await said(['package.json', manifest('joi'), manifest('zod')]),
    'package.json swaps joi for zod.',
  );
});

test('a new version, a move and a covered package are not', async () => {
  assert.is(await said(['requirements.txt', 'Flask==1\n', 'flask==2\n']), '');
  assert.is(
    await said(
      ['a/package.json', manifest('zod'), null],
      ['b/package.json', null, manifest('zod')],
    ),
    '',
  );
  assert.is(await said(['package.json', manifest('joi'), manifest('valibot')]), '');
  assert.is(await said(['package.json', manifest('joi'), '{']), '');
});

test('nor is a package that another committed manifest has', async () => {
  assert.is(
    await said(['web/package.json', null, manifest('pg', 'zod')]),
    'web/package.json adds zod.',
  );
  assert.is(await said(['web/package.json', manifest('pg'), manifest()]), '');
  assert.is(await said(['Gemfile', null, 'gem "pg"']), 'Gemfile adds pg.');
  assert.is(await said(['package.json', manifest('pg'), manifest()]), 'package.json removes pg.');
});

test('new infrastructure is a choice, and a new tag or setting is not', async () => {
  const compose = (...images: string[]) =>
    images.map((image) => `  a:\n    image: ${image}\n`).join('');
  assert.match(
    await said([
      'compose.yml',
      compose('nginx:1'),
      compose('nginx:2', 'docker.io/library/redis:7'),
    ]),
    /infrastructure: redis\.$/,
  );
  assert.match(await said(['Dockerfile', null, 'FROM node:20']), 'Docker');
  assert.is(await said(['Dockerfile', 'FROM node:20', 'FROM node:22']), '');
  const resources = 'resource "aws_sqs_queue" "a" {}\nresource "aws_s3_bucket" "b" {}\n';
  assert.is(
    await said(['main.tf', null, resources]),
    'main.tf adds infrastructure: aws_s3_bucket.',
  );
  assert.is(await said(['main.tf', resources, resources.replace('{}', '{ delay = 1 }')]), '');
});

test('the agent is nudged once, and only for its own edit', async () => {
  const agent = new Agent(repo);
  repo.write({ 'package.json': '{"dependencies":{"theirs":"1","pg":"2"}}' });
  assert.is(await agent.told('nudge', edit('package.json', '"pg":"1"', '"pg":"2"')), '');
  repo.write({ 'package.json': '{"dependencies":{"theirs":"1","zod":"4","pg":"2"}}' });
  const added = edit('package.json', '"pg"', '"zod":"4","pg"');
  assert.match(await agent.told('nudge', added), /adds zod\.\n.*propose/);
  assert.is(await agent.told('nudge', added), '');
});

test('a whole file and a package manager are judged against the start of the turn', async () => {
  const agent = new Agent(repo.write({ 'package.json': manifest('pg', 'theirs') }));
  await agent.hook('start');
  repo.write({ 'package.json': manifest('pg', 'theirs', 'zod') });
  assert.match(
    await agent.told('nudge', write('package.json', repo.read('package.json'))),
    'adds zod.',
  );
  repo.write({ 'package.json': manifest('pg', 'theirs', 'zod', 'pino') });
  assert.is(await agent.told('nudge', bash('ls')), '');
  assert.match(await agent.told('nudge', bash('pnpm -w add pino')), 'adds pino.');
});

test('people are nudged by the command and at commit, and told of proposals at push', () => {
  repo.write({ 'package.json': manifest('pg', 'zod') });
  assert.equal(
    repo.json('nudge').nudges.map(({ added }: any) => added),
    [['zod']],
  );
  assert.equal(repo.json('nudge', '--staged'), { nudges: [] });
  repo.git('add', '-A');
  const commit = repo.attempt(['hook', 'pre-commit']);
  assert.is(commit.code, 0);
  assert.match(commit.stderr, 'package.json adds zod.');
  assert.match(repo.attempt(['hook', 'pre-push', 'origin']).stderr, '1 proposal waits');
});

test.run();
