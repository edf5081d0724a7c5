// Races the rule engine against ast-grep's own command, on a checkout of a Go project.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { BIN, Sandbox } from '../support/sandbox.js';
import { measure, median, timed } from './measure.js';

const CALLS = ['time.Sleep', 'fmt.Sprintf', 'context.TODO', 'os.Exit'];
const RUNS = 6;

/** Returns the rows of the table. `checkout` is copied, and `peer` is the ast-grep program. */
export async function measureEngine(checkout: string, peer: string): Promise<string[]> {
  using box = new Sandbox();
  const repo = box.repo();
  const filter = (file: string): boolean => path.basename(file) !== '.git';
  fs.cpSync(checkout, repo.dir, { recursive: true, verbatimSymlinks: true, filter });
  repo.commit('Start');
  for (const call of CALLS)
    repo.accepted(
      `No ${call}`,
      'Another way',
      '--rule',
      `FORBID_CODE: {value: '${call}($$$)', language: go}`,
    );
  repo.accepted(
    'No errors package',
    'Another way',
    '--rule',
    'FORBID_IMPORT: errors',
    '--path',
    '**/*.go',
  );
  const rules = [
    ...CALLS.map(
      (call) => `{pattern: {context: 'func f() { ${call}($$$) }', selector: call_expression}}`,
    ),
    `{kind: import_spec, regex: '"errors"$'}`,
  ];
  box.home.write({
    'rules.yml': rules.map((rule, n) => `id: r${n}\nlanguage: go\nrule: ${rule}\n`).join('---\n'),
  });

  const race = async (name: string, args: string[], files: string[]): Promise<string> => {
    const scan = ['scan', '-r', box.home.path('rules.yml'), '--json=stream', ...files];
    const peerTimes: number[] = [];
    const { ratio, baselineMs, peakMb } = await measure(repo, {
      runs: RUNS,
      async before() {
        peerTimes.push(await timed(() => repo.must(peer, scan)));
        repo.write({ '.git/decide/cache': null });
      },
      work(_, env) {
        const { stdout } = repo.run(process.execPath, [BIN, ...args, '--json'], { env });
        assert.ok(JSON.parse(stdout).violations.length > 0);
      },
    });
    const times = (ratio * baselineMs) / median(peerTimes);
    return `| ${name} | ${times.toFixed(1)}× | ${peakMb?.toFixed(0)} MB |`;
  };

  const whole = await race('`guard --all`', ['guard', '--all'], []);
  const getSize = (file: string): number => fs.statSync(repo.path(file)).size;
  const all = repo.git('ls-files', '*.go').split('\n');
  const largest = all.sort((a, b) => getSize(b) - getSize(a)).slice(0, 100);
  for (const [n, file] of largest.entries())
    fs.appendFileSync(
      repo.path(file),
      `\nfunc added${n}() { ${n % 10 ? 'work()' : 'time.Sleep(1)'} }\n`,
    );
  return [whole, await race('A change to the 100 largest Go files', ['guard'], largest)];
}
