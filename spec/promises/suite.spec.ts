import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { PROJECT, Sandbox } from '../support/sandbox.js';

test('a spec file that runs no test fails the suite', () => {
  using box = new Sandbox();
  const specs = box.folder('specs').write({ 'idle.spec.ts': 'export const idle = true;\n' });
  const script = `cd "${PROJECT}" && exec node --import tsx spec/support/run.ts`;
  const { code, stdout } = specs.run('sh', ['-c', script], { env: { SPEC_FOLDER: specs.dir } });
  assert.is(code, 1);
  assert.match(stdout, /FAIL .*idle\.spec\.ts.*\nNo test ran/);
});

test.run();
