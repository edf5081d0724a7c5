#!/usr/bin/env node
// CommonJS, because starting Node's ES module loader would add almost half to a hook's run time.
const args = process.argv.slice(2);
const isHook = args[0] === 'hook' && /^\w/.test(args[1] ?? '') && args[1] !== 'help';
const wantsHelp = args.includes('-h') || args.includes('--help');
const entry = isHook && !wantsHelp ? '../dist/hook/main.cjs' : '../dist/cli/main.cjs';
require(entry).main(args, __filename);
