import * as assert from 'uvu/assert';
import { findLintLeads } from '../../lib/discover/lint.js';
import { decisionWith, treeOf, verdictOn } from './rules.js';

type Texts = Record<string, string>;

/** The leads of `configs`, and what their rules say of `code`: `path:line`, with `?` for a warning. `sure` has the places of the sure leads. */
export async function linted(configs: Texts, code: Texts = {}) {
  const { leads, unseen } = await findLintLeads(treeOf({ ...configs, ...code }));
  const found = new Set<string>();
  const sure = new Set<string>();
  for (const { rules, paths, evidence, confidence } of leads) {
    for (const { source, line = 0, quote } of evidence)
      assert.ok(
        quote && (configs[source] ?? code[source]).split('\n')[line - 1].includes(quote),
        `${source}:${line}`,
      );
    const { violations } = await verdictOn(await decisionWith(rules, { paths }), code, configs);
    for (const { path, line, level } of violations) {
      found.add(`${path}:${line}${level === 'warn' ? '?' : ''}`);
      if (confidence === 'high') sure.add(`${path}:${line}`);
    }
  }
  return { leads, unseen, sure, broken: [...found].sort() };
}

/** Asserts that the rules stop the lines that end in a comment `no`, warn on `hm`, and pass the rest. */
export async function assertBans(configs: Texts, code: Texts) {
  const result = await linted(configs, code);
  const marked = Object.entries(code).flatMap(([path, text]) =>
    text.split('\n').flatMap((line, at) => {
      const [, mark] = /(?:\/\/|#) (no|hm)$/.exec(line) ?? [];
      return mark ? [`${path}:${at + 1}${mark === 'hm' ? '?' : ''}`] : [];
    }),
  );
  assert.equal(result.broken, marked.sort());
  return result;
}
