import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { keyTable, readBlock } from './blocks.js';

test('the documented keys are those of the key table', () => {
  assert.fixture(readBlock('docs/review.md', 'keys'), keyTable(), 'Run `npm run capture`.');
});

test.run();
