// The blocks of the docs that a script fills in.
import fs from 'node:fs';
import path from 'node:path';
import { KEY_GROUPS, listHelpEntries } from '../../lib/tui/state/help.js';
import { BINDINGS } from '../../lib/tui/state/keys.js';
import { PROJECT } from '../support/sandbox.js';

const pattern = (name: string) =>
  new RegExp(`(?<=<!-- capture:${name} -->\n).*?(?=<!-- /capture -->)`, 's');

export function readBlock(page: string, name: string): string {
  const block = pattern(name).exec(fs.readFileSync(path.join(PROJECT, page), 'utf8'));
  if (!block) throw new Error(`${page} has no capture:${name} block.`);
  return block[0].trim();
}

export function writeBlock(page: string, name: string, text: string): void {
  if (readBlock(page, name) === text) return;
  const file = path.join(PROJECT, page);
  fs.writeFileSync(
    file,
    fs.readFileSync(file, 'utf8').replace(pattern(name), () => `${text}\n`),
  );
}

export function keyTable(): string {
  const rows = KEY_GROUPS.flatMap((group) =>
    listHelpEntries(BINDINGS, group).map(
      ([keys, text], at) =>
        `| ${at === 0 ? group : ''} | ${keys.map((key) => `\`${key}\``).join(' ')} | ${text} |`,
    ),
  );
  return ['| | Keys | Action |', '|---|---|---|', ...rows].join('\n');
}
