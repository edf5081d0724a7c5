// One exported site, used in a real browser as a reader would use it.
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { adrFiles } from '../bench/corpus.js';
import { launchBrowser } from '../support/browser.js';
import { Sandbox } from '../support/sandbox.js';

const MARKUP = '</script><img src=x onerror=alert(1)>"\'';
const DOT = Buffer.from('R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=', 'base64');
const QUEUES = `# 1. Queues

## Status

Accepted

## Considered Options

* RabbitMQ
* Kafka

## Decision

We keep jobs in a table, and migrations create it. See [logs](0002-logs.md#decision).

![The flow](flow.gif) ![A badge](https://example.invalid/badge.png)

[one](javascript:alert(1)) [two](data:text/html,x) [three](//example.invalid) <a href="javascript:alert(1)">four</a>

<script>alert(1)</script>

<!-- A note to the author. -->

| Name | Size |
|---|--:|
| ${'wide'.repeat(40)} | List<T> |
`;

const browser = await launchBrowser();
const box = new Sandbox();
const site = box.folder('site');
/** What any page logged, threw, asked the reader, or requested from outside the site. */
const faults: string[] = [];

function exportShop(): Record<string, string> {
  const repo = box.repo('shop').write({
    'adr/0001-queues.md': QUEUES,
    'adr/0002-logs.md': '# 2. Logs\n\n## Status\n\nAccepted\n\n## Decision\n\nUse JSON lines.\n',
    'adr/flow.gif': DOT,
  });
  repo.commit('Move invoices over').decide('import', 'adr');
  repo.accepted('Old dates', 'moment');
  repo.accepted(
    ...['Dates', 'date-fns', '--supersedes', '3', '--scope', 'Web', '--path', 'src/{ui,api}/*.ts'],
    ...['--reject', 'moment: it is mutable', '--rule', 'FORBID_DEPENDENCY: moment'],
  );
  repo.decide('waive', '4', '--path', 'src/ui/old.ts', '--reason', MARKUP, '--until', '2999-01-01');
  repo.decide('link', '4');
  repo.proposed(
    MARKUP,
    MARKUP,
    '--scope',
    MARKUP,
    '--ref',
    'javascript:alert(1)',
    '--body',
    MARKUP,
    '--reject',
    MARKUP,
    '--supersedes',
    '4',
    '--rule',
    'FORBID_LITERAL: {value: debugger, exclude_paths: [src/old]}',
  );
  repo.decide('export', site.dir, '--format', 'html', '--title', MARKUP);
  return Object.fromEntries(repo.json('list').map(({ id, title }) => [title, id]));
}

const LONG_ADR = `---
paths: ["proto/**"]
---
# 1. Wire format

## Status

Accepted

## Context

${'The old encoder is not maintained any more.\n\n'.repeat(200)}
## Considered Options

* FlatBuffers
* Protobuf (Buf)

## Decision

Move every service to Buf and Protobuf, and not to FlatBuffers.
`;

/** Exports a log with a past, and returns the address of each decision's page by its number. */
function exportBank(): string[] {
  const repo = box.repo('bank').write({ 'adr/0001-wire-format.md': LONG_ADR });
  repo.commit('Start').decide('import', 'adr');
  repo.accepted('Storage', 'Postgres', '--reject', 'MongoDB: no joins', '--term', 'persistence');
  repo.accepted('Small storage', 'SQLite', '--supersedes', '2');
  repo.accepted('Documents', 'MongoDB', '--supersedes', '3');
  for (const title of ['Frames', 'Streams']) repo.accepted(title, 'Yes', '--supersedes', '1');
  repo.accepted(
    ...['Habits', 'Keep tidy', '--rule', 'FORBID_LITERAL: debugger'],
    ...['--rule', 'FORBID_DEPENDENCY: {value: react, versions: ">=20"}'],
    ...['--rule', 'FORBID_PATH: {value: "gen/**", by: agent}'],
  );
  const waive = (...flags: string[]) => repo.json('waive', '7', '--reason', 'Legacy', ...flags);
  waive('--path', 'past/**', '--until', '2001-01-01');
  waive('--path', 'future/**', '--until', '2999-01-01');
  repo.decide('waive', '7', '--revoke', waive('--path', 'revoked/**').waiver.id);
  repo.write({ 'a.js': 'debugger;\n' });
  waive('--change');
  repo.decide('amend', '7', '--chosen', 'Keep very tidy', '--accept');
  repo.decide('deprecate', '7');
  repo.decide('undo', '--yes');
  repo.decide('amend', '7', '--rule', 'FORBID_LITERAL: alert');
  repo.decide('purge', repo.accepted('Private').id, '--reason', 'It named a client', '--yes');
  repo.decide('export', site.path('bank'), '--format', 'html');
  const pages: string[] = [];
  for (const { id, number } of repo.json('list')) pages[number] = `bank/decisions/${id}.html`;
  return pages;
}

