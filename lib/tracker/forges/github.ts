// GitHub and GitHub Enterprise. Comments come from lists that cover the whole repository, so only
// the reviews of an unmerged pull request cost a request for each thread.
import { asTable, asText, type JsonObject } from '../../domain/json.js';
import { runChild } from '../../system/child.js';
import { collectItems, isRefusedWith } from '../api-replies.js';
import type { ChangeList, ChangePage, Forge, ThreadUpdate } from '../forge.js';
import type { ForgeApi } from '../forge-api.js';
import {
  type Account,
  formatThreadTime,
  type Thread,
  type ThreadComment,
  threadNumber,
} from '../thread.js';
import {
  buildAccount,
  isClosedUnmerged,
  readComment,
  readGitHubStyleHead,
  readParentRef,
  readTime,
} from './fields.js';

type CommentKind = ThreadComment['kind'];

const MEMBER_ASSOCIATIONS = ['OWNER', 'MEMBER', 'COLLABORATOR'];
const NEWEST_FIRST = { sort: 'updated', direction: 'desc', per_page: 100 };

export const githubForge: Forge = {
  publicHost: { name: 'github.com', api: 'https://api.github.com' },
  apiPath: '/api/v3',
  tokenAdvice: 'Set GH_TOKEN, or run `gh auth login`',

  findPublicToken(env) {
    if (env.GH_TOKEN || env.GITHUB_TOKEN) return env.GH_TOKEN || env.GITHUB_TOKEN;
    const args = ['auth', 'token', '--hostname', 'github.com'];
    const { code, stdout } = runChild('gh', args, { env, limitMs: 30_000 });
    return code === 0 ? stdout.toString() : undefined;
  },

  async openRepository(api, given) {
    const about = await api.getObject(api.buildUrl(`repos/${given}`));
    const name = asText(about.full_name) || given;
    const route = `repos/${name}`;
    return {
      id: String(about.id ?? name),
      name,
      upstream: asText(asTable(about.parent).full_name) || null,
      // With issues switched off, their list still gives the pull requests.
      hasIssues: about.has_issues !== false,
      hasPulls: about.has_pull_requests !== false,
      listChanges: (since) => ({
        threads: listThreads(api, route, since ? 'all' : 'closed', since),
        comments: listComments(api, `${route}/issues/comments`, 'comment', since),
        'inline comments': listComments(api, `${route}/pulls/comments`, 'inline', since),
        ...(!since && { 'open threads': listThreads(api, route, 'open', since) }),
      }),
      readRest: (thread, commentCount) => readRest(api, route, thread, commentCount),
    };
  },
};

function listThreads(
  api: ForgeApi,
  route: string,
  state: string,
  since: string | null,
): ChangeList {
  return async function* (bookmark) {
    const first = api.buildUrl(`${route}/issues`, { state, since, ...NEWEST_FIRST });
    for await (const { url, items } of api.getPages(bookmark ?? first))
      yield { bookmark: url, updates: items.map(readThreadItem) };
  };
}

/** How far a list of comments has been read. */
interface CommentBookmark {
  url: string;
  /** The oldest time that was reached while reading from the newest comment. */
  reached: string;
  isFromOldest: boolean;
}

/**
 * GitHub answers 422 to a page that lies too deep in a list of comments. So the list is read from
 * the newest for as long as that is allowed, and the rest from the oldest, by `since`.
 */
function listComments(
  api: ForgeApi,
  route: string,
  kind: CommentKind,
  since: string | null,
): ChangeList {
  const buildUrl = (direction: string, from: string | null): string =>
    api.buildUrl(route, { ...NEWEST_FIRST, direction, since: from });
  const buildPage = (items: JsonObject[], place: CommentBookmark): ChangePage => ({
    bookmark: JSON.stringify(place),
    updates: items.flatMap((item) => readCommentItem(item, kind)),
  });

  async function* readFromNewest({ url: first, reached }: CommentBookmark) {
    try {
      for await (const { url, items } of api.getPages(first)) {
        reached = readTime(items.at(-1)?.updated_at) ?? reached;
        yield buildPage(items, { url, reached, isFromOldest: false });
      }
    } catch (error) {
      if (!isRefusedWith(error, 422) || !reached) throw error;
      yield* readFromOldest({ url: buildUrl('asc', since), reached, isFromOldest: true });
    }
  }

  async function* readFromOldest(place: CommentBookmark) {
    for (let asked = ''; asked !== place.url; ) {
      asked = place.url;
      for await (const { items } of api.getPages(asked)) {
        const last = readTime(items.at(-1)?.updated_at);
        if (last) place.url = buildUrl('asc', formatThreadTime(new Date(Date.parse(last) - 1000)));
        yield buildPage(items, place);
        if (!last || last > place.reached) return;
        // A `Link` is followed only through a page whose comments all have the same time.
        if (place.url !== asked) break;
      }
    }
  }

  return (bookmark) => {
    const top = { url: buildUrl('desc', since), reached: '', isFromOldest: false };
    const place: CommentBookmark = bookmark ? JSON.parse(bookmark) : top;
    return place.isFromOldest ? readFromOldest(place) : readFromNewest(place);
  };
}

async function readRest(
  api: ForgeApi,
  route: string,
  { ref, head, comments }: Thread,
  commentCount: number,
): Promise<ThreadUpdate | null> {
  const number = threadNumber(ref);
  const count = (kind: CommentKind): number =>
    comments.filter((comment) => comment.kind === kind).length;
  const routes = new Map<CommentKind, string>();
  // No list reports a deleted comment, but the thread's comment count reveals it.
  if (count('comment') !== commentCount) routes.set('comment', `issues/${number}/comments`);
  if (isClosedUnmerged(head)) routes.set('review', `pulls/${number}/reviews`);
  if (routes.size === 0 && count('review') === 0) return null;
  const read: ThreadComment[] = [];
  for (const [kind, part] of routes) {
    const items = await collectItems(
      api.getPages(api.buildUrl(`${route}/${part}`, { per_page: 100 })),
    );
    // A pending review is the token owner's own draft.
    const published = items.filter(({ state }) => state !== 'PENDING');
    read.push(...published.map((item) => readGitHubComment(item, kind)));
  }
  return { ref, comments: read, replaces: [...routes.keys(), 'review'] };
}

function readThreadItem(item: JsonObject): ThreadUpdate {
  const head = readGitHubStyleHead(item);
  const reason = head.closed && head.kind === 'issue' ? asText(item.state_reason) : '';
  return {
    ref: `#${Number(item.number)}`,
    commentCount: Number(item.comments),
    head: {
      ...head,
      author: readAccount(item.user, item.author_association),
      closedBy: head.closed && item.closed_by ? readAccount(item.closed_by) : null,
      closedAs: reason.replaceAll('_', ' ') || null,
    },
  };
}

function readCommentItem(item: JsonObject, kind: CommentKind): ThreadUpdate[] {
  const ref = readParentRef(item);
  return ref ? [{ ref, comments: [readGitHubComment(item, kind)] }] : [];
}

function readGitHubComment(item: JsonObject, kind: CommentKind): ThreadComment {
  return {
    ...readComment(item, kind, readAccount(item.user, item.author_association)),
    ...(kind === 'inline' && { path: asText(item.path) }),
    ...(Boolean(item.in_reply_to_id) && { reply: true }),
  };
}

function readAccount(user: unknown, association?: unknown): Account {
  const { login, type } = asTable(user);
  const member = MEMBER_ASSOCIATIONS.includes(asText(association));
  return buildAccount(login, { member, bot: type === 'Bot' });
}
