// Addresses and tokens are checked as values: nothing here sends a request.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { chooseForgeAccess, readForgeSettings } from '../../lib/app/tracker/forge-settings.js';
import { openRepository } from '../../lib/git/repository.js';
import { Sandbox } from '../support/sandbox.js';

const box = new Sandbox();
test.after(() => box[Symbol.dispose]());
box.home.script('bin/gh', '[ "$*" = "auth token --hostname github.com" ] && echo "$GH_LOGIN"');
let repos = 0;

function settingsFor(remote: string | null, config: Record<string, string> = {}) {
  const repo = box.repo(`repo${repos++}`);
  if (remote) repo.git('remote', 'add', 'origin', remote);
  for (const [key, value] of Object.entries(config))
    repo.git('config', key.includes('.') ? key : `decide.${key}`, value);
  return readForgeSettings(openRepository(repo.dir, box.env));
}

const tokenFor = (settings, env: object) =>
  chooseForgeAccess(settings, { ...box.env, ...env }).token;

test('the forge, its address and the repository come from the remote', () => {
  const cases = [
    ['git@github.com:a/b.git', {}, 'github https://api.github.com/ a/b'],
    ['https://u:p@GitHub.com/a/b.js/', {}, 'github https://api.github.com/ a/b.js'],
    ['ssh://git@ssh.github.com:443/a/b', {}, 'github https://api.github.com/ a/b'],
    ['gh:a/b', { 'url.git@github.com:.insteadOf': 'gh:' }, 'github https://api.github.com/ a/b'],
    ['git@gitlab.com:a/b/c.git', {}, 'gitlab https://gitlab.com/api/v4 a/b/c'],
    ['https://codeberg.org/a/b', {}, 'gitea https://codeberg.org/api/v1 a/b'],
    ['ssh://git@my-git.test:22/a/b', { forge: 'github' }, 'github https://my-git.test/api/v3 a/b'],
    ['http://git.test:3000/a/b.git', { forge: 'gitea' }, 'gitea http://git.test:3000/api/v1 a/b'],
    [
      'https://git.test/lab/a/b/c.git',
      { forge: 'gitlab', forgeUrl: 'https://git.test/lab/api/v4' },
      'gitlab https://git.test/lab/api/v4 a/b/c',
    ],
    [
      'git@github.com:me/b',
      { remote: 'up', 'remote.up.url': 'git@gitlab.com:a/b' },
      'gitlab https://gitlab.com/api/v4 a/b',
    ],
  ] as const;
  for (const [remote, config, expected] of cases) {
    const { forge, url, repository } = settingsFor(remote, config);
    assert.is(`${forge} ${url} ${repository}`, expected);
  }
});

test('a setting that is missing or wrong is named', () => {
  const cases = [
    ['https://git.test/a/b', {}, 'forge '],
    ['../github.com/a/b', {}, 'forge '],
    ['git@github.com:a/b', { forge: 'svn' }, 'forge '],
    [null, { forge: 'github', forgeRepo: 'a/b' }, 'forgeUrl '],
    ['git@github.com:a/b', { forgeUrl: 'https://u:p@git.test' }, 'forgeUrl '],
    [null, { forge: 'gitea', forgeUrl: 'https://git.test' }, 'forgeRepo '],
    ['git@github.com:a/b', { forgeRepo: 'a/../../user' }, 'forgeRepo '],
  ] as const;
  for (const [remote, config, name] of cases)
    assert.throws(() => settingsFor(remote, config), new RegExp(`decide.${name}`));
});

test('the settings never come from a tracked file', () => {
  const repo = box.repo('tracked').write({ team: '[decide]\nforgeUrl = https://git.test\n' });
  repo.commit('Start').git('config', 'include.path', '../team');
  assert.throws(
    () => readForgeSettings(openRepository(repo.dir, box.env)),
    /forge is set in team, which is tracked/,
  );
});

test('a public host gets the token that its own tool would send, and no other', () => {
  const [github, gitlab, codeberg] = ['github.com', 'gitlab.com', 'codeberg.org'].map((host) =>
    settingsFor(`git@${host}:a/b`),
  );
  const all = { GH_TOKEN: 'gh', GITHUB_TOKEN: 'github', GITLAB_TOKEN: 'lab', GITEA_TOKEN: 'tea' };
  const cases = [
    [github, all, 'gh'],
    [github, { GITHUB_TOKEN: 'github', GH_LOGIN: 'login' }, 'github'],
    [github, { GH_LOGIN: 'login' }, 'login'],
    [github, { GIT_DECIDE_FORGE_TOKEN: 'own' }, null],
    [github, { PATH: box.root }, null],
    [gitlab, all, 'lab'],
    [gitlab, { ...all, GITLAB_HOST: 'git.test' }, null],
    [codeberg, all, null],
    [codeberg, { ...all, GITEA_INSTANCE_URL: 'https://codeberg.org' }, 'tea'],
  ] as const;
  for (const [settings, env, token] of cases) assert.is(tokenFor(settings, env), token);
});

test('any other host gets a token only at an address that the person set, over HTTPS', () => {
  const env = { GIT_DECIDE_FORGE_TOKEN: 'own', GH_TOKEN: 'gh', GH_LOGIN: 'login' };
  const at = (forgeUrl: string) => settingsFor('git@github.com:a/b', { forge: 'github', forgeUrl });
  assert.is(tokenFor(settingsFor('git@git.test:a/b', { forge: 'github' }), env), null);
  assert.is(tokenFor(at('https://git.test/api/v3'), env), 'own');
  assert.is(tokenFor(at('https://git.test/api/v3'), { GH_TOKEN: 'gh' }), null);
  assert.is(tokenFor(at('http://localhost:3000'), env), 'own');
  assert.is(tokenFor(at('http://api.github.com'), { GH_TOKEN: 'gh' }), null);
  assert.throws(() => tokenFor(at('http://git.test'), env), /must use HTTPS/);
  assert.throws(
    () => tokenFor(at('https://git.test'), { GIT_DECIDE_FORGE_TOKEN: 'a\nb' }),
    /unusual character/,
  );
});

test.run();