const ids = exportShop();
const bank = exportBank();
test.after.each(() => assert.equal(faults.splice(0), []));
test.after(async () => {
  await browser.close();
  box[Symbol.dispose]();
});

const pageOf = (title: string) => `decisions/${ids[title]}.html`;
const everyPage = () => [
  'index.html',
  'graph.html',
  'timeline.html',
  ...Object.keys(ids).map(pageOf),
];
const ON_DISK = `${pathToFileURL(site.dir)}/`;

async function open(file: string, options: BrowserContextOptions = {}, root = ON_DISK) {
  const page = await browser.newPage(options);
  page.on('console', (message) => faults.push(message.text()));
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('dialog', (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on('request', (request) => request.url().startsWith(root) || faults.push(request.url()));
  await page.goto(root + file);
  return Object.assign(page, { [Symbol.asyncDispose]: () => page.context().close() });
}

/** The address is set once the list has been narrowed. */
async function listed(page: Page, query: string): Promise<string[]> {
  await page.waitForURL(({ search }) => search === query);
  return page.locator('#rows h2').allTextContents();
}

test('search reads whole documents by stem and by the start of a word, and ranks titles first', async () => {
  await using page = await open('index.html');
  for (const [typed, titles] of [
    ['migration', ['Queues']],
    ['migr', ['Queues']],
    ['logs', ['Logs', 'Queues']],
    ['mutable moment', ['Dates', 'Old dates']],
    ['ADR-003', ['Old dates']],
    ['zebra', []],
  ] as const) {
    await page.fill('#q', typed);
    assert.equal(await listed(page, `?q=${typed.replace(' ', '+')}`), titles, typed);
  }
  await page.getByText('Clear the search').click();
  assert.is((await listed(page, '')).length, 5);
});

test('the filters narrow by status, path and scope, and an address brings them back', async () => {
  await using page = await open('index.html');
  await page.check('[value=superseded]');
  assert.equal(await listed(page, '?status=superseded'), ['Old dates']);
  await page.check('[name=status][value=""]');
  for (const [path, titles] of [
    ['src/api/a.ts', ['Dates', MARKUP]],
    ['src/api', ['Dates', MARKUP]],
    ['src/db/a.ts', [MARKUP]],
    ['src/old', []],
  ] as const) {
    await page.fill('[name=path]', path);
    assert.equal(await listed(page, `?path=${encodeURIComponent(path)}`), titles, path);
  }
  await page.goto(ON_DISK + pageOf('Dates'));
  await page.getByText('#Web').click();
  await page.getByText('1 of 5 decisions').waitFor();
  assert.equal(await listed(page, '?scope=web'), ['Dates']);
});

/** Serves the site under a folder, as a host does that lets browsers keep all but the pages. */
async function serveSite() {
  const types = { html: 'text/html', js: 'text/javascript', css: 'text/css', svg: 'image/svg+xml' };
  const server = http.createServer(({ url }, response) => {
    const name = url.replace(/^\/shop\/|\?.*/g, '');
    response.setHeader('content-type', types[name.split('.').at(-1)] ?? 'image/gif');
    response.setHeader('cache-control', name.endsWith('.html') ? 'no-cache' : 'max-age=3600');
    response.end(fs.readFileSync(site.path(name)));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const root = `http://127.0.0.1:${(server.address() as AddressInfo).port}/shop/`;
  return { root, [Symbol.dispose]: () => server.close().closeAllConnections() };
}

test('under a folder of a web host, the keyboard alone finds and opens a decision', async () => {
  using host = await serveSite();
  await using page = await open('timeline.html', {}, host.root);
  await page.keyboard.type('/moment\n');
  await page.getByText('2 of 5 decisions').waitFor();
  await page.keyboard.type('jjk\n');
  await page.waitForURL(host.root + pageOf('Dates'));
  await page.keyboard.type('[');
  await page.waitForURL(host.root + pageOf('Old dates'));
});

test('with a warm cache, a reload finds a decision that was exported since', async () => {
  const repo = box.repo('warm');
  const acceptAndExport = (title: string) => {
    repo.accepted(title);
    repo.decide('export', site.path('warm'), '--format', 'html');
  };
  acceptAndExport('Okapi');
  using host = await serveSite();
  await using page = await open('warm/index.html?q=zebra', {}, host.root);
  await page.getByText('No decision has “zebra”').waitFor();
  acceptAndExport('Zebra');
  await page.reload();
  await page.getByText('1 of 2 decisions').waitFor();
  assert.equal(await listed(page, '?q=zebra'), ['Zebra']);
  const addresses = site.read('warm/index.html').match(/assets\/[^"]+/g);
  for (const address of addresses) assert.match(address, /\?v=\w{16}$/);
});

test("a decision's page has its options, rules, waivers, commits and who ruled", async () => {
  await using page = await open(pageOf('Dates'));
  assert.match(await page.innerText('.byline'), 'Accepted by Dev');
  assert.match(await page.innerText('#options'), /Rejected\s+moment\s+it is mutable/);
  assert.match(await page.innerText('#rules'), /Blocks\s+Do not depend on moment/);
  assert.match(await page.innerText('#waivers'), /Holds\s+src\/ui\/old.ts.*Granted by Dev/s);
  assert.match(await page.innerText('#commits'), 'Move invoices over');
  await page.clock.setFixedTime('2999-01-03');
  await page.reload();
  assert.match(await page.innerText('#waivers'), 'Expired');
  await page.locator('.box', { hasText: 'Old dates' }).click();
  assert.match(await page.innerText('.banner'), /No longer in force.*ADR-004 Dates/);
});

test('a document keeps its tables, pictures and links, and an unsure option is only considered', async () => {
  await using page = await open(pageOf('Queues'));
  assert.equal(await page.locator('#options .badge').allInnerTexts(), ['Considered', 'Considered']);
  const text = await page.innerText('.text');
  for (const kept of ['<script>alert(1)</script>', 'List<T>', 'Picture: A badge'])
    assert.match(text, kept);
  assert.not.match(text, /A note to the author|1\. Queues/);
  await page.locator('.text img').scrollIntoViewIfNeeded();
  await page.locator('.text img').evaluate((img: any) => img.decode());
  await page.locator('.text').getByText('logs').click();
  assert.is(await page.innerText(':target'), 'Decision');
});

test('on a phone, no page is too wide, has a dead or active link, or runs what a record wrote', async () => {
  await using page = await open('index.html', { viewport: { width: 360, height: 700 } });
  for (const file of everyPage()) {
    await page.goto(ON_DISK + file);
    assert.is(await page.innerText('.brand'), MARKUP);
    assert.ok((await page.locator('html').evaluate((html) => html.scrollWidth)) <= 360, file);
    assert.is(await page.locator('body script, [onerror], img[src=x]').count(), 0, file);
    for (const href of await page.locator('a').evaluateAll((all: any[]) => all.map((a) => a.href)))
      assert.ok(
        href.startsWith('https://') || (href.startsWith(ON_DISK) && fs.existsSync(new URL(href))),
        href,
      );
  }
});

test('the graph tells a supersession from a proposed one, and both pages work with no script', async () => {
  await using page = await open('graph.html', { javaScriptEnabled: false });
  assert.equal(await page.locator('.arrow title').allTextContents(), [
    'ADR-004 supersedes ADR-003',
    `${ids[MARKUP]} would supersede ADR-004`,
  ]);
  await page.goto(`${ON_DISK}timeline.html`);
  assert.match(await page.textContent('main'), /Proposed and accepted by Dev\s*Waived by Dev/);
});

test("the theme is the system's until the reader switches it", async () => {
  await using page = await open('index.html', { colorScheme: 'dark' });
  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  const dark = await background();
  await page.click('#theme');
  await page.reload();
  assert.is.not(await background(), dark);
});

test('a long list starts with its first rows, and Back returns to the whole of it', async () => {
  const repo = box.repo('long').write(adrFiles(105));
  repo.decide('import', 'docs/adr');
  repo.decide('export', site.path('long'), '--format', 'html');
  await using page = await open('long/index.html');
  assert.is((await listed(page, '')).length, 100);
  await page.getByText('Show all 105').click();
  assert.is((await listed(page, '?all=yes')).length, 105);
  await page.keyboard.press('Enter');
  await page.locator('.record .ref', { hasText: 'ADR-005' }).waitFor();
  await page.goBack();
  assert.is((await listed(page, '?all=yes')).length, 105);
});

test('search takes a question, part of a word or a term, and says what matched', async () => {
  await using page = await open('bank/index.html');
  const both = ['Matches MongoDB in its choice', 'Matches MongoDB in its options'];
  for (const [typed, matches] of [
    ['was MongoDB rejected', both],
    ['did we ever consider mongo for invoices?', both],
    ['persist', ['Matches persistence in its search terms']],
    ['was Redis rejected', []],
  ] as const) {
    await page.fill('#q', typed);
    await listed(page, `?${new URLSearchParams({ q: typed })}`);
    assert.equal(await page.locator('.matched').allTextContents(), matches, typed);
  }
  assert.match(await page.innerText('#count'), 'No decision has “Redis”');
});

test('a folder shows what governs its files and the rules that hold everywhere, in force first', async () => {
  await using page = await open('bank/index.html');
  await page.fill('[name=path]', 'proto/v1');
  assert.equal(await listed(page, '?path=proto%2Fv1'), ['Habits', 'Wire format']);
});

test('the timeline has the end and state of each waiver, each undo once, and purges', async () => {
  await using page = await open('bank/timeline.html');
  const lines = await page.locator('.trail p').allTextContents();
  assert.equal(
    lines.filter((line) => /^(?:Waive|Deprecated|Undone|Purged)/.test(line)),
    [
      'Purged by Dev: It named a client',
      'Waived by Dev for past/**, until 1 Jan 2001: Legacy Expired',
      'Waived by Dev for future/**, until 1 Jan 2999: Legacy Holds',
      'Waived by Dev for revoked/**, with no end date: Legacy Revoked',
      'Waiver revoked by Dev for revoked/**',
      'Waived by Dev for one change to a.js, until it is merged: Legacy Holds',
      'Deprecated by Dev Later undone',
      'Undone by Dev: the deprecation',
    ],
  );
  assert.match(await page.textContent('main'), 'Decision 8, which was removed');
});

test("a decision's page shows what an amendment changed, what waits, and the limits of its rules", async () => {
  await using page = await open(bank[7]);
  const readAll = (selector: string) => page.locator(selector).allInnerTexts();
  assert.equal(await readAll('#history :is(del, ins)'), ['Keep tidy', 'Keep very tidy']);
  assert.equal(await readAll('#waiting-amendment ins'), ['FORBID_LITERAL: alert']);
  assert.match(await page.innerText('#history'), /changing “Rules”\s+Waits for a ruling/);
  assert.equal(await readAll('#rules b'), [
    'Do not write debugger',
    'Do not depend on react at versions >=20',
    'Agents do not edit files at gen/**',
  ]);
  assert.match(await page.innerText('#waivers'), /Holds\s+For one change to a.js/);
});

test('a superseded decision says what was rejected, and leads to the one in force', async () => {
  await using page = await open(bank[2]);
  assert.match(await page.innerText('#options'), /^Options\s+Was rejected\s+MongoDB.*ADR-004/s);
  await page.click('.banner a');
  await page.waitForURL(ON_DISK + bank[4]);
});

test('the one listed option that the choice puts forward is set apart from the rest', async () => {
  await using page = await open(bank[1]);
  assert.equal(await page.locator('#options :is(.badge, b)').allInnerTexts(), [
    ...['In the choice', 'Protobuf (Buf)'],
    ...['Considered', 'FlatBuffers'],
  ]);
});

test("on a phone, paths and relations come first, and a drawing shows the page's own box", async () => {
  await using page = await open(bank[1], { viewport: { width: 360, height: 700 } });
  const facts = page.locator('.facts');
  assert.match(await facts.innerText(), /Streams.*proto\/\*\*/s);
  assert.ok((await facts.boundingBox()).y < 700);
  for (const number of [1, 5, 6]) {
    await page.goto(ON_DISK + bank[number]);
    const { x, width } = await page.locator('.box[aria-current]').boundingBox();
    assert.ok(x >= 0 && x + width <= 360, bank[number]);
  }
});

test.run();
