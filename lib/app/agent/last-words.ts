import fs from 'node:fs';
import type { Call } from '../../agents/protocol/call.js';
import { isObject, type JsonObject, parseJsonOrNull } from '../../domain/json.js';

const TAIL_BYTES = 256 * 1024;
const MAX_LAG_MS = 750;
const PAUSE_MS = 25;

/**
 * Reads the agent's last message from the end of the transcript, for a host that does not send it.
 */
export async function readLastWords({ host, transcript, sentAt }: Call): Promise<string> {
  const { readAgentText } = host.protocol;
  if (!readAgentText || !transcript) return '';
  // The host writes in batches, so the file may still end with the turn before.
  const deadline = Math.min(sentAt, Date.now()) + MAX_LAG_MS;
  const isCurrent = ({ timestamp }: JsonObject): boolean => Date.parse(String(timestamp)) >= sentAt;
  let records = readLastRecords(transcript);
  while (Date.now() < deadline && !records.some(isCurrent)) {
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    records = readLastRecords(transcript);
  }
  return records.map(readAgentText).findLast(Boolean) ?? '';
}

function readLastRecords(file: string): JsonObject[] {
  return readTail(file).split('\n').map(parseJsonOrNull).filter(isObject);
}

function readTail(file: string): string {
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile()) return '';
    const tail = Buffer.alloc(Math.min(stats.size, TAIL_BYTES));
    const descriptor = fs.openSync(file, 'r');
    try {
      fs.readSync(descriptor, tail, 0, tail.length, stats.size - tail.length);
    } finally {
      fs.closeSync(descriptor);
    }
    return tail.toString();
  } catch {
    return '';
  }
}
