// Loads a chunk of dist/ with the V8 bytecode that this Node saved for it, which halves the time
// that a command adds to Node's start-up. V8 does not check bytecode, and damaged bytecode kills
// the process in a way that no handler can catch. So a saved file holds the bytecode, the source,
// and the bytecode again, and is used only if the source is current and the two copies of the
// bytecode match. A checksum would need zlib or crypto, and loading either takes longer.
const fs = require('node:fs');
const path = require('node:path');
const { Script } = require('node:vm');

const { env } = process;
/** Windows has no user id. There, only a folder's own permissions decide who may write in it. */
const uid = process.geteuid?.();

// V8 accepts bytecode only under the flags that it was made with, so the flags are part of the
// saved file's name. Paths that are given to those flags are left out.
const options = `${process.execArgv} ${env.NODE_OPTIONS ?? ''}`;
const flags = options.includes('--') ? (options.match(/--[\w-]+(?:=\d+)?/g) ?? []) : [];
const runtime = [process.version, process.platform, process.arch, ...flags].join('-').slice(0, 120);
const scratch = Buffer.allocUnsafeSlow(65_536);

function loadChunk(filename) {
  if (require.cache[filename]) return require.cache[filename].exports;
  const chunk = { filename, exports: {}, loaded: true };
  require.cache[filename] = chunk;
  const beside = (name) => path.join(path.dirname(filename), name);
  const urlOf = (file) => require('node:url').pathToFileURL(file).href;
  const importMeta = {
    get url() {
      return urlOf(filename);
    },
    // Code compiled by node:vm cannot call import() itself.
    import: (name) => import(urlOf(beside(name))),
  };
  const requireBeside = (name) => (name.startsWith('./') ? loadChunk(beside(name)) : require(name));
  try {
    compile(filename).runInThisContext()(chunk, requireBeside, importMeta);
  } catch (error) {
    // Forget the failed chunk. A server keeps running, and the file may exist again by its next
    // call, for example after a reinstall.
    delete require.cache[filename];
    throw error;
  }
  return chunk.exports;
}

function compile(filename) {
  const source = fs.readFileSync(filename);
  const code = `(function(module,require,importMeta){${source}\n})`;
  const lacking = [];
  for (const place of [inInstallation, inUserCache]) {
    const file = place(filename);
    const cachedData = file && attempt(() => readSaved(file, source));
    if (cachedData) {
      const script = new Script(code, { filename, cachedData });
      // V8 rejects bytecode that another build of this Node release made. Delete the file, so that
      // the next run saves it again.
      if (script.cachedDataRejected) attempt(() => fs.rmSync(file));
      return script;
    }
    if (file) lacking.push(file);
  }
  const compileAnew = () => new Script(code, { filename });
  const { compileAndSave } = require('./save-bytecode.cjs');
  for (const file of lacking) {
    const script = attempt(() => compileAndSave(file, source, compileAnew, isMine));
    if (script) return script;
  }
  return compileAnew();
}

function inInstallation(chunk) {
  const bundle = path.dirname(chunk);
  const name = `${path.basename(bundle)}-${path.basename(chunk)}.${runtime}`;
  return path.join(bundle, '../bytecode', name);
}

/**
 * Returns the bytecode's path in the user's cache, which is used when the installation is read-only
 * or belongs to another user. The name has a hash of the chunk's path, so installations do not
 * share files.
 */
function inUserCache(chunk) {
  const cache = [env.XDG_CACHE_HOME, path.join(env.HOME || env.USERPROFILE || '', '.cache')].find(
    (folder) => folder && path.isAbsolute(folder),
  );
  const hash = Buffer.from(chunk).reduce((sum, byte) => (Math.imul(sum, 31) + byte) >>> 0, 0);
  const name = `${hash.toString(36)}-${path.basename(chunk)}.${runtime}`;
  return cache && path.join(cache, 'git-decide/bytecode', name);
}

function readSaved(file, source) {
  const fd = fs.openSync(file);
  try {
    const stats = fs.fstatSync(fd);
    const size = (stats.size - source.length) / 2;
    // Bytecode is executable, so a file that another user saved is never used.
    if (!isMine(stats) || size <= 0 || !Number.isInteger(size)) return undefined;
    const bytecode = Buffer.allocUnsafeSlow(size);
    const isRead = fs.readSync(fd, bytecode, 0, size) === size;
    return isRead && comesNext(fd, source) && comesNext(fd, bytecode) ? bytecode : undefined;
  } finally {
    fs.closeSync(fd);
  }
}

/**
 * Returns true if the next bytes of the file equal `bytes`. It reuses one small buffer, because
 * allocating memory costs more than the reading does.
 */
function comesNext(fd, bytes) {
  for (let at = 0; at < bytes.length; at += scratch.length) {
    const size = Math.min(scratch.length, bytes.length - at);
    if (fs.readSync(fd, scratch, 0, size) !== size) return false;
    if (bytes.compare(scratch, 0, size, at, at + size) !== 0) return false;
  }
  return true;
}

function isMine(stats) {
  return uid === undefined || stats.uid === uid;
}

/**
 * Returns undefined if `work` throws. Bytecode only saves time, so a problem with it must never
 * fail the command.
 */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

module.exports = { compile, loadChunk };
