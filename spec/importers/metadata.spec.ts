import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readAdr } from '../../lib/importers/adr.js';
import { readDate } from '../../lib/importers/dates.js';
import { read } from './read.js';

const DECISION = '\n\n## Decision\n\nStore money as cents.\n';
const HEADS = {
  'front matter': '---\nstatus: deprecated\ndate: 2021-03-14\n---\n# Use cents',
  'front matter with a title':
    '---\ntitle: "ADR007: Use cents"\nStatus: { Deprecated }\nDate: 14.03.2021\n---',
  TOML: '+++\ntitle = "Use cents"\nstatus = "deprecated"\ndate = 2021-03-14T10:00:00Z\n+++',
  'adr-tools': '# 7. Use cents\n\nDate: 2021-03-14\n\n## Status\n\nDeprecated',
  bullets: '# Use cents\n\n* Status: deprecated <!-- optional -->\n* Date: 2021-03-14',
  'bold lines': '# ADR-007 - Use cents\n**Status:** ⚠️ Deprecated  \n**Date**: March 14th, 2021',
  'one line': '# [ADR-7] Use cents\n\n**Status:** Deprecated | **Date:** 14 Mar 2021',
  'a table down':
    '# Use cents\n\n| | |\n|---|---|\n| **Date** | 2021/03/14 |\n| Status | Deprecated |',
  'a table across':
    '# Use cents\n\n| Status | Date | Owner |\n|-|-|-|\n| Deprecated | 2021-03-14 | Ops |',
  'a badge':
    '# Use cents\n\n![](https://img.example/badge/status-deprecated-red)\n\n_14 March 2021_',
  'a history': '# Use cents\n\n## Status\n\n- 2021-03-14 Accepted\n- 2022-01-01 Deprecated',
  'a history in a table':
    '# [Use cents]\n\n## Status\n\n| Date | Status |\n|-|-|\n| 2021-03-14 | Accepted |\n| 2022-01-01 | Deprecated |',
  'struck out': '# Use cents\n\n## Status\n\n~~Accepted~~ Deprecated\n\n## Date\n\n3/14/2021',
  'check boxes':
    '# Use cents\nDate: 2021-03-14\n## Status\n- [ ] Accepted\n- [x] Deprecated\n- [ ] Superseded',
  'in a heading': '# Use cents\n\n## Status: Deprecated\n\n## Date: 2021-03-14',
  'a title section': '# ADR 7\n\n## Title\n\nUse cents\n\n## Status\n\nDEPRECATED (2021-03-14)',
  underlined: 'Use cents\n=========\n\nStatus\n------\nDeprecated on 2021-03-14',
  German: '# Use cents\n\nDatum: 14. März 2021\n\n## Status\n\nVeraltet',
  French: '# Use cents\n\n- Statut : Dépréciée\n- Date : 14 mars 2021',
  Spanish: '# Use cents\n\n* Estado: obsoleta\n* Fecha: 14 de marzo de 2021',
  Japanese: '# Use cents\n\n日付：2021年3月14日\n\n## ステータス\n\n非推奨',
};

for (const [form, head] of Object.entries(HEADS)) {
  test(`title, status and date are read from ${form}`, () => {
    const { title, status, date, chosen, warnings } = read(head + DECISION);
    assert.equal(
      [title, status, date, chosen, warnings],
      ['Use cents', 'deprecated', '2021-03-14', 'Store money as cents.', []],
    );
  });
}

test('reStructuredText and AsciiDoc give the same record as Markdown', () => {
  const rst =
    '.. _a:\n\n=========\nUse cents\n=========\n\n:Status: Accepted\n:Date: 2021-03-14\n\nOptions\n-------\n\n#. ``Floats``\n#. Cents\n\nDecision\n--------\n\nUse cents::\n\n  Floats\n';
  const adoc =
    '= Use cents\n:status: accepted\n\n|===\n|Status |{status}\n|Date |2021-03-14\n|===\n\n== Options\n\n. `Floats`\n. Cents\n\n== Decision\n\n----\n== Floats\n----\nUse *cents*.\n';
  for (const record of [read(rst, '7-a.rst'), read(adoc, '7-a.adoc')]) {
    const { title, status, date, chosen, rejected } = record;
    assert.equal([title, status, date, chosen], ['Use cents', 'accepted', '2021-03-14', 'Cents']);
    assert.equal(rejected, [{ option: 'Floats', why: '' }]);
  }
});

