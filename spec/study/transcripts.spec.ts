import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { submitStudy } from '../../lib/app/study/submit.js';
import { submitTrace } from '../../lib/app/trace/submit.js';
import { splitIntoChunks } from '../../lib/transcripts/chunks.js';
import { Sandbox } from '../support/sandbox.js';
import { tasksIn } from './shop.js';

const FENCE = '```';

async function chunked(turns: string[][]) {
  const chunks = [];
  const messages = turns.map(([role, text], line) => ({ role, text, line }));
  for await (const chunk of splitIntoChunks([messages], 1000)) chunks.push(chunk);
  return chunks;
}

test("a task has the person's words, after the end of the prose that they answered", async () => {
  const pasted = `Like this:\n${FENCE}\nmine();\n${FENCE}`;
  const [chunk, ...more] = await chunked([
    ['user', pasted],
    ['assistant', 'I will look.'],
    ['assistant', `${'😀'.repeat(100)} Use zod?`],
    ['assistant', `Say so:${FENCE}diff\n+ ${FENCE}js\n+ theirs();\n+ ${FENCE}\n${FENCE}\n\nWell?!`],
    ['assistant', `${FENCE}js\ntheirs();`],
    ['user', 'Yes.'],
    ['assistant', 'Nobody answers this.'],
  ]);
  assert.equal(
    [chunk.map(({ line, text }) => [line, text]), more],
    [
      [
        [0, pasted],
        [2, `…${'😀'.repeat(51)} Use zod?`],
        [3, 'Say so:\nWell?!'],
        [5, 'Yes.'],
      ],
      [],
    ],
  );
});

test('chunks hold each word of the person once, part no offer from its answer, and stay as more follows', async () => {
  const turn = fc.tuple(fc.constantFrom('user', 'assistant'), fc.integer({ min: 1, max: 200 }));
  const property = fc.asyncProperty(
    fc.array(turn, { maxLength: 30, size: 'max' }),
    async (sizes) => {
      const turns = sizes.map(([role, size], index) => [role, `Turn ${index}. `.repeat(size)]);
      const chunks = await chunked(turns);
      assert.is(
        chunks
          .flat()
          .flatMap(({ role, text }) => (role === 'user' ? text : []))
          .join(''),
        turns.flatMap(([role, text]) => (role === 'user' ? text : [])).join(''),
      );
      for (const chunk of chunks)
        assert.equal([chunk.at(-1).role, JSON.stringify(chunk).length < 1100], ['user', true]);
      const grown = await chunked([...turns, ['user', 'More']]);
      assert.equal(grown.slice(0, chunks.slice(1).length), chunks.slice(0, -1));
    },
  );
  await fc.assert(property, { seed: 25, numRuns: 100 });
});

test("an earlier release's tasks are still taken, and what they covered is not offered again", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.git('config', 'decide.modelChunk', '1000');
  const said = `user: Where do orders go?\nassistant: In the ledger.\n${FENCE}\n${'save(order);\n'.repeat(80)}${FENCE}\nuser: Good.\nassistant: Done.\n`;
  const submit = (text: string) => submitTrace(repo.workspace(), { source: { text } });
  await submit(said);
  // These are the ids that release 2733221 gives to the tasks of this conversation.
  const [first, second] = ['transcript-2cc89edab45d', 'transcript-125100113011'];
  const findings = [{ quote: 'save(order); save(order);', title: 'Orders', chosen: 'The ledger' }];
  assert.is((await submitStudy(repo.workspace(), { task: first, findings })).recorded.length, 1);
  assert.is((await tasksIn(repo)).length, 1);
  await submitStudy(repo.workspace(), { task: second, findings: [] });
  assert.equal(await tasksIn(repo), []);

  await submit(`${said}user: And refunds?\n`);
  assert.match((await tasksIn(repo))[0].text, 'And refunds?');
});

test.run();
