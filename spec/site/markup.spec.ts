// What a document's diagrams, pictures and HTML become in a real browser.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launchBrowser } from '../support/browser.js';
import { Sandbox } from '../support/sandbox.js';

const browser = await launchBrowser();
const box = new Sandbox();
const site = box.folder('site');

/** The server serves the site, and notes each request for anything else. */
const strays: string[] = [];
const TYPES: Record<string, string> = { html: 'text/html', css: 'text/css', svg: 'image/svg+xml' };
const server = http.createServer(({ url = '' }, response) => {
  const file = url.replace(/^\/|\?.*/g, '');
  if (!site.has(file)) {
    if (file !== 'favicon.ico') strays.push(url);
    return response.writeHead(404).end();
  }
  const type = TYPES[file.split('.').at(-1) ?? ''] ?? 'text/javascript';
  return response.writeHead(200, { 'content-type': type }).end(fs.readFileSync(site.path(file)));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const SERVED = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
const ON_DISK = `${pathToFileURL(site.dir)}/`;

const toFence = (source: string) => `\`\`\`mermaid\n${source}\n\`\`\`\n`;
const DIAGRAMS = [
  'graph LR\n  A[Cart<br>page] --> B[(Orders&nbsp;table)]',
  'sequenceDiagram\n  Shop->>Bank: Charge',
  `%%{init: {"securityLevel": "loose", "themeCSS": "* { background: url(${SERVED}css) }"}}%%
graph TD\n  A["<img src='${SERVED}label' onerror='fetch(1)'>"]\n  click A "${SERVED}click"`,
  'graph LR\n  A --> [[[',
];
const SVG = `<?xml version="1.0"?>
<svg xmlns="http://www.w3.org/2000/svg" viewBox="10 10 120 60" onload="fetch('${SERVED}onload')">
<style>@import url(${SERVED}import); rect { fill: #f00 }</style><script>fetch('${SERVED}script')</script>
<rect x="10" y="10" width="120" height="60"/><image href="${SERVED}image" width="1" height="1"/></svg>`;
const HTML = `Keys go up to 2<sup>32</sup>.[^size] Run cp <source> on a Map<K, V> that matches ^[a-z].

<ul><li>apples<li>pears</ul>
<table><tr><td colspan="2">plums</td><td><ol><li>figs</li><li>limes</li></ol></td></tr></table>
<details><summary>More</summary>

- [x] **Folded** away

</details>

> [!WARNING]
> Mind the gap.

<p id="main" class="skip" style="background: url(${SERVED}style)" onclick="fetch(1)">Styled</p>
<a name="Spot"></a><img src="${SERVED}img" alt="far"><iframe src="${SERVED}frame"></iframe>
<picture><source srcset="${SERVED}srcset"><img src="flow.svg" alt="Flow"></picture></div></section>

[Back](#Spot) <a href="javascript:fetch(1)">nowhere</a>

[^size]: An unsigned integer.
`;

const toAdr = (title: string, text: string) =>
  `# ${title}\n\nStatus: accepted\n\n## Decision\n\nUse ${title}.\n\n## Notes\n\n${text}`;
const repo = box.repo().write({
  'adr/0001-diagrams.md': toAdr('Diagrams', DIAGRAMS.map(toFence).join('\n')),
  'adr/0002-html.md': toAdr('Markup', HTML).replaceAll('\n', '\r\n'),
  'adr/flow.svg': SVG,
});
repo.commit('Start').decide('import', 'adr');
repo.decide('export', site.dir, '--format', 'html');
const [diagrams, markup] = ['1', '2'].map((ref) => `decisions/${repo.json('show', ref).id}.html`);

const page: Page = await browser.newPage();
test.after.each(() => assert.equal(strays.splice(0), []));
test.after(async () => {
  await browser.close();
  server.close();
  box[Symbol.dispose]();
});

for (const [where, root] of Object.entries({ 'from a file': ON_DISK, 'when served': SERVED }))
  test(`diagrams are drawn ${where}, and one that does not parse shows its source`, async () => {
    await page.goto(root + diagrams);
    await page.getByText('could not be drawn').waitFor();
    await page.locator('.diagram img').nth(2).waitFor();
    const widths = await page
      .locator('.diagram img')
      .evaluateAll((all: any[]) => all.map((img) => img.naturalWidth));
    assert.ok(widths[0] > 200 && widths[1] > 200, String(widths));
    const text = await page.innerText('.text');
    assert.match(text, 'A --> [[[');
    assert.not.match(text, 'Shop->>Bank');
  });

test('HTML, footnotes and alerts are rendered, and placeholders stay as text', async () => {
  await page.goto(SERVED + markup);
  assert.is(await page.innerText('.text p > sup:not([class])'), '32');
  assert.is(await page.innerText('.markdown-alert-warning'), 'Warning\n\nMind the gap.');
  const text = await page.innerText('.text');
  assert.match(text, 'cp <source> on a Map<K, V> that matches ^[a-z].');
  assert.match(text, /apples\s+pears\s+plums\s+figs\s+limes\s+More\s+Warning/);
  await page.getByText('More').click();
  assert.is(await page.innerText('.text details li'), '☑ Folded away');
  await page.click('.footnote-ref a');
  assert.match(await page.innerText(':target'), 'An unsigned integer.');
  await page.getByText('Back').click();
  assert.is(await page.getAttribute(':target', 'id'), 'text-spot');
});

test('HTML cannot take an id or a class of the page, leave its box, or load anything', async () => {
  await page.goto(SERVED + markup);
  assert.is(await page.locator('#main, .skip').count(), 2);
  assert.is(await page.locator('iframe, .text :is([style], [onclick], [srcset])').count(), 0);
  assert.is(await page.locator('.text span').getByText('nowhere').count(), 1);
  assert.not.match(site.read(markup ?? ''), /blob:|frame-src|unsafe-inline/);
});

test('the words of an HTML list are found one by one', async () => {
  await page.goto(`${ON_DISK}index.html?q=pears+limes`);
  await page.locator(`a[href="${diagrams}"]`).first().waitFor({ state: 'hidden' });
  assert.ok(await page.locator(`a[href="${markup}"]`).first().isVisible());
});

test('an SVG is drawn at its size, and is inert even when it is opened by itself', async () => {
  await page.goto(SERVED + markup);
  await page.getByAltText('Flow').scrollIntoViewIfNeeded();
  const drawn = await page.getByAltText('Flow').evaluate(async (img: any) => {
    await img.decode();
    const canvas = img.ownerDocument.createElement('canvas').getContext('2d');
    canvas.drawImage(img, 0, 0);
    return [img.naturalWidth, img.naturalHeight, ...canvas.getImageData(115, 55, 1, 1).data];
  });
  assert.equal(drawn, [120, 60, 255, 0, 0, 255]);
  await page.goto(await page.getByAltText('Flow').evaluate((img: any) => img.src));
  assert.is(await page.locator('script, [onload]').count(), 0);
});

test('HTML that nests without end is shown as its source', async () => {
  const { id } = repo.proposed('Deep', 'Down', '--body', `${'<div>'.repeat(5000)}</div>`);
  repo.decide('export', site.dir, '--format', 'html');
  await page.goto(`${ON_DISK}decisions/${id}.html`);
  assert.match(await page.innerText('.text pre'), '<div><div>');
});

test('a site has Mermaid only while a page has a diagram', () => {
  assert.ok(site.has('mermaid/mermaid.js'));
  repo.decide('purge', '1', '--reason', 'Private', '--yes');
  repo.decide('export', site.dir, '--format', 'html');
  assert.equal(fs.readdirSync(site.path('mermaid')), []);
});

test.run();
