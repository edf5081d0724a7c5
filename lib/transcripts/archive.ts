import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../domain/errors.js';
import { compareText } from '../domain/order.js';
import { renameOver } from '../system/files.js';
import { statePath } from '../system/state-files.js';
import { isManifest, type TraceManifest } from './manifest.js';
import type { Message } from './message.js';

const TRACE_ID = /^trace_[\da-f]{12}/;
const MANIFEST_SUFFIX = '.submission.json';
const PRIVATE_MODES = { file: 0o600, folder: 0o700 };

/** The folder of submitted transcripts and their manifests. Give it only redacted text. */
export class Archive {
  constructor(private readonly folder: string) {}

  tracePath(id: string): string {
    return path.join(this.folder, `${id}.jsonl`);
  }

  manifestPath(id: string): string {
    return path.join(this.folder, id + MANIFEST_SUFFIX);
  }

  /**
   * Saves the messages that `fill` writes. The id is a hash of those messages and of the session
   * that `fill` returns.
   */
  async save<T extends { session: string | null }>(
    fill: (write: (batch: Message[]) => Promise<void>) => Promise<T>,
  ): Promise<T & { id: string }> {
    const hash = createHash('sha256');
    return this.writeAtomically(async (file) => {
      const filled = await fill((batch) => {
        // Line numbers are not hashed, so that a conversation has one id however it is formatted.
        hash.update(batch.map(({ role, text }) => `${role}\0${text}\0`).join(''));
        return file.appendFile(batch.map((message) => `${JSON.stringify(message)}\n`).join(''));
      });
      const id = `trace_${hash
        .update(filled.session ?? '')
        .digest('hex')
        .slice(0, 12)}`;
      return { target: this.tracePath(id), result: { ...filled, id } };
    });
  }

  /** Yields the saved messages, a batch at a time. */
  async *readBatches(id: string): AsyncGenerator<Message[]> {
    let unfinished = '';
    try {
      for await (const piece of createReadStream(this.tracePath(id), 'utf8')) {
        const end = piece.lastIndexOf('\n');
        if (end >= 0)
          yield (unfinished + piece.slice(0, end)).split('\n').map((line) => JSON.parse(line));
        unfinished = (end >= 0 ? '' : unfinished) + piece.slice(end + 1);
      }
    } catch (cause) {
      const hint = 'Submit the original again.';
      throw new UserError('storage', `The saved transcript ${id} cannot be read.`, { hint, cause });
    }
  }

  async writeManifest(manifest: TraceManifest): Promise<TraceManifest> {
    await this.writeJson(this.manifestPath(manifest.trace_id), manifest);
    return manifest;
  }

  /** `name` is a trace's id, or the path of its transcript or manifest. */
  async readManifest(name: string): Promise<TraceManifest | null> {
    const id = TRACE_ID.exec(path.basename(name))?.[0];
    if (!id) return null;
    const manifest = await readJson(this.manifestPath(id));
    return isManifest(manifest) && manifest.trace_id === id ? manifest : null;
  }

  /** Returns the manifests, newest first. */
  async listManifests(): Promise<TraceManifest[]> {
    const names = await fs.readdir(this.folder).catch(() => []);
    const manifests: TraceManifest[] = [];
    for (const name of names.filter((file) => file.endsWith(MANIFEST_SUFFIX))) {
      const manifest = await this.readManifest(name);
      if (manifest) manifests.push(manifest);
    }
    return manifests.sort((a, b) => compareText(b.submitted_at, a.submitted_at));
  }

  async remove(id: string): Promise<void> {
    await fs.rm(this.manifestPath(id), { force: true });
    await fs.rm(this.tracePath(id), { force: true });
  }

  private writeJson(target: string, value: unknown): Promise<void> {
    return this.writeAtomically(async (file) => ({
      target,
      result: await file.writeFile(`${JSON.stringify(value, null, 2)}\n`),
    }));
  }

  private async writeAtomically<T>(
    write: (file: fs.FileHandle) => Promise<{ target: string; result: T }>,
  ): Promise<T> {
    await fs.mkdir(this.folder, { recursive: true, mode: PRIVATE_MODES.folder });
    const draft = path.join(this.folder, `${randomUUID()}.tmp`);
    const file = await fs.open(draft, 'wx', PRIVATE_MODES.file);
    try {
      const { target, result } = await write(file).finally(() => file.close());
      renameOver(draft, target);
      return result;
    } finally {
      await fs.rm(draft, { force: true });
    }
  }
}

/** Returns null for a missing or damaged file, so that the other files can still be listed. */
function readJson(file: string): Promise<unknown> {
  return fs
    .readFile(file, 'utf8')
    .then(JSON.parse)
    .catch(() => null);
}

/** Returns the archive in a repository's folder for local state. */
export function openTraceArchive(repo: { stateDir: string }): Archive {
  return new Archive(statePath(repo, 'traces'));
}
