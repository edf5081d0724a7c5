import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readParentRef } from '../../lib/tracker/forges/fields.js';

test('an inline comment finds its pull request by its own field, or else by its links', () => {
  const href = 'https://forge.example/repos/team/library/pulls/7';
  const comments = [{ pull_request_url: href }, { _links: { pull_request: { href } } }, {}];
  assert.equal(comments.map(readParentRef), ['#7', '#7', null]);
});

test.run();
