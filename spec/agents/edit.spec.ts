import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { claude } from '../../lib/agents/hosts/claude.js';
import { readCall } from '../../lib/agents/protocol/call.js';
import { applyEdit, type FileEdit, undoEdit } from '../../lib/agents/protocol/edit.js';
import { readDiff, readPatch } from '../../lib/agents/protocol/patch.js';
import { readCellSource } from '../../lib/app/agent/cells.js';
import { isUserError } from '../../lib/domain/errors.js';

const replace = (from: string, to: string, all = false): FileEdit => ({
  path: 'a',
  kind: 'replace',
  replacements: [{ from, to, all }],
});
const update = (body: string) =>
  readPatch(`*** Begin Patch\n*** Update File: a\n${body}\n*** End Patch`)[0] as FileEdit;

test('a replacement is literal, and takes the first place or all', () => {
  assert.is(applyEdit(replace('a', '$&$1'), 'a a'), '$&$1 a');
  assert.is(applyEdit(replace('a', '$&', true), 'a a'), '$& $&');
  assert.is(applyEdit(replace('a\r\nb', 'c\r\nd'), 'a\nb\n'), 'c\nd\n');
  assert.is(applyEdit(replace('', 'new'), null), 'new');
});

test('an edit that does not fit still shows its new lines', () => {
  assert.is(applyEdit(replace('b', 'c'), 'a\n'), 'a\nc\n');
  assert.is(applyEdit(replace('x\ny', 'z'), '  x\n  y\nw\n'), 'z\nw\n');
  assert.is(applyEdit({ path: 'a', kind: 'sketch', content: 'b\n  a' }, 'a'), 'a\nb\n');
});

test('a patch adds, moves and deletes files', () => {
  const patch =
    '*** Begin Patch\r\n*** Environment ID: x\n*** Add File: a b\n+1\n+\n*** Update File: c\n*** Move to: d\n*** Delete File: e\n*** End Patch';
  assert.equal(readPatch(patch), [
    { path: 'a b', kind: 'write', content: '1\n\n' },
    { path: 'c', kind: 'patch', chunks: [], moveTo: 'd' },
    { path: 'e', kind: 'delete' },
  ]);
});

test('a chunk is placed by its anchors, its order and the end of the file', () => {
  const text = 'f\nx\ng\nx\nh\nx\n';
  assert.is(applyEdit(update('@@ g\n-x\n+y'), text), 'f\nx\ng\ny\nh\nx\n');
  assert.is(applyEdit(update('-x\n+y\n@@\n-x\n+z'), text), 'f\ny\ng\nz\nh\nx\n');
  assert.is(applyEdit(update('-x\n+y\n*** End of File'), text), 'f\nx\ng\nx\nh\ny\n');
  assert.is(applyEdit(update('@@\n+y'), 'x\n'), 'x\ny\n');
  assert.is(applyEdit(update(' a\n\n-b\n+c'), 'a\n\nb\n'), 'a\n\nc\n');
});

test('a chunk takes the strictest match, and failing that a looser one', () => {
  assert.is(applyEdit(update('-x\n+y'), ' x\nx\n'), ' x\ny\n');
  assert.is(applyEdit(update('-"a" - b\n+y'), '\t“a” – b \n'), 'y\n');
});

test('many chunks that fit nowhere in a long, repetitive file still apply', () => {
  const text = 'a\n'.repeat(50_000);
  assert.is(applyEdit(update('@@\n a\n-b\n+c\n'.repeat(200)), text), text + 'c\n'.repeat(200));
});

test('a unified diff is read as the same chunks', () => {
  const diff =
    'diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@ f\n a\n-b\n+c\n--- a/b\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n';
  const [changed, deleted] = readDiff(diff);
  assert.is(applyEdit(changed as FileEdit, 'a\nb\n'), 'a\nc\n');
  assert.equal(deleted, { path: 'b', kind: 'delete' });
});

test('an edit is undone only where the result is sure', () => {
  assert.is(undoEdit(replace('a', 'b'), 'b c'), 'a c');
  assert.is(undoEdit(update(' a\n+b'), 'a\nb\n'), 'a\n');
  assert.is(undoEdit(replace('a', 'b'), 'b b'), null);
  assert.is(undoEdit(replace('a', ''), 'b'), null);
});

test('a cell is found by its id or its place', () => {
  const notebook = JSON.stringify({ cells: [{ source: 'a' }, { id: 'x', source: ['b\n', 'c'] }] });
  assert.equal(
    ['x', 'cell-0', undefined].map((id) => readCellSource(notebook, id)),
    ['b\nc', 'a', ''],
  );
  assert.is(readCellSource('null', 'x'), '');
});

test('any patch applies to any text', () => {
  const line = fc.oneof(
    fc.constantFrom(
      '*** Update File: a',
      '*** Add File: ',
      '*** Move to: b',
      '*** End of File',
      '@@',
      '@@ a',
      '--- a',
      '+++ b',
      '-a',
      '+a',
      ' a',
      'a',
      '',
    ),
    fc.string(),
  );
  const text = fc.array(line, { size: 'medium' }).map((lines) => lines.join('\n'));
  const property = fc.property(text, text, (patch, before) => {
    for (const edit of [...readPatch(patch), ...readDiff(patch)]) {
      assert.type(applyEdit(edit, before), 'string');
      undoEdit(edit, before);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test('any payload gives a call or a UserError', () => {
  const keys = [
    'file_path',
    'content',
    'edits',
    'replacements',
    'old_string',
    'command',
    'newCode',
  ];
  const value = fc.jsonValue({ maxDepth: 2 });
  const payload = fc.record({
    hook_event_name: fc.oneof(fc.constantFrom('PreToolUse', '__proto__'), value),
    tool_name: fc.constantFrom('Edit', 'Bash', 'NotebookEdit', 'apply_patch', 7),
    tool_input: fc.oneof(fc.dictionary(fc.constantFrom(...keys), value), value),
    workspace_roots: value,
  });
  const property = fc.property(
    fc.oneof(
      payload.map((one) => JSON.stringify(one)),
      fc.string(),
    ),
    (text) => {
      try {
        return readCall(text, 'guard', claude).host === claude;
      } catch (error) {
        return isUserError(error);
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test.run();
