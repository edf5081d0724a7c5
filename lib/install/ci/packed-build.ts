// Packs the part of this installation that a CI job needs into one file. The same build always
// gives the same archive.
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';

const FOLDERS = ['bin', 'dist/cli'];
const BLOCK_BYTES = 512;
const MAX_TAR_BYTES = 2 ** 27;

/** Returns a gzipped tar of the package in `folder`, or `earlier` if that holds the same files. */
export function packBuild(folder: string, earlier: Buffer | null): Buffer {
  const names = FOLDERS.flatMap((subfolder) =>
    fs.readdirSync(path.join(folder, subfolder)).map((name) => `${subfolder}/${name}`),
  );
  const files = names
    .filter((name) => name.endsWith('.cjs'))
    .sort()
    .map((name) => buildTarEntry(name, fs.readFileSync(path.join(folder, name))));
  const manifest = buildTarEntry('package.json', Buffer.from(buildManifest(folder)));
  const tar = Buffer.concat([manifest, ...files, Buffer.alloc(2 * BLOCK_BYTES)]);
  return earlier && unpacksTo(earlier, tar) ? earlier : gzipSync(tar, { level: 9 });
}

/** Gzip's checksum shows any change to the bytes. */
export function isSoundBuild(packed: Buffer): boolean {
  try {
    return gunzipSync(packed, { maxOutputLength: MAX_TAR_BYTES }).includes('bin/git-decide.cjs\0');
  } catch {
    return false;
  }
}

/**
 * The grammars stay dependencies, to keep the archive small. Everything else is in the bundle.
 * Their versions are exact, so that a job's result does not change over time.
 */
function buildManifest(folder: string): string {
  const { name, version, dependencies, devDependencies } = JSON.parse(
    fs.readFileSync(path.join(folder, 'package.json'), 'utf8'),
  );
  const parsers = Object.entries<string>({ ...dependencies, ...devDependencies })
    .filter(([dependency]) => dependency.startsWith('@ast-grep/'))
    .map(([dependency, range]) => [dependency, range.replace(/^[~^]/, '')]);
  const manifest = { name, version, private: true, dependencies: Object.fromEntries(parsers) };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

/** Compares the unpacked bytes, since another release of zlib may compress them differently. */
function unpacksTo(packed: Buffer, tar: Buffer): boolean {
  try {
    return gunzipSync(packed, { maxOutputLength: tar.length }).equals(tar);
  } catch {
    return false;
  }
}

/** Returns the ustar entry of a regular file, with no owner or time. */
function buildTarEntry(name: string, bytes: Buffer): Buffer {
  const octal = (value: number, digits: number): string =>
    `${value.toString(8).padStart(digits, '0')}\0`;
  const header = Buffer.alloc(BLOCK_BYTES);
  const fields = [octal(0o644, 7), octal(0, 7), octal(0, 7), octal(bytes.length, 11), octal(0, 11)];
  header.write(name, 0, 100);
  // The checksum is computed with its own field filled with spaces.
  header.write(`${fields.join('')}${' '.repeat(8)}0`, 100);
  header.write('ustar\u000000', 257);
  const checksum = header.reduce((sum, byte) => sum + byte, 0);
  header.write(octal(checksum, 6), 148);
  return Buffer.concat([header, bytes, Buffer.alloc(-bytes.length & (BLOCK_BYTES - 1))]);
}
