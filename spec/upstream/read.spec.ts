import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { getOptionFate } from '../../lib/domain/decision.js';
import { isUserError } from '../../lib/domain/errors.js';
import { findOptionUrl, findQuoteUrl } from '../../lib/upstream/links.js';
import { findUpstream } from '../../lib/upstream/projects.js';
import { type DesignRecord, isDesign, markSuperseded } from '../../lib/upstream/read.js';
import { COMMIT, designIn, rfc } from '../support/designs.js';

const PAGE = `https://github.com/rust-lang/rfcs/blob/${COMMIT}/text/0007-lanterns.md`;

function one(project: string, path: string, text: string, sidecar?: string) {
  const [record] = designIn(project, path, text, sidecar);
  assert.ok(record);
  return record;
}

const rust = (text: string) => one('rust', 'text/0007-lanterns.md', text);
const go = (text: string) => one('go', 'design/99-lanterns.md', `# Proposal: Lanterns\n\n${text}`);
const kep = (yaml: string, text = '', folder = '12-lanterns') =>
  one('kubernetes', `keps/sig-a/${folder}/README.md`, `# KEP-12: Lanterns\n\n${text}`, yaml);
const fates = (record: DesignRecord) =>
  record.content.rejected.map((option) => `${getOptionFate(option)} ${option.option}`);
const listed = (text: string) => fates(rust(rfc('Add lanterns.', text)));

test('only design documents are wanted', () => {
  const paths: [string, string, boolean][] = [
    ['vue', 'active-rfcs/0013-composition.md', true],
    ['vue', '0000-template.md', false],
    ['rust', 'text/0009-council/translation.md', false],
    ['go', 'design/draft-lanterns.md', true],
    ['go', 'design/TEMPLATE.md', false],
    ['go', 'design/99/notes.md', false],
    ['kubernetes', 'keps/sig-a/tool/12-lanterns/README.MD', true],
    ['kubernetes', 'keps/sig-a/README.md', false],
    ['kubernetes', 'keps/sig-a/12-lanterns/2-figures/README.md', false],
    ['kubernetes', 'keps/NNNN-kep-template/README.md', false],
  ];
  for (const [name, path, is] of paths) assert.is(isDesign(findUpstream(name), path), is, path);
});

test('a project goes by its name or its repository', () => {
  for (const name of ['Go', 'golang/proposal']) assert.is(findUpstream(name).name, 'go');
  assert.throws(() => findUpstream('constructor'), /not a covered project/);
});

test('a merged RFC is accepted, and named after its file', () => {
  const { number, status, content } = rust(rfc('Add lanterns.'));
  assert.equal(
    [number, status, content.title, content.date, content.chosen],
    [7, 'accepted', 'Lanterns', '2021-03-04', 'Add lanterns.'],
  );
});

test("a KEP's status is its sidecar's", () => {
  const statuses = {
    implementable: 'accepted',
    'implemented (alpha)': 'accepted',
    provisional: 'proposed',
    deferred: 'proposed',
    'provisional|implemented|rejected': 'proposed',
    rejected: 'rejected',
    'withdrawn # in 2021': 'rejected',
    replaced: 'superseded',
    removed: 'deprecated',
  };
  for (const [word, status] of Object.entries(statuses)) {
    assert.is(kep(`status: ${word}`).status, status, word);
  }
  assert.is(kep('').status, 'proposed');
  assert.is(kep('status: rejected\nauthors:\n  - @broken').status, 'rejected');
});

test('a KEP that was withdrawn for a successor names it, and is no rejection', () => {
  const next = kep('status: implemented\nreplaces:\n  - /keps/sig-a/12-lanterns/', '', '30-lamps');
  const [old] = markSuperseded(findUpstream('kubernetes'), [kep('status: withdrawn'), next]);
  assert.is(old?.status, 'superseded');
  assert.match(old?.content.rationale ?? '', 'KEP 30');
});

test('a Go design has only the outcome that it states', () => {
  assert.is(go('## Abstract\n\nIf this proposal is accepted, it glows.').status, 'proposed');
  assert.is(go('Status: not yet accepted').status, 'proposed');
  assert.is(go('Status: Withdrawn').status, 'rejected');
  assert.is(go('## Status\n\nThis design has been accepted.').status, 'accepted');
  assert.is(go('## Superseded\n\nSee the lamp design.').status, 'superseded');
});

test('a banner reverses an RFC', () => {
  const banner = '## This RFC was previously approved, but later **withdrawn**\n\n';
  const { status, content } = rust(`${banner}They caught fire.\n\n${rfc('Add lanterns.')}`);
  assert.equal([status, content.title, content.chosen], ['rejected', 'Lanterns', 'Add lanterns.']);
  assert.match(content.rationale, 'They caught fire.');
  assert.equal(content.refs, [`${PAGE}#this-rfc-was-previously-approved-but-later-withdrawn`]);
  assert.is(rust(`${banner}It was superseded by RFC 30.`).status, 'superseded');
  assert.is(rust(rfc('**This RFC has been retired.**')).status, 'deprecated');
  assert.is(rust(rfc('Note: this RFC has been partially superseded.')).status, 'accepted');
  assert.is(rust(rfc('This RFC says that a lit lantern is rejected.')).status, 'accepted');
});

