// `npm run linters -- [LINTER...] [LINTER=PATH...]`: compares the lines that a real linter reports with
// those that the sure proposals stop. A name runs its small trees, and a path runs that checkout.
import { findLintLeads } from '../../lib/discover/lint.js';
import { enforce } from '../../lib/rules/engine.js';
import { decisionWith, treeOf } from '../support/rules.js';
import { Sandbox } from '../support/sandbox.js';
import { installLinters } from './install.js';
import { keepBanningRules, LINTERS, listReportedLines } from './linters.js';
import { readRepository } from './repositories.js';
import { TREES, type Trial } from './trees.js';

const MAX_SHOWN = 8;

async function runLinter({ linter, files }: Trial): Promise<Set<string>> {
  using box = new Sandbox();
  const folder = box.repo().write(files);
  for (const path of Object.keys(files))
    if (/lintrc.*\.json$/.test(path)) folder.write({ [path]: keepBanningRules(files[path]) });
  return new Set(await listReportedLines(linter, folder));
}

/** Returns the lines that any proposal stops, those that a sure one stops, and all that they say. */
async function runRules({ files }: Trial) {
  const tree = treeOf(files);
  const { leads, unseen } = await findLintLeads(tree);
  const decisions = await Promise.all(
    leads.map(async ({ rules, paths, confidence }, at) => ({
      ...(await decisionWith(rules, { paths })),
      id: `${confidence} ${at}`,
    })),
  );
  const changes = Object.entries(files).map(([path, after]) => ({ path, before: null, after }));
  const { violations } = await enforce({ changes, decisions, tree, today: '' });
  const toLines = (found: typeof violations) =>
    new Set(found.map(({ path, line }) => `${path}:${line}`));
  return {
    ours: toLines(violations),
    sure: toLines(violations.filter(({ decision }) => decision.startsWith('high'))),
    notes: [...leads.flatMap(({ caveats }) => caveats), ...unseen].join('\n'),
  };
}

async function compare(trial: Trial): Promise<void> {
  const { name, linter, files, said = [] } = trial;
  const theirs = await runLinter(trial);
  const { ours, sure, notes } = await runRules(trial);
  const differences = [
    ...[...sure].filter((place) => !theirs.has(place)).map((place) => ['only ours', place]),
    ...[...theirs].filter((place) => !ours.has(place)).map((place) => ['only theirs', place]),
  ].map(([side, place]) => {
    const [, path, line] = /(.*):(\d+)$/.exec(place) ?? [];
    return `${side} ${place}: ${files[path].split('\n')[Number(line) - 1].trim()}`;
  });
  const unsaid = differences.filter(
    (text) => !said.some(([place, words]) => place.test(text) && notes.includes(words)),
  );
  const same = [...theirs].filter((place) => ours.has(place)).length;
  const counts = `${same} alike, ${differences.length - unsaid.length} said, ${unsaid.length} unsaid`;
  console.log(`${unsaid.length > 0 ? 'FAIL' : 'ok  '} ${linter} ${name}: ${counts}`);
  for (const text of unsaid.slice(0, MAX_SHOWN)) console.log(`       ${text}`);
  if (unsaid.length > 0) process.exitCode = 1;
}

const words = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(LINTERS);
const wanted = words.map((word) => word.split(/=(.*)/s));
for (const [linter] of wanted)
  if (!Object.hasOwn(LINTERS, linter))
    throw new Error(`"${linter}" is none of: ${Object.keys(LINTERS).join(', ')}.`);
installLinters();
for (const [linter, root] of wanted) {
  const trials = root
    ? [await readRepository(linter, root)]
    : TREES.filter((tree) => tree.linter === linter);
  for (const trial of trials) await compare(trial);
}
