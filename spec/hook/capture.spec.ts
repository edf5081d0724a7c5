import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findStandingInstruction } from '../../lib/transcripts/extract/standing.js';
import { sessionIn } from '../mcp/clients.js';
import { Agent, shop, write } from '../support/agent.js';
import { Sandbox } from '../support/sandbox.js';

const ASKS = /propose it with their exact words/;

test('a standing instruction or a correction is noticed, and an order for one task is not', () => {
  const standing = [
    'Never log card numbers.',
    'From now on: dates are UTC',
    'Fix the test. And always run the linter before you commit',
    'No, use pnpm.',
    'We don’t use lodash here',
    'How many times do I have to say it? Tabs.',
    'In this repo we squash.',
    'Never use moment here: it is too big.',
    'Always name tests like this:\n\nit works',
    'Important: never edit the generated files.',
  ];
  const ordinary = [
    'Replace the loop with a map',
    'Use a set instead of the list',
    "Don't touch the tests, just fix the bug",
    'The spinner never stops and the page always reloads',
    'Should we always retry?',
    'Never mind, carry on',
    'The ticket says: never log card numbers.',
    'Fix this\n```\n// never call this twice\nAlways use locks.\n```',
  ];
  assert.equal(
    [...standing, ...ordinary].filter((text) => findStandingInstruction(text).length > 0),
    standing,
  );
});

test('the prompt hook asks in one line, at most twice in a run', async () => {
  using box = new Sandbox();
  const agent = new Agent(shop(box));
  const told = (prompt: string) => agent.told('prompt', { prompt });
  assert.match(await told('Never push on Fridays.'), /^git decide: [^\n]*`quote`[^\n]*$/);
  assert.is(await told('Never push on Fridays.'), '');
  assert.match(await told('Always sign your tags.'), ASKS);
  await agent.hook('start', { source: 'compact' });
  assert.is(await told('Never skip the changelog.'), '');
});

test('a host that drops context on a prompt is asked after its next tool', async () => {
  using box = new Sandbox();
  const agent = new Agent(shop(box), 'vscode');
  assert.is(await agent.told('prompt', { prompt: 'Never push on Fridays.' }), '');
  assert.match(await agent.told('nudge', write('a.txt', '1')), ASKS);
});

test("only the person's own words are kept as a quote, and any other is flagged", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  const prompt = `${'Tidy the cart. '.repeat(40)}From now on, use \`pino\` for logs\n\n\`\`\`\nNever trust the cache.\n\`\`\``;
  await new Agent(repo).hook('prompt', { prompt });
  const { call } = sessionIn(repo);
  const quote = 'Use `pino` for logs.';
  const { id } = await call('propose', { title: 'Logs', chosen: 'pino', quote });
  const { proposal, local } = repo.json('show', id);
  assert.equal([proposal.evidence[0].quote, local], [quote, true]);
  for (const quote of ['Never trust the cache.', 'Always use winston']) {
    const reply = await call('propose', { title: quote, chosen: 'Yes', quote });
    const { evidence, origin } = repo.json('show', reply.id).proposal;
    assert.match(reply.warnings[0], 'quote was dropped');
    assert.equal([evidence, origin.quote.split(',')[0]], [[], 'dropped']);
  }
  assert.is(repo.proposed('Carts', 'Tidy', '--quote', 'Tidy the cart').proposal.evidence.length, 1);
});

test('what we or a host put in a prompt is neither a request nor a quote', async () => {
  using box = new Sandbox();
  const repo = shop(box);
  const agent = new Agent(repo, 'gemini');
  const { call } = sessionIn(repo);
  const context = '<hook_context>Never log card numbers.</hook_context>';
  await agent.hook('prompt', { prompt: `${context}\n\nAlways sign your release tags.` });
  for (const reason of ['git decide: it breaks.\nNever import moment.', 'Never skip the linter.']) {
    await agent.hook('stop', { stop_hook_active: false });
    await agent.hook('prompt', { prompt: reason });
    await agent.hook('stop', { stop_hook_active: true });
  }
  await agent.hook('prompt', { prompt: 'Never edit the schema.', agent_id: 'helper' });
  const brief = repo.decide('brief');
  assert.match(brief, 'Always sign your release tags.');
  assert.not.match(brief, /Never|hook_context/);
  const others = ['log card numbers', 'import moment', 'skip the linter', 'edit the schema'];
  for (const quote of others.map((words) => `Never ${words}.`)) {
    const { warnings } = await call('propose', { title: quote, chosen: 'Yes', quote });
    assert.match(warnings[0], 'quote was dropped');
  }
  const quote = 'Always sign your release tags.';
  assert.not((await call('propose', { title: 'Tags', chosen: 'Signed', quote })).warnings?.length);
});

test.run();
