// Runs each spec file in its own process. uvu passes a file that never calls `test.run()`,
// so a file counts only if it reports at least one test.
import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { stripVTControlCharacters } from 'node:util';

const [folder, filters] = [process.env.SPEC_FOLDER ?? 'spec', process.argv.slice(2)];
const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((file) => /\.spec\.tsx?$/.test(file))
  .map((file) => `${folder}/${file}`)
  .filter((file) => filters.length === 0 || filters.some((filter) => file.includes(filter)))
  .sort();
const totals = { passed: 0, failed: 0 };

function runFile(file: string): Promise<void> {
  return new Promise((resolve) => {
    const options = { maxBuffer: 2 ** 28, timeout: 900_000 };
    execFile(process.execPath, ['--import', 'tsx', file], options, (error, stdout, stderr) => {
      const output = stripVTControlCharacters(stdout + stderr);
      const count = (name: string) => Number(output.match(`${name}: +(\\d+)`)?.[1] ?? 0);
      const [total, passed] = [count('Total'), count('Passed')];
      const ok = !error && total > 0 && passed === total && count('Skipped') === 0;
      totals.passed += passed;
      totals.failed += ok ? 0 : Math.max(1, total - passed);
      console.log(`${ok ? 'ok  ' : 'FAIL'} ${file} (${passed}/${total})`);
      if (!ok) console.log(output.trim() || 'No test ran. Does the file call test.run()?');
      resolve();
    });
  });
}

async function work(): Promise<void> {
  for (let file = files.shift(); file; file = files.shift()) await runFile(file);
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 || totals.passed === 0 ? 1 : 0;
