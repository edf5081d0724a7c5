// A small made-up tracker, for the specs on finding things in one.
import type { Sandbox } from '../support/sandbox.js';
import { sketchThread, writeTrackerCopy } from '../support/tracker-copy.js';

export const ROUTER_REASON =
  'This is a parser, and never a web framework. A router would bring requests for middleware, which we cannot maintain.';

export const THREADS = [
  sketchThread(47, {
    title: 'Add a router to the public API',
    body: 'Servers could then drop a dependency.',
    comments: [
      [
        'passer',
        'I would love this, since all of my services need one and I write it again and again for each of them.',
      ],
      ['keeper', `> Servers could then drop a dependency.\n\n${ROUTER_REASON}`],
      ['visitor', 'Fair enough.'],
      [
        'keeper',
        'As I said above, this is out of scope for us, so I am closing it. Thank you all the same for the work.',
      ],
    ],
  }),
  sketchThread(52, {
    title: 'Build with Bazel',
    comments: [['keeper', 'One build system is all that we can test.']],
  }),
  sketchThread(60, {
    kind: 'issue',
    title: 'Use lodash for deep merging of options',
    closedAs: 'not planned',
    comments: [['keeper', 'We take no runtime dependencies.']],
  }),
  sketchThread(61, {
    title: 'Use underscore for deep cloning of nodes',
    closedBy: 'visitor',
    comments: [['passer', 'Nice.']],
  }),
  sketchThread(70, { title: 'Stream tokens from a socket', closed: null }),
  sketchThread(130, {
    title: 'Offer a second way to compile',
    body: 'This takes up team/library#52 again.',
    merged: true,
    opened: '2022-01-01T00:00:00Z',
    closed: '2022-02-01T00:00:00Z',
  }),
  sketchThread(131, {
    title: 'build: Bazel build',
    merged: true,
    opened: '2022-03-01T00:00:00Z',
    closed: '2022-04-01T00:00:00Z',
  }),
];

export function library(box: Sandbox, threads = THREADS, state = {}) {
  const repo = box.repo('library').write({ 'package.json': '{ "dependencies": {} }\n' });
  return writeTrackerCopy(repo.commit('Start'), threads, state);
}