test('a withdrawn part is rejected, and the rest stands', () => {
  const banner = '## This RFC was previously approved, but part of it later **withdrawn**';
  const text = `${banner}\n\nThe \`wick\` attribute was withdrawn.\n\n${rfc('Add lanterns.')}`;
  assert.equal(
    designIn('rust', 'text/7-lanterns.md', text).map((it) => [it.status, it.content.title]),
    [
      ['accepted', 'Lanterns'],
      ['rejected', 'wick attribute'],
    ],
  );
});

test('what is said of an earlier RFC is not the status of this one', () => {
  const motives = [
    'An earlier RFC asked for candles. This RFC was rejected with a note.',
    'An earlier RFC asked for candles.\n\nThis RFC was rejected with a note.',
  ];
  for (const text of motives) {
    assert.is(rust(rfc('Add lanterns.', `## Motivation\n\n${text}`)).status, 'accepted', text);
  }
  assert.is(rust(rfc(motives[0])).status, 'accepted');
});

test('a named alternative has lost where the document says so', () => {
  const layouts = [
    '## Alternatives\n\n### Candles\n\nThis was rejected, since they drip.',
    '## Alternatives\n\n### 2. Candles (rejected)\n\nThey drip.',
    '## Alternatives considered\n\n- **Candles**: we decided against this.',
    '## Rejected ideas\n\n### Candles\n\nWax melts.',
    '## Questions\n\n### Why not Candles?\n\nWax melts.',
  ];
  for (const text of layouts) assert.equal(listed(text), ['rejected Candles'], text);
});

test('one that is only listed, or left for later, was considered', () => {
  const layouts = [
    '## Alternatives\n\n### Candles\n\nWe could use candles. However, they drip.',
    '## Alternatives\n\n- Candles',
    '## Rationale\n\n### Alternative 2: Candles\n\nWax is cheap.',
    '## Alternatives\n\n### Candles\n\nThis was rejected for now.',
    '## Alternatives\n\n### Lights\n\n#### Candles\n\nWe could.\n\n#### Oil\n\nThis was chosen.',
  ];
  for (const text of layouts) assert.equal(listed(text), ['considered Candles'], text);
  assert.equal(
    rust(rfc('Add lanterns.', '## Alternatives\n\nWe could burn wax.')).content.rejected,
    [{ option: 'We could burn wax', why: '', deferred: true, unsure: true }],
  );
});

test("a KEP's template lists what was ruled out, so there a drawback is enough", () => {
  const text = '## Alternatives\n\n### Candles\n\nWe could use candles. However, they drip.';
  assert.equal(fates(kep('status: implemented', text)), ['rejected Candles']);
});

test('the design, a heading of the argument and template text are no alternatives', () => {
  const texts = [
    '## Alternatives\n\n### Do nothing\n\nBut it stays dark.',
    '## Alternatives\n\nN/A',
    '## Alternatives\n\n<!--\n- Candles\n-->',
    '## Alternatives\n\n- What other designs have been considered?',
    '## Alternatives\n\n### Paper shades\n\nThis is the design proposed here, but it tears.',
    '## Alternatives\n\n### Option 1: Glass (chosen)\n\nHowever, it is heavy.',
    '## Rationale and alternatives\n\n- Keeps the wind out.',
    '## Rationale and alternatives\n\n### Naming\n\nA lantern is a lamp with a case.',
    '## Proposal\n\n### Recommended alternatives\n\n- Candles',
    '## Unresolved questions\n\n### Why not candles?\n\nThey drip.',
  ];
  for (const text of texts) assert.equal(listed(text), [], text);
});

test('a rejected KEP turns down none of its alternatives', () => {
  assert.equal(kep('status: rejected', '## Alternatives\n\n- Candles').content.rejected, []);
});

test("links lead to GitHub's anchors, with repeats counted", () => {
  const heading = '### `Wax` & wicks (v2)';
  const text = `## Design\n\n${heading}\n\nA lantern has a door.\n\n## Alternatives\n\n${heading}\n\nToo dim.`;
  const { content } = rust(rfc('Add lanterns.', text));
  assert.is(findQuoteUrl(content, 'A lantern has a door.'), `${PAGE}#wax--wicks-v2`);
  assert.is(findOptionUrl(content, 'Wax & wicks (v2)'), `${PAGE}#wax--wicks-v2-1`);
  assert.is(findQuoteUrl(content, 'Not in it.'), PAGE);
});

test('checklists and questionnaires are left out of the text', () => {
  const text =
    '## Release Signoff Checklist\n\n- [x] Signed\n\n## Production Readiness Review Questionnaire\n\n### Rollback\n\nYes\n\n## Drawbacks\n\nSoot.';
  const { body } = kep('status: implemented', text).content;
  assert.match(body, 'Soot.');
  assert.not.match(body, /Signed|Rollback/);
});

test('any text gives records or a UserError', () => {
  const pieces = fc.oneof(
    fc.constantFrom(
      '\n\n## Alternatives\n',
      '\n### Why not ',
      '\n### ',
      '\n- ',
      '\n  - ',
      '**',
      'We considered ',
      ':\n',
      'This RFC was withdrawn',
      '<!--',
      '\n---\n',
      'status: ',
      '`',
    ),
    fc.string({ unit: 'binary', maxLength: 8 }),
  );
  const text = fc.array(pieces, { maxLength: 30 }).map((all) => all.join(''));
  const property = fc.property(text, text, (readme, yaml) => {
    try {
      const { content } = kep(yaml, readme);
      assert.is(content.refs.length, content.rejected.length + 1);
    } catch (error) {
      if (!isUserError(error)) throw error;
    }
  });
  fc.assert(property, { seed: 7, numRuns: 1000 });
});

test.run();
