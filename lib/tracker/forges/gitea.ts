// Gitea and Forgejo. Only a thread's timeline says who closed it, so each thread costs a request,
// and a pull request costs more for its reviews.
import { asTable, asText, type JsonObject } from '../../domain/json.js';
import { groupBy } from '../../system/lists.js';
import { type ApiPage, collectIfAllowed, collectItems } from '../api-replies.js';
import type { ChangeList, Forge, ThreadUpdate } from '../forge.js';
import type { ForgeApi } from '../forge-api.js';
import { type Account, type Thread, type ThreadComment, threadNumber } from '../thread.js';
import {
  buildAccount,
  isClosedUnmerged,
  readComment,
  readGitHubStyleHead,
  readParentRef,
} from './fields.js';

interface GiteaRepository {
  api: ForgeApi;
  route: string;
  /** The logins of the owner and the collaborators. */
  members: Set<string>;
}

/** The largest page that a server allows, unless its operator has changed the limit. */
const PER_PAGE = { limit: 50 };
/** The id of the account that Actions run as. */
const ACTIONS_ID = -2;

export const giteaForge: Forge = {
  publicHost: { name: 'codeberg.org', api: 'https://codeberg.org/api/v1' },
  apiPath: '/api/v1',
  tokenAdvice: 'Set GITEA_TOKEN, and GITEA_INSTANCE_URL to https://codeberg.org',

  // Gitea's tool, tea, has no default host. So its token is for Codeberg only if GITEA_INSTANCE_URL
  // says so.
  findPublicToken: (env) =>
    /^https:\/\/codeberg\.org\/?$/.test(env.GITEA_INSTANCE_URL ?? '') ? env.GITEA_TOKEN : undefined,

  async openRepository(api, given) {
    const about = await api.getObject(api.buildUrl(`repos/${given}`));
    const name = asText(about.full_name) || given;
    const route = `repos/${name}`;
    const members = [asTable(about.owner), ...(await listCollaborators(api, route))];
    const repository = { api, route, members: new Set(members.map(({ login }) => asText(login))) };
    return {
      id: String(about.id),
      name,
      upstream: asText(asTable(about.parent).full_name) || null,
      hasIssues: about.has_issues !== false && !about.external_tracker,
      hasPulls: about.has_pull_requests !== false,
      listChanges: (since) => ({
        threads: listItems(repository, 'issues', since, readThreadItem),
        // Editing a comment does not mark its thread as changed.
        ...(since && {
          comments: listItems(repository, 'issues/comments', since, readCommentItem),
        }),
      }),
      readRest: (thread) => readRest(repository, thread),
    };
  },
};

/** Several of Gitea's lists have no `Link`, so pages are counted. */
async function* getNumberedPages(api: ForgeApi, first: string): AsyncGenerator<ApiPage> {
  const url = new URL(first);
  for (let number = Number(url.searchParams.get('page') ?? 1); ; number++) {
    url.searchParams.set('page', String(number));
    const page = await api.getPage(url.href);
    yield page;
    if (page.items.length === 0 || number * page.items.length >= page.total) return;
  }
}

function listCollaborators(api: ForgeApi, route: string): Promise<JsonObject[]> {
  return collectIfAllowed(getNumberedPages(api, api.buildUrl(`${route}/collaborators`, PER_PAGE)));
}

function listItems(
  repository: GiteaRepository,
  collection: string,
  since: string | null,
  read: (repository: GiteaRepository, item: JsonObject) => ThreadUpdate[],
): ChangeList {
  const { api, route } = repository;
  return async function* (bookmark) {
    const first = api.buildUrl(`${route}/${collection}`, { state: 'all', since, ...PER_PAGE });
    for await (const { url, items } of getNumberedPages(api, bookmark ?? first))
      yield { bookmark: url, updates: items.flatMap((item) => read(repository, item)) };
  };
}

function readThreadItem(repository: GiteaRepository, item: JsonObject): ThreadUpdate[] {
  const author = readAuthor(repository, item);
  const head = { ...readGitHubStyleHead(item), author, closedBy: null, closedAs: null };
  return [{ ref: `#${Number(item.number)}`, head, commentCount: Number(item.comments) }];
}

function readCommentItem(repository: GiteaRepository, item: JsonObject): ThreadUpdate[] {
  const ref = readParentRef(item);
  const comment = readComment(item, 'comment', readAuthor(repository, item));
  return ref ? [{ ref, comments: [comment] }] : [];
}

async function readRest(repository: GiteaRepository, thread: Thread): Promise<ThreadUpdate> {
  const { api, route } = repository;
  const { ref, head } = thread;
  // Without a page parameter, the whole timeline comes in one reply.
  const timeline = await api.getPage(api.buildUrl(`${route}/issues/${threadNumber(ref)}/timeline`));
  const closing = timeline.items.findLast(({ type }) => type === 'close' || type === 'merge_pull');
  const closedBy = head.closed && closing ? readAuthor(repository, closing) : null;
  const comments = timeline.items
    .filter(({ type }) => type === 'comment')
    .map((item) => readComment(item, 'comment', readAuthor(repository, item)));
  if (head.kind === 'pull') comments.push(...(await readReviews(repository, thread)));
  return { ref, head: { ...head, closedBy }, comments, replaces: ['comment', 'inline', 'review'] };
}

/**
 * Returns a pull request's inline comments, and the text of its reviews if it was closed unmerged.
 */
async function readReviews(
  repository: GiteaRepository,
  { ref, head }: Thread,
): Promise<ThreadComment[]> {
  const { api } = repository;
  const route = `${repository.route}/pulls/${threadNumber(ref)}/reviews`;
  const all = await collectItems(getNumberedPages(api, api.buildUrl(route, PER_PAGE)));
  // A pending review is the token owner's own draft.
  const reviews = all.filter(({ state }) => state !== 'PENDING');
  const inline: JsonObject[] = [];
  for (const { id } of reviews.filter((review) => Number(review.comments_count) > 0))
    inline.push(...(await api.getPage(api.buildUrl(`${route}/${Number(id)}/comments`))).items);
  inline.sort((a, b) => Number(a.id) - Number(b.id));
  // Gitea shows the comments on one line as one conversation.
  const conversations = groupBy(
    inline,
    (item) => `${item.path} ${item.position} ${item.original_position}`,
  );
  const summaries = isClosedUnmerged(head) ? reviews : [];
  return [
    ...summaries.map((item) => readComment(item, 'review', readAuthor(repository, item))),
    ...[...conversations.values()].flatMap((conversation) =>
      conversation.map((item, index) => ({
        ...readComment(item, 'inline', readAuthor(repository, item)),
        path: asText(item.path),
        ...(index > 0 && { reply: true as const }),
      })),
    ),
  ];
}

/**
 * An item that was migrated from another forge names its original author, who has no account here.
 */
function readAuthor({ members }: GiteaRepository, item: JsonObject): Account {
  if (item.original_author) return buildAccount(item.original_author, {});
  const { login, id } = asTable(item.user);
  return buildAccount(login, { member: members.has(asText(login)), bot: id === ACTIONS_ID });
}
