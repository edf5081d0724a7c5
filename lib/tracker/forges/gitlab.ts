// GitLab. It has no list of a project's comments, so each thread that has any costs a request.
import { asList, asTable, asText, isObject, type JsonObject } from '../../domain/json.js';
import { collectIfAllowed, collectItems } from '../api-replies.js';
import type { ChangeList, Forge, ThreadUpdate } from '../forge.js';
import type { ForgeApi } from '../forge-api.js';
import { type Account, type ThreadComment, threadNumber } from '../thread.js';
import { buildAccount, readComment, readTime } from './fields.js';

interface GitLabProject {
  api: ForgeApi;
  route: string;
  /** The logins of those who may push. */
  members: Set<string>;
}

const DEVELOPER_LEVEL = 30;
/** The accounts of access tokens and of services, which lists do not mark as bots. */
const BOT_LOGIN = /^(?:(?:project|group)_\d+_bot|service_account_)/;
const PER_PAGE = { per_page: 100 };

export const gitlabForge: Forge = {
  publicHost: { name: 'gitlab.com', api: 'https://gitlab.com/api/v4' },
  apiPath: '/api/v4',
  tokenAdvice: 'Set GITLAB_TOKEN',

  findPublicToken(env) {
    // glab sends these tokens to whichever host its other variables name.
    const hosts = [env.GITLAB_HOST, env.GITLAB_URI, env.GL_HOST, env.GITLAB_API_HOST];
    if (hosts.some((host) => host && !/^(?:https:\/\/)?gitlab\.com\/?$/.test(host)))
      return undefined;
    return env.GITLAB_TOKEN || env.GITLAB_ACCESS_TOKEN;
  },

  async openRepository(api, given) {
    const about = await api.getObject(api.buildUrl(`projects/${encodeURIComponent(given)}`));
    const route = `projects/${Number(about.id)}`;
    const project = { api, route, members: await listMembers(api, route) };
    const hasIssues = about.issues_enabled !== false;
    const hasPulls = about.merge_requests_enabled !== false;
    const collections = [...(hasPulls ? ['merge_requests'] : []), ...(hasIssues ? ['issues'] : [])];
    return {
      id: String(about.id),
      name: asText(about.path_with_namespace) || given,
      upstream: asText(asTable(about.forked_from_project).path_with_namespace) || null,
      hasIssues,
      hasPulls,
      listChanges: (since) =>
        Object.fromEntries(
          collections.map((collection) => [
            collection.replace('_', ' '),
            listThreads(project, collection, since),
          ]),
        ),
      readRest: async ({ ref, comments }, commentCount) =>
        commentCount === 0 && comments.length === 0 ? null : readDiscussions(project, ref),
    };
  },
};

async function listMembers(api: ForgeApi, route: string): Promise<Set<string>> {
  const all = await collectIfAllowed(api.getPages(api.buildUrl(`${route}/members/all`, PER_PAGE)));
  const developers = all.filter((member) => Number(member.access_level) >= DEVELOPER_LEVEL);
  return new Set(developers.map((member) => asText(member.username)));
}

function listThreads(project: GitLabProject, collection: string, since: string | null): ChangeList {
  const { api, route } = project;
  const query = { order_by: 'updated_at', sort: 'desc', updated_after: since, ...PER_PAGE };
  return async function* (bookmark) {
    const first = api.buildUrl(`${route}/${collection}`, { scope: 'all', ...query });
    for await (const { url, items } of api.getPages(bookmark ?? first)) {
      const isIssue = collection === 'issues';
      yield { bookmark: url, updates: items.map((item) => readThreadItem(project, item, isIssue)) };
    }
  };
}

function readThreadItem(project: GitLabProject, item: JsonObject, isIssue: boolean): ThreadUpdate {
  const merged = item.state === 'merged';
  const isClosed = merged || item.state === 'closed';
  const closer = merged ? (item.merge_user ?? item.merged_by) : item.closed_by;
  // Old threads have no time of closing.
  const closed = (merged ? item.merged_at : item.closed_at) ?? item.updated_at;
  return {
    ref: `${isIssue ? '#' : '!'}${Number(item.iid)}`,
    commentCount: Number(item.user_notes_count),
    head: {
      kind: isIssue ? 'issue' : 'pull',
      title: asText(item.title),
      url: asText(item.web_url),
      author: readAccount(project, item.author),
      body: asText(item.description),
      opened: readTime(item.created_at) ?? '',
      closed: isClosed ? readTime(closed) : null,
      merged,
      closedBy: isClosed && closer ? readAccount(project, closer) : null,
      closedAs: null,
    },
  };
}

async function readDiscussions(project: GitLabProject, ref: string): Promise<ThreadUpdate> {
  const { api, route } = project;
  const thread = `${ref.startsWith('!') ? 'merge_requests' : 'issues'}/${threadNumber(ref)}`;
  const url = api.buildUrl(`${route}/${thread}/discussions`, PER_PAGE);
  const comments = (await collectItems(api.getPages(url))).flatMap(({ notes }) =>
    asList(notes)
      .filter(isObject)
      // A system note records an event, such as a push or a new label.
      .filter((note) => !note.system)
      .map((note, index) => readNote(project, note, index > 0)),
  );
  return { ref, comments, replaces: ['comment', 'inline'] };
}

function readNote(project: GitLabProject, note: JsonObject, isReply: boolean): ThreadComment {
  const author = readAccount(project, note.author);
  const path = asText(asTable(note.position).new_path);
  if (!path) return readComment(note, 'comment', author);
  return { ...readComment(note, 'inline', author), path, ...(isReply && { reply: true }) };
}

function readAccount({ members }: GitLabProject, user: unknown): Account {
  const { username, bot } = asTable(user);
  const login = asText(username);
  const isBot = bot === true || BOT_LOGIN.test(login);
  return buildAccount(login, { member: members.has(login), bot: isBot });
}
