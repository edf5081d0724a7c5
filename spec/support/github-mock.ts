// GitHub's REST API, as far as a fetch uses it, over threads that a spec writes.
import { type MockReply, pageOf, serveForge } from './forge-server.js';

const START = Date.parse('2020-01-01T00:00:00Z');

export class GitHubTracker {
  about: object = { id: 7, full_name: 'team/library', has_issues: true };
  issues: any[] = [];
  comments: any[] = [];
  inline: any[] = [];
  reviews: any[] = [];
  pageSize = 100;
  /** A later page of a list of comments is refused, as GitHub refuses one past about 300. */
  deepestPage = 300;
  #ticks = 0;

  /** By default, a pull request by "visitor" that "keeper" closed unmerged. */
  addThread(number: number, fields: object = {}) {
    const at = this.#tick();
    const issue = {
      number,
      title: `Thread ${number}`,
      body: null,
      html_url: `https://forge.example/team/library/pull/${number}`,
      user: { login: 'visitor', type: 'User' },
      author_association: 'NONE',
      state: 'closed',
      closed_by: { login: 'keeper', type: 'User' },
      pull_request: { merged_at: null },
      comments: 0,
      ...{ created_at: at, updated_at: at, closed_at: at },
      ...fields,
    };
    this.issues.push(issue);
    return issue;
  }

  addComment(list: 'comments' | 'inline' | 'reviews', issue: any, body: string, fields = {}) {
    const at = this.#tick();
    const parent = `https://api.forge.example/repos/team/library/issues/${issue.number}`;
    const comment = {
      id: this.#ticks,
      body,
      user: { login: 'keeper', type: 'User' },
      author_association: 'CONTRIBUTOR',
      [list === 'comments' ? 'issue_url' : 'pull_request_url']: parent,
      ...(list === 'reviews' ? { submitted_at: at } : { created_at: at, updated_at: at }),
      ...fields,
    };
    if (list === 'comments') issue.comments += 1;
    this[list].push(comment);
    return comment;
  }

  respond(url: URL): MockReply {
    const route = /\/repos\/team\/library(.*)/.exec(url.pathname)?.[1];
    if (route === '') return { body: this.about };
    if (route === '/issues') return this.#list(this.issues, url);
    if (route === '/issues/comments' || route === '/pulls/comments') {
      if (Number(url.searchParams.get('page')) > this.deepestPage)
        return { status: 422, body: { message: 'Pagination is limited for this resource.' } };
      return this.#list(route === '/pulls/comments' ? this.inline : this.comments, url);
    }
    const [, number, part] = /^\/\w+\/(\d+)\/(comments|reviews)$/.exec(route ?? '') ?? [];
    if (!number) return { status: 404, body: { message: 'Not Found' } };
    const isIn = (one: any) => (one.issue_url ?? one.pull_request_url).endsWith(`/${number}`);
    return pageOf(this[part].filter(isIn), url, this.pageSize);
  }

  #list(items: any[], url: URL): MockReply {
    const { state = 'all', since = '', direction } = Object.fromEntries(url.searchParams);
    const kept = items
      .filter((item) => (state === 'all' || item.state === state) && item.updated_at >= since)
      .sort((a, b) => Number(a.updated_at > b.updated_at) - Number(a.updated_at < b.updated_at));
    return pageOf(direction === 'desc' ? kept.reverse() : kept, url, this.pageSize);
  }

  #tick(): string {
    return new Date(START + ++this.#ticks * 10_000).toISOString().replace('.000', '');
  }
}

export async function serveGitHub() {
  const tracker = new GitHubTracker();
  return Object.assign(await serveForge((url) => tracker.respond(url)), { tracker });
}
