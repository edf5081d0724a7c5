import { readFileSync } from 'node:fs';
import { Extractor } from '../../lib/transcripts/extract/extractor.js';
import { readTranscript } from '../../lib/transcripts/read/transcript.js';

export async function extract(text: string) {
  const extractor = new Extractor();
  await readTranscript([Buffer.from(text)], (batch) => {
    for (const message of batch) extractor.read(message);
  });
  return extractor.result().findings;
}

/** A finding is right if its kind, its choice and the option it rejects are all the label's. */
function fits(finding, [kind, chosen, rejected]) {
  const has = (pattern, text) => new RegExp(pattern, 'i').test(text);
  const options = finding.rejected.map(({ option }) => option).join();
  return finding.kind === kind && has(chosen, finding.statement) && has(rejected ?? '', options);
}

/** Scores the extractor on one file of spec/fixtures/transcripts. */
export async function score(name: string) {
  const file = readFileSync(
    new URL(`../fixtures/transcripts/${name}.txt`, import.meta.url),
    'utf8',
  );
  const result = { right: 0, wrong: [], missed: [] };
  for (const section of file.split(/^=== /m).slice(1)) {
    const [title, ...lines] = section.split('\n');
    const labels = lines
      .filter((line) => line.startsWith('+ '))
      .map((line) => line.slice(2).split(' | '));
    for (const finding of await extract(lines.slice(labels.length).join('\n'))) {
      const at = labels.findIndex((label) => fits(finding, label));
      if (at < 0) result.wrong.push(`${title}: ${finding.kind} ${finding.statement}`);
      else result.right += labels.splice(at, 1).length;
    }
    result.missed.push(...labels.map((label) => `${title}: ${label.join(' | ')}`));
  }
  const { right, wrong, missed } = result;
  return {
    ...result,
    precision: right / (right + wrong.length),
    recall: right / (right + missed.length),
  };
}
