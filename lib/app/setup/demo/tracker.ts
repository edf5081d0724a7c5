// The demo has no forge to fetch from, so it writes a copy of a made-up tracker with one thread.
import { copyFolder } from '../../../tracker/copy.js';
import { CopyWriter } from '../../../tracker/copy-writer.js';
import type { Thread } from '../../../tracker/thread.js';

const CLOSED = '2024-03-09T12:00:00Z';
const MAINTAINER = { login: 'alice' };
const THREAD: Thread = {
  ref: '#12',
  head: {
    kind: 'pull',
    title: 'Add a GraphQL endpoint',
    url: 'https://forge.example/shop/shop/pull/12',
    author: { login: 'bob' },
    body: 'The mobile app could then ask for only the fields that it shows.',
    opened: '2024-03-01T12:00:00Z',
    closed: CLOSED,
    merged: false,
    closedBy: MAINTAINER,
    closedAs: null,
  },
  comments: [
    {
      id: 1,
      kind: 'comment',
      author: MAINTAINER,
      at: CLOSED,
      text: 'No. Our CDN caches by URL, and it cannot cache these queries.',
    },
  ],
};

export function writeSampleTracker(stateDir: string): void {
  const names = { source: 'demo', forge: 'github', repository: 'shop/shop' };
  const writer = new CopyWriter(copyFolder(stateDir), names, () => {});
  writer.progress.finished = CLOSED;
  writer.add([THREAD]);
  writer.save();
}
