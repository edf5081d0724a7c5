// Takes in a generated tracker from a mock of GitHub on loopback.
import assert from 'node:assert/strict';
import { pageOf, pointAtForge, serveForge } from '../support/forge-server.js';
import { GitHubTracker } from '../support/github-mock.js';
import { Sandbox } from '../support/sandbox.js';
import { fetchIn } from '../tracker/fetching.js';
import { type Figure, measure } from './measure.js';

const COMMENTS_PER_THREAD = 5;
const SENTENCE = 'The handler should read the settings once, and not again for each request. ';

/** One thread in five is closed unmerged, and one comment in ten quotes a commit's id. */
function generateTracker(threads: number): GitHubTracker {
  const tracker = new GitHubTracker();
  const [long, short] = [SENTENCE.repeat(12), SENTENCE.repeat(5)];
  const withId = `${short}${'0a1b2c3d4e'.repeat(4)}`;
  for (let number = 1; number <= threads; number++) {
    const pull_request = { merged_at: number % 5 === 0 ? null : '2020-02-01T00:00:00Z' };
    const thread = tracker.addThread(number, { body: long, pull_request });
    for (let at = 0; at < COMMENTS_PER_THREAD; at++) {
      const text = at === 0 && number % 2 === 0 ? withId : short;
      tracker.addComment(at < 3 ? 'comments' : 'inline', thread, text);
    }
  }
  return tracker;
}

export async function measureTrackerFetch(threads: number): Promise<Map<string, Figure>> {
  using box = new Sandbox();
  const tracker = generateTracker(threads);
  const newestFirst = {
    '/issues': tracker.issues.toReversed(),
    '/issues/comments': tracker.comments.toReversed(),
    '/pulls/comments': tracker.inline.toReversed(),
  };
  // The mock would sort a whole list for each page, which would be most of the time.
  using forge = await serveForge((url) => {
    const list = newestFirst[url.pathname.replace('/repos/team/library', '')];
    if (!list) return tracker.respond(url);
    const isEmpty = url.searchParams.has('since') || url.searchParams.get('state') === 'open';
    return pageOf(isEmpty ? [] : list, url);
  });
  const repo = pointAtForge(box.repo(), 'github', forge.url);
  const work = async (_: number, env: object): Promise<void> => {
    const { code, json } = await fetchIn(repo, env);
    assert.deepEqual([code, json.threads], [0, threads]);
  };
  return new Map([
    ['`tracker fetch`, the first', await measure(repo, { runs: 1, work })],
    ['… with nothing new', await measure(repo, { runs: 6, work })],
  ]);
}
