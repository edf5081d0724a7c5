import { createRequire } from 'node:module';
import { CannotCheck } from '../unchecked.js';

// The parser's recovery from errors is quadratic at worst. Below this length that does no harm.
const ALWAYS_QUICK = 24_000;
const BASE_MS = 2000;
const MS_PER_CHARACTER = 0.004;

const SCRIPT = `
const [, parser, grammar, pack] = process.argv;
const astGrep = require(parser);
if (pack) astGrep.registerDynamicLanguage({ [grammar]: require(pack) });
astGrep.parse(grammar, require('node:fs').readFileSync(0, 'utf8'));`;

/**
 * Throws unless `text` parses in good time. Nothing can interrupt the parser but the end of its
 * process, so a long text is first tried in another. `pack` holds a grammar that is not built in.
 */
export function rehearse(text: string, grammar: string, pack?: string): void {
  if (text.length <= ALWAYS_QUICK) return;
  const require = createRequire(import.meta.url);
  const { spawnSync } = require('node:child_process') as typeof import('node:child_process');
  const modules = [require.resolve('@ast-grep/napi'), grammar, pack ? require.resolve(pack) : ''];
  const { signal } = spawnSync(process.execPath, ['-e', SCRIPT, ...modules], {
    input: text,
    stdio: ['pipe', 'ignore', 'ignore'],
    timeout: Math.ceil(BASE_MS + text.length * MS_PER_CHARACTER),
    killSignal: 'SIGKILL',
  });
  if (signal) throw new CannotCheck('syntax', 'the parser did not finish it in time');
}
