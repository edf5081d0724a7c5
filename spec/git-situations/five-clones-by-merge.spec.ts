import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { list } from '../../lib/app/read/list.js';
import { propose } from '../../lib/app/record/propose.js';
import { accept, deprecate, reject } from '../../lib/app/record/rulings.js';
import { waive } from '../../lib/app/record/waive.js';
import { isRuling } from '../../lib/domain/event.js';
import { decodeRulingFile, isSoundFile, parseHeldEvent } from '../../lib/rulings/files/file.js';
import { mergingTeam, rulingFilesIn } from '../support/merging.js';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { eventFiles } from '../support/team.js';

const ACTIONS = 'write write rule rule retire push push fetch merge merge abandon delete'.split(
  ' ',
);
const MERGES = ['squash', 'rebase', 'merge'] as const;

async function rulingsInFiles(repo: Folder): Promise<string[]> {
  const files = await Promise.all(
    rulingFilesIn(repo).map((one) => decodeRulingFile(one, repo.read(one))),
  );
  assert.ok(files.every(isSoundFile));
  return files.filter(isSoundFile).flatMap(({ rulings }) => rulings.map(({ id }) => id));
}

function rulingsInLog(remote: Folder): string[] {
  if (remote.tip() === '') return [];
  const input = eventFiles(remote)
    .map((file) => `refs/decisions/log:${file}\n`)
    .join('');
  const lines = remote.must('git', ['cat-file', '--batch'], { input }).match(/^\{.*/gm) ?? [];
  const events = lines.map((line) => parseHeldEvent(`${line}\n`));
  return events.filter(({ value }) => isRuling(value as never)).map(({ id }) => id);
}

test('five clones that rule on branches, merge and give up at random count just what was merged', async () => {
  using box = new Sandbox();
  const { remote, lead, host, branch, merge } = mergingTeam(box);
  lead.git('switch', '-q', '-c', 'a');
  const clones = [lead, ...['b', 'c', 'd', 'e'].map((name) => branch(name))];
  const merged = new Set(await rulingsInFiles(host));
  const abandoned: string[] = [];
  const startOver = (clone: Folder): void => {
    clone.git('fetch', '-q', '--prune');
    clone.git('reset', '-q', '--hard', 'origin/main');
  };
  const turn = fc.tuple(fc.nat(4), fc.constantFrom(...ACTIONS), fc.boolean(), fc.nat(99));
  const script = fc.sample(turn, {
    seed: Number(process.env.SEED ?? 1225),
    numRuns: 70,
    unbiased: true,
  });
  for (const [step, [who, action, yes, pick]] of script.entries()) {
    const clone = clones[who];
    const [workspace, reason] = [clone.workspace(), `Step ${step}`];
    const one = async (status): Promise<string[]> => {
      const found = await list(workspace, { status });
      return found.filter((_, at) => at === pick % found.length).map(({ id }) => id);
    };
    if (action === 'write')
      await propose(workspace, [{ fields: { title: reason, chosen: 'x' } }], { accept: yes });
    if (action === 'rule')
      await (yes ? accept : reject)(workspace, { ids: await one('proposed'), reason });
    for (const id of action === 'retire' ? await one('accepted') : [])
      await (yes
        ? waive(workspace, { id, paths: ['a/**'], reason })
        : deprecate(workspace, { ids: [id] }));
    if (workspace.writtenFiles.length > 0) clone.commit(reason);
    if (action === 'push') clone.git('push', '-q', '--force', 'origin', 'HEAD');
    if (action === 'fetch') clone.git('fetch', '-q', '--prune', '--force');
    if (action === 'delete' && yes) remote.git('update-ref', '-d', 'refs/decisions/log');
    if (action === 'merge') {
      for (const id of await rulingsInFiles(clone)) merged.add(id);
      merge(clone.commit('Ready', '--no-verify'), MERGES[pick % 3]);
    }
    if (action === 'abandon')
      abandoned.push(...(await rulingsInFiles(clone)).filter((id) => !merged.has(id)));
    if (action === 'merge' || action === 'abandon') startOver(clone);
    if (action === 'push')
      assert.equal(
        rulingsInLog(remote).filter((id) => !merged.has(id)),
        [],
        reason,
      );
  }
  for (const clone of [...clones, ...clones]) {
    startOver(clone);
    clone.git('push', '-q', '--force', 'origin', 'HEAD');
  }
  assert.ok(
    merged.size > 8 && abandoned.length > 0,
    `${merged.size} merged, ${abandoned.length} not`,
  );
  assert.equal(rulingsInLog(remote).sort(), [...merged].sort());
  const records = await list(lead.workspace(), {});
  for (const clone of clones) assert.equal(await list(clone.workspace(), {}), records);
  const numbers = records.flatMap(({ number }) => number ?? []);
  assert.is(new Set(numbers).size, numbers.length);
  // The files alone, and the log alone, each say the same.
  const logAlone = box.repo('log-alone');
  logAlone.git('fetch', '-q', remote.dir, 'refs/decisions/log:refs/decisions/log');
  assert.equal(await list(logAlone.workspace(), {}), records);
  const ruled = (all) =>
    Object.fromEntries(
      all
        .filter(({ ruling }) => ruling)
        .map(({ id, status, ruling, waivers }) => [id, [status, ruling, waivers]]),
    );
  assert.equal(ruled(await list(box.clone(remote, 'files-alone').workspace(), {})), ruled(records));
});

test.run();