test('the number comes from the file name, then the id, then the heading', () => {
  const numbers = {
    '0000-a.md': 0,
    'ADR-012-a.md': 12,
    'adr013-a.md': 13,
    'ARCH-002-a.md': 2,
    'OPS-ADR-Net-0004-a.md': 4,
    '15_a.md': 15,
    '0021-cents/README.md': 21,
    '20210314-a.md': null,
    '2021-03-14.a.md': null,
    'use-oauth2.md': null,
    '2fa-for-admins.md': null,
  };
  for (const [path, number] of Object.entries(numbers))
    assert.is(read(`# A${DECISION}`, path).number, number, path);
  assert.is(read(`---\nid: ADR-031\n---\n# 4. A${DECISION}`, 'a.md').number, 31);
  assert.is(read(`# ADR 4: A${DECISION}`, 'a.md').number, 4);
  assert.is(read(`# 3. A${DECISION}`, '0033-a.md').number, 33);
});

test('templates, indexes and notes are not records, but a record about templates is', () => {
  for (const path of [
    'README.md',
    'index.rst',
    'adr000-template.md',
    '0000-adr-template.md',
    '_template.adoc',
    'templates/madr.md',
  ]) {
    assert.is(readAdr(`docs/adr/${path}`, `# A${DECISION}`), null, path);
  }
  assert.is(readAdr('docs/adr/glossary.md', '# Glossary\n\nA ledger is a list.'), null);
  assert.is(read(DECISION, '0009-prompt-template.md').title, 'Prompt template');
});

test('no status is left unstated, and one that cannot be read makes a proposal', () => {
  assert.is(read(`# A${DECISION}`).status, null);
  for (const status of ['banana', 'proposed | accepted | rejected']) {
    const record = read(`# A\n\nStatus: ${status}${DECISION}`);
    assert.is(record.status, 'proposed');
    assert.match(record.warnings[0], status);
  }
  assert.is(read('# A\n\nStatus: not yet accepted').status, 'proposed');
  assert.is(read('# A\n\nStatus: Not accepted').status, 'rejected');
  assert.is(read('# A\n\nStatus: Accepted\n\nSuperseded by: none').status, 'accepted');
  assert.is(read('# A\n\n## Status\n\nAccepted\n\nPartly superseded by ADR-9').status, 'accepted');
});

test('a date is kept, and an ambiguous one is reported and not guessed', () => {
  assert.is(read('# 4. Keep invoices\n\nDate: 2019-02-11').date, '2019-02-11');
  assert.is(read('# 4. Keep invoices').date, null);
  const { date, warnings, body } = read('# 4. Keep invoices\n\nDate: 03/04/2019');
  assert.is(date, null);
  assert.match(warnings[0], /"03\/04\/2019" is ambiguous/);
  assert.match(body, '03/04/2019');
  assert.equal(['04/04/2019', '13/04/2019', '2019-02-30'].map(readDate), [
    '2019-04-04',
    '2019-04-13',
    null,
  ]);
});

test('references are read from the status, fields and banners, and not from other prose', () => {
  const edges = (text: string) =>
    read(text).references.map(({ type, number, file }) => `${type} ${file ?? number}`);
  assert.equal(edges('# A\n\n## Status\n\nAccepted\n\nSupersedes [2. Replaces B](0002-b.md)'), [
    'supersedes 0002-b.md',
    'supersedes 0002-b.md',
  ]);
  assert.equal(edges('---\nsupersedes: [3, ADR-004]\ndepends_on: ADR-1\n---\n# A'), [
    'supersedes 3',
    'supersedes 4',
    'depends_on 1',
  ]);
  assert.equal(edges(`# A${DECISION}\nThis ADR in part supersedes ADR-2.`), ['related_to 2']);
  assert.equal(
    edges(`# A${DECISION}\nLog4j 1 was superseded by 2. This does not supersede ADR-1.`),
    [],
  );
  assert.is(read('# A\n\n> **Superseded by ADR-9.**\n\nStatus: accepted').status, 'superseded');
});

test('front matter gives scope and paths, and the Constraints section is handed on as written', () => {
  const rules = '- FORBID_LITERAL: <!-- x -->\n\n### More\n- Keep it small';
  const record = read(
    `---\nscope: api\npaths:\n  - "src/**"\n---\n# A\n\n## Constraints\n${rules}\n\n## Links\n- <https://example.com/a>`,
  );
  assert.equal(
    [record.scope, record.paths, record.refs],
    [['api'], ['src/**'], ['https://example.com/a']],
  );
  assert.is(record.constraintsSection, rules);
  assert.ok(record.body.startsWith('# A'));
});

test('front matter that is not YAML is read by the line, with a warning', () => {
  const record = read('---\ntitle: Money: in cents\nstatus: accepted\n---\n');
  assert.equal([record.title, record.status], ['Money: in cents', 'accepted']);
  assert.match(record.warnings[0], 'not valid YAML');
});

test.run();
