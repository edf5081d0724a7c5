// Saves the bytecode that load-chunk.cjs reads. A run that finds saved bytecode for all of its
// chunks never loads this file.
const fs = require('node:fs');
const path = require('node:path');

const KEEP_MS = 30 * 24 * 60 * 60 * 1000;

const prepared = new Set();

/**
 * Throws before compiling if `file` cannot be created. If several processes save at once, the last
 * to finish wins.
 */
function compileAndSave(file, source, compile, isMine) {
  prepare(path.dirname(file), isMine);
  const draft = `${file}.${process.pid}.${Math.random().toString(36).slice(2)}`;
  fs.writeFileSync(draft, '', { flag: 'wx', mode: 0o644 });
  try {
    const script = whole(compile);
    const bytecode = script.createCachedData();
    fs.writeFileSync(draft, Buffer.concat([bytecode, source, bytecode]));
    fs.renameSync(draft, file);
    return script;
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/**
 * Compiles every function at once, because the next run may call functions that this run does not.
 * The V8 flag is restored before anything is saved.
 */
function whole(compile) {
  const { setFlagsFromString } = require('node:v8');
  setFlagsFromString('--no-lazy');
  try {
    return compile();
  } finally {
    setFlagsFromString('--lazy');
  }
}

/**
 * Creates the folder, and deletes the old files that earlier releases, other versions of Node and
 * killed runs left in it.
 */
function prepare(folder, isMine) {
  if (prepared.has(folder)) return;
  let nearest = folder;
  while (!fs.existsSync(nearest) && nearest !== path.dirname(nearest))
    nearest = path.dirname(nearest);
  // Under sudo, root would leave files that the folder's owner cannot remove.
  if (!isMine(fs.statSync(nearest))) throw new Error(`${nearest} is another user's.`);
  fs.mkdirSync(folder, { recursive: true, mode: 0o755 });
  prepared.add(folder);
  for (const name of fs.readdirSync(folder)) {
    const file = path.join(folder, name);
    const age = Date.now() - fs.lstatSync(file, { throwIfNoEntry: false })?.mtimeMs;
    if (age > KEEP_MS) fs.rmSync(file, { force: true, recursive: true });
  }
}

module.exports = { compileAndSave };
