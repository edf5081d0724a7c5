// How long `check` takes over a copy of a tracker. The threads are made up, with words whose
// frequencies fall off as those of real text do.
import assert from 'node:assert/strict';
import { Sandbox } from '../support/sandbox.js';
import { sketchThread, writeTrackerCopy } from '../support/tracker-copy.js';
import { type Figure, measure } from './measure.js';

const VOCABULARY = 60_000;
const STOP_WORDS = 'the of to and a in is it that for this on with as be'.split(' ');
const SYLLABLES = 'ba co di fu ga he ki lo mu na po qui ra so tu ve wo xa yo zu'.split(' ');

function wordAt(rank: number): string {
  return [...(rank + 400).toString(20)]
    .map((digit) => SYLLABLES[Number.parseInt(digit, 20)])
    .join('');
}

function makeThreads(count: number) {
  const words = Array.from({ length: VOCABULARY }, (_, rank) => STOP_WORDS[rank] ?? wordAt(rank));
  let seed = 1;
  const random = (): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const prose = (length: number): string =>
    Array.from({ length }, () => words[Math.floor(VOCABULARY ** random()) - 1]).join(' ');
  return Array.from({ length: count }, (_, at) =>
    sketchThread(at + 1, {
      title: prose(6),
      body: `${prose(60)} #${Math.ceil(random() * (at + 1))}`,
      merged: at % 2 === 0,
      comments: [1, 2, 3, 4, 5].map((turn) => [
        turn % 2 ? 'keeper' : `guest${at % 900}`,
        prose(30),
      ]),
    }),
  );
}

export async function measurePrecedents(count: number): Promise<Map<string, Figure>> {
  using box = new Sandbox();
  const repo = writeTrackerCopy(box.repo().commit('Start'), makeThreads(count));
  repo.accepted('Dates', 'date-fns');
  const topic = [15, 30, 60, 150, 900].map(wordAt).join(' ');
  const work = (_: number, env: Record<string, string>): void =>
    assert.match(repo.attempt(['check', topic], { env }).stdout, /Precedents/);
  return new Map([
    ['`check`, first after an upgrade', await measure(repo, { runs: 1, work })],
    ['`check`', await measure(repo, { runs: 16, work })],
  ]);
}
