// Readers of the JSON fields that forges have in common. A missing field is never an error.
import { asTable, asText, type JsonObject } from '../../domain/json.js';
import { type Account, formatThreadTime, type ThreadComment, type ThreadHead } from '../thread.js';

/** Returns null if the value is not a time. */
export function readTime(value: unknown): string | null {
  const time = new Date(asText(value));
  return Number.isNaN(time.getTime()) ? null : formatThreadTime(time);
}

/** A deleted account has no login, and forges show it as "ghost". */
export function buildAccount(login: unknown, marks: { member?: boolean; bot?: boolean }): Account {
  return {
    login: asText(login) || 'ghost',
    ...(marks.member && { member: true }),
    ...(marks.bot && { bot: true }),
  };
}

export function readComment(
  item: JsonObject,
  kind: ThreadComment['kind'],
  author: Account,
): ThreadComment {
  const at = readTime(item.submitted_at ?? item.created_at) ?? '';
  return { id: Number(item.id), kind, author, at, text: asText(item.body) };
}

/** Reads the fields of a thread's head that Gitea's API shares with GitHub's. */
export function readGitHubStyleHead(
  item: JsonObject,
): Omit<ThreadHead, 'author' | 'closedBy' | 'closedAs'> {
  const pull = asTable(item.pull_request);
  return {
    kind: item.pull_request ? 'pull' : 'issue',
    title: asText(item.title),
    url: asText(item.html_url),
    body: asText(item.body),
    opened: readTime(item.created_at) ?? '',
    closed: item.state === 'closed' ? readTime(item.closed_at ?? item.updated_at) : null,
    merged: Boolean(pull.merged_at || pull.merged),
  };
}

/** Returns the ref of a comment's thread, from the number at the end of the thread's address. */
export function readParentRef(item: JsonObject): string | null {
  // A tracker that is served from a backup may name an inline comment's pull request only in its links.
  const linked = asTable(asTable(item._links).pull_request).href;
  const address = asText(item.issue_url) || asText(item.pull_request_url) || asText(linked);
  const number = /\/(\d+)$/.exec(address)?.[1];
  return number ? `#${number}` : null;
}

export function isClosedUnmerged({ kind, closed, merged }: ThreadHead): boolean {
  return kind === 'pull' && closed !== null && !merged;
}
