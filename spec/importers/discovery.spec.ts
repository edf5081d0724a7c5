import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { looksLikeAdr } from '../../lib/importers/adr.js';
import { findRecordLocations } from '../../lib/importers/discovery.js';

const ADR = '# Queue\n\n## Status\n\nAccepted\n\n## Decision\n\nUse Postgres.\n';
const GUIDE = '# Guide\n\n## Context\n\nRun it.\n';
const places = (files) =>
  findRecordLocations(Object.keys(files), (path) => looksLikeAdr(path, files[path]));

test('records are found by their look, in a folder of any name, hidden or nested', () => {
  for (const folder of ['.tool/adrs', '.decisions', 'services/pay/notes/design', '.wiki']) {
    assert.equal(places({ [`${folder}/0001-queue.md`]: ADR, 'README.md': GUIDE }), [folder]);
  }
  assert.equal(places({ 'arch/queue.md': ADR, 'arch/cache.md': ADR }), ['arch']);
  assert.equal(places({ 'arch/001-queue/README.md': ADR }), ['arch']);
  assert.equal(places({ 'arch/adr-001-a.md': GUIDE, 'arch/old/adr-002-b.md': GUIDE }), ['arch']);
});

test('tests, examples, vendored code, copies and skills hold no records of ours', () => {
  for (const folder of [
    'test',
    'src/__tests__',
    'examples/shop',
    'vendor/x',
    'test-fixtures',
    'versioned_docs/v1',
  ]) {
    assert.equal(places({ [`${folder}/docs/adr/0001-queue.md`]: ADR }), []);
  }
  assert.equal(places({ '.claude/adr/SKILL.md': ADR, 'kit/skills/adr/notes.md': GUIDE }), []);
});

test('a few records among other pages are named one by one, and a lone look-alike is not', () => {
  const guides = Object.fromEntries(['a', 'b', 'c'].map((name) => [`docs/${name}.md`, GUIDE]));
  assert.equal(places({ ...guides, 'docs/adr-001-queue.md': ADR }), ['docs/adr-001-queue.md']);
  assert.equal(places({ ...guides, 'docs/2024-05-01-meeting.md': ADR }), []);
});

test('an ADR that a guide shows as code is not one', () => {
  assert.not.ok(looksLikeAdr('docs/writing.md', `# Writing\n\n~~~md\n${ADR}~~~\n`));
});

test.run();
