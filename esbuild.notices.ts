// Collects the licence notices of the packages whose code the build puts in dist/.
import { readdirSync, readFileSync } from 'node:fs';
import type { Metafile } from 'esbuild';

/**
 * The copyright holder of each tree-sitter grammar. A language pack is a compiled grammar, but it
 * comes only with the notice of whoever packaged it.
 */
const GRAMMAR_HOLDERS: Record<string, string> = {
  go: '2014 Max Brunsfeld',
  java: '2017 Ayman Nadeem',
  python: '2016 Max Brunsfeld',
  rust: '2017 Maxim Sokolov',
};

export function noticesOf(metafiles: Metafile[]): string {
  const folders = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([input]) => /^[^:]*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []);
  const notices = new Set([...new Set(folders)].map(noticeOf).sort());
  const opening = 'The files in this folder hold code from the packages below.';
  return `${[opening, ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(`${folder}/${file}`, 'utf8').trim();
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder)
    .filter((file) => /^(?:licen[cs]e|copying|notice)/i.test(file))
    .sort()
    .map(read);
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence.`);
  const stated = `It has no licence file. Its package.json gives the licence as ${license} (https://spdx.org/licenses/${license}.html)`;
  const by = author ? `, and the author as ${author.name ?? author}` : '';
  const body = texts.length > 0 ? texts : [`${stated}${by}.`];
  return [`${name} ${version}`, ...body, ...grammarNotice(name)].join('\n\n');
}

function grammarNotice(name: string): string[] {
  const [, pack] = /^@ast-grep\/lang-(.*)/.exec(name) ?? [];
  if (!pack) return [];
  const holder = GRAMMAR_HOLDERS[pack];
  if (!holder) throw new Error(`Add the notice of tree-sitter-${pack} to esbuild.notices.ts.`);
  return [`It is built from tree-sitter-${pack}, Copyright (c) ${holder}, under the same terms.`];
}
