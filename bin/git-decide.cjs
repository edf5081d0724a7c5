#!/usr/bin/env node
// This file is CommonJS, because starting Node's ES module loader would take a large part of a
// hook's time.
const args = process.argv.slice(2);
const [command, name = ''] = args.filter((word, at) => word !== '-C' && args[at - 1] !== '-C');
const isHook = command === 'hook' && /^\w/.test(name) && name !== 'help';
const wantsHelp = args.includes('-h') || args.includes('--help');
const entry = isHook && !wantsHelp ? '../dist/hook/main.cjs' : '../dist/cli/main.cjs';
// Node exits 1 on a crash, and git would take that exit code to mean that the hook found a
// violation.
if (isHook) process.on('uncaughtException', passWithWarning);
const { join } = require('node:path');
// This loads the module as `require` would, but saves the millisecond that `require` spends on
// resolving a path that is already known.
const loader = new module.constructor(join(__dirname, 'load-chunk.cjs'));
loader.load(loader.id);
loader.exports.loadChunk(join(__dirname, entry)).main(args, __filename);

function passWithWarning(error) {
  process.stderr.write(`warning: git-decide crashed, and stopped nothing. ${error.message}\n`);
  process.exit(0);
}
